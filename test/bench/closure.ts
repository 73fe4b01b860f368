import assert from 'node:assert/strict';
import { addDays, localDateOf, wholeDays } from '#common/domain/time.ts';
import { call, p95 } from './load.ts';

/** Another room is looked for among all the others, for each booking that is hit. */
export async function closure({ tenantUrl, headers, offers, record }) {
  const tomorrow = addDays(localDateOf(Date.now()), 1);
  const rooms = offers.filter(({ type }) => type === 'room').slice(4, 14);
  const body = { bookableIds: rooms.map(({ id }) => id), ...wholeDays(tomorrow, addDays(tomorrow, 41)) };
  const ms = await p95(
    4,
    () => call(`${tenantUrl}/closures/preview`, { method: 'POST', headers, body }),
    ({ json }) => assert(json().hits.length > 500),
  );
  record("a closure's preview, ten rooms for six weeks", ms / 1000, 's', { atMost: 1 });
}
