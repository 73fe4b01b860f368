import { formatTime } from './format.ts';
import type { Interval } from './intervals.ts';

export const ALL_DAY = 'ganztägig';

/** The part of a period that lies in a day: `18:00–20:00`, `22:00–24:00` or `ganztägig`. */
export function formatTimesWithin(day: Interval, { timeBegin, timeEnd }: Interval): string {
  const until = timeEnd < day.timeEnd ? formatTime(timeEnd) : '24:00';
  return `${formatTime(Math.max(timeBegin, day.timeBegin))}–${until}`.replace('00:00–24:00', ALL_DAY);
}
