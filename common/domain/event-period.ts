import type { EventFields } from '../api/offers/events.ts';
import type { FieldErrors } from '../errors.ts';
import { END_TOO_EARLY, type Interval } from './intervals.ts';
import { instantAt } from './time.ts';

type Times = Pick<EventFields['information'], 'startDate' | 'startTime' | 'endDate' | 'endTime'>;

/** An event without an end lasts to the end of its day. */
export const periodOfEvent = ({ startDate, startTime, endDate, endTime }: Times): Interval => ({
  timeBegin: instantAt(startDate, startTime),
  timeEnd: instantAt(endDate ?? startDate, endTime ?? '24:00'),
});

export function eventPeriodErrors(times: Times): FieldErrors {
  const { timeBegin, timeEnd } = periodOfEvent(times);
  if (timeEnd > timeBegin) return {};
  const field = times.endDate && times.endDate < times.startDate ? 'endDate' : 'endTime';
  return { [`information.${field}`]: END_TOO_EARLY };
}
