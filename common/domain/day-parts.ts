/** Periods cut at each midnight of the town's wall clock. Days are numbered from 1 January 1970. */

import type { Interval } from './intervals.ts';
import { DAY_MINUTES, DAY_MS, MINUTE_MS, wallClockOf, type LocalDate } from './time.ts';

export interface DayPart {
  day: number;
  fromMinute: number;
  untilMinute: number;
}

export const numberDay = (date: LocalDate): number => Date.parse(date) / DAY_MS;

export const numberDayAt = (instant: number): number => Math.floor(wallClockOf(instant) / DAY_MS);

export const nameDay = (day: number): LocalDate => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** 0 is Sunday. Day 0 was a Thursday. */
export const findWeekday = (day: number): number => (((day + 4) % 7) + 7) % 7;

export function splitByDay({ timeBegin, timeEnd }: Interval): DayPart[] {
  const begin = Math.floor(wallClockOf(timeBegin) / MINUTE_MS);
  // When the clocks go back, an end can read earlier than its start.
  const end = Math.max(begin, Math.floor(wallClockOf(timeEnd) / MINUTE_MS));
  const parts: DayPart[] = [];
  for (let day = Math.floor(begin / DAY_MINUTES); day * DAY_MINUTES < end; day++) {
    const midnight = day * DAY_MINUTES;
    parts.push({ day, fromMinute: Math.max(0, begin - midnight), untilMinute: Math.min(DAY_MINUTES, end - midnight) });
  }
  return parts;
}
