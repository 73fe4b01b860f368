import assert from 'node:assert/strict';
import { p95 } from './load.ts';

/** What the office stores about a booker, asked by mail address. */
export async function personSearch({ staff, record }) {
  const bookers = (await staff('/bookings', { limit: 10, count: false, offset: 5000 })).json();
  const ms = await p95(
    8,
    (run) => staff('/privacy', { person: bookers[run].mail }),
    ({ json }) => assert(json().tenants[0].bookings > 0),
  );
  record("search for a person's data", ms, 'ms');
}
