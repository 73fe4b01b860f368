import assert from 'node:assert/strict';
import { p95 } from './load.ts';

/** A fifth of the bookings is unsettled, and each of them is an item of its own. */
export async function accounting({ staff, size, record }) {
  const askForPage = (query) => staff('/open-items', { limit: 100, ...query });
  const recordSlowest = async (name, queries, holds) => {
    const times = [];
    for (const query of queries)
      times.push([
        await p95(
          20,
          () => askForPage(query),
          ({ json }) => assert(holds(json(), query), JSON.stringify(query)),
        ),
        query,
      ]);
    const [[ms, query]] = times.toSorted(([a], [b]) => b - a);
    record(name, ms, 'ms', { atMost: 100, note: JSON.stringify(query) });
  };

  const countAll = (sums) => sums.reduce((total, { count }) => total + count, 0);
  const ms = await p95(
    40,
    () => staff('/open-items/sums'),
    ({ json }) => assert(countAll(json()) > size / 6),
  );
  record('sums of the open items', ms, 'ms', { atMost: 100 });

  await recordSlowest(
    'page of open items, slowest status',
    [{}, ...['overdue', 'open', 'unbilled', 'refund'].map((status) => ({ status }))],
    (items, { status }) => items.every((item) => item.status === (status ?? item.status)),
  );
  const [{ name, customerId, bookingIds }] = (await askForPage({ offset: 5000 })).json();
  await recordSlowest(
    'search in the open items, slowest of 5',
    [name, 'mueller', 'anna web', customerId, bookingIds[0]].map((search) => ({ search })),
    (items) => items.length > 0,
  );
  await recordSlowest(
    'search in the open items, a common word or one letter',
    [{ search: 'anna' }, { search: 'm' }, { search: 's', status: 'unbilled' }, { search: 'a m' }],
    (items) => items.length === 100,
  );
}
