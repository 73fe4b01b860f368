import assert from 'node:assert/strict';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { timed } from './load.ts';

export async function yearReport({ staff, record }) {
  const until = localDateOf(Date.now());
  const { ms, result } = await timed(() => staff('/reports', { from: addDays(until, -364), until }));
  assert(result.json().total.now.hours > 0);
  record('report of a year, against the year before', ms / 1000, 's', { atMost: 2 });
}
