import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf, weekdayOf } from '#common/domain/time.ts';
import { call, p95, throughput, timed } from './load.ts';

/** The day after the last booking, so that a run on reused data finds its times free. */
async function firstFreeDay(staff) {
  const [last] = (await staff('/bookings', { sort: 'timeEnd', order: 'desc', limit: 1, count: false })).json();
  return addDays(localDateOf(last.timeEnd), 1);
}

const totalOf = async (staff) => Number((await staff('/bookings', { limit: 1 })).headers['x-total-count']);
const hour = (number) => `${String(number).padStart(2, '0')}:00`;

export async function checkout({ tenantUrl, staff, offers, record }) {
  const [firstDay, before] = [await firstFreeDay(staff), await totalOf(staff)];
  const rooms = offers.slice(4);
  let answered = 0;
  const rate = await throughput(32, 12, async (count) => {
    const turn = Math.floor(count / rooms.length);
    const date = addDays(firstDay, Math.floor(turn / 14));
    const body = {
      timeBegin: instantAt(date, hour(8 + (turn % 14))),
      timeEnd: instantAt(date, hour(9 + (turn % 14))),
      bookableItems: [{ bookableId: rooms[count % rooms.length].id, amount: 1 }],
      name: 'Lena Last',
      mail: `last${count % 2000}@post.example`,
    };
    const { id, priceEur } = (
      await call(`${tenantUrl}/checkout`, { method: 'POST', body, headers: { 'idempotency-key': randomUUID() } })
    ).json();
    assert(id && priceEur > 0);
    answered++;
  });
  assert.equal(await totalOf(staff), before + answered);
  record('checkouts, 32 clients', rate, '/s', { atLeast: 300, ofFloor: ['floor: locked insert', 1 / 4], growth: 2 });
}

export async function series({ tenantUrl, staff, headers, offers, record }) {
  const date = await firstFreeDay(staff);
  const bodyOf = (run) => ({
    timeBegin: instantAt(date, '18:00'),
    timeEnd: instantAt(date, '20:00'),
    bookableItems: [{ bookableId: offers[4 + run].id, amount: 1 }],
    name: 'Turnverein',
    mail: 'serie@post.example',
    recurringBooking: {
      repeatUnit: 'week',
      repeatEvery: 1,
      repeatOnWeekdays: [weekdayOf(date)],
      repeatUntil: addDays(date, 364),
    },
  });
  const before = await totalOf(staff);
  const ms = await p95(
    20,
    (run) => call(`${tenantUrl}/bookings`, { method: 'PUT', headers, body: bodyOf(run) }),
    ({ json }) => assert(json().recurringBookingId),
  );
  assert.equal(await totalOf(staff), before + 22 * 53);
  record('saving a weekly series for a year', ms, 'ms', { atMost: 150 });
}

export async function importing({ tenantUrl, staff, headers, offers, record }) {
  const firstDay = await firstFreeDay(staff);
  const rows = Array.from({ length: 20_000 }, (_, row) =>
    [
      offers[4 + (row % 20)].title,
      formatDate(addDays(firstDay, Math.floor(row / 80))),
      8 + 3 * (Math.floor(row / 20) % 4),
      10 + 3 * (Math.floor(row / 20) % 4),
      `Verein ${row % 900}`,
      `verein${row % 900}@post.example`,
    ].join(';'),
  );
  const body = new FormData();
  body.append('file', new File([['Objekt;Datum;Von;Bis;Name;E-Mail', ...rows].join('\n')], 'plan.csv'));
  const { ms, result } = await timed(async () =>
    (await fetch(`${tenantUrl}/bookings/import`, { method: 'POST', headers, body })).json(),
  );
  assert.deepEqual(result.counts, { new: rows.length, known: 0, bad: 0 });
  record('import of 20,000 rows', ms / 1000, 's', { atMost: 30 });
  await call(`${tenantUrl}/imports/${result.id}/undo`, { method: 'POST', headers });
}
