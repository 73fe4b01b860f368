/** Lengths of time as people count them: a day stays one day when the clocks change in it. */

import type { Interval } from './intervals.ts';
import { DAY_MS, instantOfWallClock, wallClockOf } from './time.ts';

/** The end of a duration. Less than a day is time that elapses; a day or more is counted on the wall clock. */
export const addDuration = (timeBegin: number, durationMs: number): number =>
  durationMs < DAY_MS ? timeBegin + durationMs : instantOfWallClock(wallClockOf(timeBegin) + durationMs);

/** The length of a period on the wall clock. */
export function measureWallClock({ timeBegin, timeEnd }: Interval): number {
  const elapsed = timeEnd - timeBegin;
  // A day from 02:30 ends at 03:30 where the clocks skip that hour, and is no longer for it.
  if (elapsed % DAY_MS === 0 && addDuration(timeBegin, elapsed) === timeEnd) return elapsed;
  return Math.max(0, wallClockOf(timeEnd) - wallClockOf(timeBegin));
}

/** A period of the same length from another start, so that 10:00 to 10:00 stays that on any day. */
export function movePeriod(period: Interval, timeBegin: number): Interval {
  const timeEnd = instantOfWallClock(wallClockOf(timeBegin) + measureWallClock(period));
  // Within the very hour that the clocks skip or repeat, the wall clock gives no length.
  return { timeBegin, timeEnd: timeEnd > timeBegin ? timeEnd : timeBegin + period.timeEnd - period.timeBegin };
}
