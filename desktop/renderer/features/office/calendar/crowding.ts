import type { Interval } from '#common/domain/intervals.ts';

/** A day of the week's calendar has room for so many bookings side by side, and hides the rest. */
export const MOST_SIDE_BY_SIDE = 4;

export function isCrowded(entries: readonly Interval[]): boolean {
  let running: Interval[] = [];
  return entries
    .toSorted((a, b) => a.timeBegin - b.timeBegin)
    .some((entry) => {
      running = [...running.filter(({ timeEnd }) => timeEnd > entry.timeBegin), entry];
      return running.length > MOST_SIDE_BY_SIDE;
    });
}
