/** Epoch milliseconds. The end is excluded, so 10-11 and 11-12 do not overlap. */
export interface Interval {
  timeBegin: number;
  timeEnd: number;
}

export const END_TOO_EARLY = 'Das Ende muss nach dem Beginn liegen.';

export const overlaps = (a: Interval, b: Interval): boolean => a.timeBegin < b.timeEnd && b.timeBegin < a.timeEnd;

export const contains = (outer: Interval, inner: Interval): boolean =>
  outer.timeBegin <= inner.timeBegin && inner.timeEnd <= outer.timeEnd;

/** The interval of something whose times may be missing, such as a booking of stock. */
export const intervalOf = ({
  timeBegin,
  timeEnd,
}: {
  timeBegin?: number | null;
  timeEnd?: number | null;
}): Interval | null => (timeBegin == null || timeEnd == null ? null : { timeBegin, timeEnd });

/** The shortest interval that holds all the given ones, of which there is at least one. */
export const hull = (intervals: readonly Interval[]): Interval => ({
  timeBegin: intervals.reduce((first, { timeBegin }) => Math.min(first, timeBegin), Infinity),
  timeEnd: intervals.reduce((last, { timeEnd }) => Math.max(last, timeEnd), -Infinity),
});

/** Sorts, and joins what overlaps or touches. */
export function merge(intervals: readonly Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const { timeBegin, timeEnd } of intervals.toSorted((a, b) => a.timeBegin - b.timeBegin)) {
    if (timeEnd <= timeBegin) continue;
    const last = merged.at(-1);
    if (last && timeBegin <= last.timeEnd) last.timeEnd = Math.max(last.timeEnd, timeEnd);
    else merged.push({ timeBegin, timeEnd });
  }
  return merged;
}

/** The parts of `range` that none of the intervals touches, in order. */
export function gaps(range: Interval, intervals: readonly Interval[]): Interval[] {
  const found: Interval[] = [];
  let timeBegin = range.timeBegin;
  for (const interval of merge(intervals.filter((candidate) => overlaps(candidate, range)))) {
    if (interval.timeBegin > timeBegin) found.push({ timeBegin, timeEnd: interval.timeBegin });
    timeBegin = interval.timeEnd;
  }
  return timeBegin < range.timeEnd ? [...found, { timeBegin, timeEnd: range.timeEnd }] : found;
}
