import type { CSSProperties } from 'react';
import type { Interval } from '#common/domain/intervals.ts';
import { HOUR_MS, instantOfWallClock, MINUTE_MS, wallClockOf, type LocalDate } from '#common/domain/time.ts';
import { SNAP_MINUTES } from './board.ts';

const USUAL_FIRST_HOUR = 7;

/** The hours of one day from left to right, by the wall clock. */
export interface DayAxis {
  hours: number[];
  /** What it shows of the day. */
  range: Interval;
  /** Cut off at both ends. */
  styleOf: (interval: Interval) => CSSProperties;
  /** The instant at a share of the width, on the nearest quarter of an hour. */
  instantAt: (share: number) => number;
}

/** The plan begins at seven, or as early as one of the entries begins or ends. */
export const firstHourOf = (entries: readonly Interval[]): number =>
  entries
    .flatMap(({ timeBegin, timeEnd }) => {
      const [begin, end] = [timeBegin, timeEnd - 1].map((instant) => new Date(wallClockOf(instant)).getUTCHours());
      return timeEnd - timeBegin >= 24 * HOUR_MS ? [] : [begin ?? 0, end ?? 0];
    })
    .reduce((first, hour) => Math.min(first, hour), USUAL_FIRST_HOUR);

export function dayAxisOf(date: LocalDate, firstHour: number): DayAxis {
  const start = Date.parse(date) + firstHour * HOUR_MS;
  const length = (24 - firstHour) * HOUR_MS;
  const snapMs = SNAP_MINUTES * MINUTE_MS;
  const clamp = (share: number): number => Math.min(1, Math.max(0, share));
  const percentOf = (instant: number): number => clamp((wallClockOf(instant) - start) / length) * 100;
  const range = { timeBegin: instantOfWallClock(start), timeEnd: instantOfWallClock(start + length) };
  return {
    hours: Array.from({ length: 24 - firstHour }, (_, index) => firstHour + index),
    range,
    styleOf({ timeBegin, timeEnd }) {
      const left = percentOf(Math.max(timeBegin, range.timeBegin));
      return { left: `${left}%`, width: `${percentOf(Math.min(timeEnd, range.timeEnd)) - left}%` };
    },
    instantAt: (share) => instantOfWallClock(start + Math.round((clamp(share) * length) / snapMs) * snapMs),
  };
}

/** Entries that overlap get lanes of their own. They come in order of their begin. */
export function lanesOf(entries: readonly Interval[]): number[] {
  const ends: number[] = [];
  return entries.map(({ timeBegin, timeEnd }) => {
    const free = ends.findIndex((end) => end <= timeBegin);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = timeEnd;
    return lane;
  });
}
