/** The time for setting up and cleaning. It is occupied with a booking, and is neither charged nor bound to opening hours. */

import type { BookableFields } from '../api/offers/bookables.ts';
import { ALWAYS } from './capacity.ts';
import type { Interval } from './intervals.ts';
import { MINUTE_MS } from './time.ts';

export type Buffers = Pick<BookableFields, 'bufferBeforeMinutes' | 'bufferAfterMinutes'>;

export const bufferMsOf = ({
  bufferBeforeMinutes,
  bufferAfterMinutes,
}: Buffers): { before: number; after: number } => ({
  before: (bufferBeforeMinutes ?? 0) * MINUTE_MS,
  after: (bufferAfterMinutes ?? 0) * MINUTE_MS,
});

export const hasBuffers = (offer: Buffers): boolean => Boolean(offer.bufferBeforeMinutes || offer.bufferAfterMinutes);

/** What a booking of this period occupies. Stock has no time to add to. */
export function withBuffers<Period extends Interval>(offer: Buffers, period: Period): Period {
  if (!hasBuffers(offer) || period.timeEnd === ALWAYS.timeEnd) return period;
  const { before, after } = bufferMsOf(offer);
  return { ...period, timeBegin: Math.max(0, period.timeBegin - before), timeEnd: period.timeEnd + after };
}

/** What a new booking has to stay out of, so that its buffers stay out of a time that is taken. */
export function keptClearOf(offer: Buffers, taken: Interval): Interval {
  const { before, after } = bufferMsOf(offer);
  return { timeBegin: taken.timeBegin - after, timeEnd: taken.timeEnd + before };
}
