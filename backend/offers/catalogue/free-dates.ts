/** On which of many days one time of day can be had, for many rooms at once. */

import { bisector, group as groupBy } from 'd3-array';
import { memoize, pick, uniq } from 'es-toolkit';
import type { Context } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { limitWork } from '#backend/platform/limits/rates.ts';
import type { FreeDates } from '#common/api/offers/free-times.ts';
import { unofferedTimes } from '#common/domain/booking-limits.ts';
import { keptClearOf, withBuffers } from '#common/domain/buffers.ts';
import { capacityOf, takenTimes } from '#common/domain/capacity.ts';
import { END_TOO_EARLY, hull, merge, overlaps, type Interval } from '#common/domain/intervals.ts';
import { openingFields, windowOn, type Hours } from '#common/domain/opening-hours.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { datesFrom, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { wholesOf, type BookableRecord, type Catalogue } from '../bookables/catalogue.ts';
import { loadUsageAt } from '../occupancy/queries.ts';

export interface AskedDate extends Interval {
  date: LocalDate;
}

/** What keeps a booking out of a room. Both lists are in order of time. */
export interface Obstacles {
  closed: Interval[];
  taken: Interval[];
}

/** A week or a month cannot be had for an evening, and a ticket has the time of its event. */
export const isLetByTheHour = (offer: BookableRecord): boolean =>
  offer.type !== 'ticket' && ['calendar', 'periods'].includes(timeModeOf(offer));

/** With no weekday named, every day. */
export function listDays(startDate: LocalDate, endDate: LocalDate, weekdays: readonly number[] = []): LocalDate[] {
  if (endDate < startDate) throw fieldProblem('endDate', 'Der letzte Tag liegt vor dem ersten.');
  if (endDate > latestEndOf(startDate)) throw fieldProblem('endDate', 'Der Zeitraum umfasst höchstens ein Jahr.');
  return datesFrom(startDate, endDate).filter((date) => weekdays.length === 0 || weekdays.includes(weekdayOf(date)));
}

export function listAskedDates(days: readonly LocalDate[], hours: Hours): AskedDate[] {
  if (hours.startTime === hours.endTime) throw fieldProblem('endTime', END_TOO_EARLY);
  if (hours.startTime === '24:00') throw fieldProblem('startTime', 'Bitte geben Sie Mitternacht als 00:00 an.');
  return days.map((date) => ({ date, ...windowOn(date, hours) }));
}

/** Looking at so many dates of a room costs as much as one day of its availability. */
const DATES_PER_OFFER_DAY = 5;

export const limitSearch = (context: Context, address: string, rooms: number, dates: number): Promise<void> =>
  limitWork(context, address, (rooms * dates) / DATES_PER_OFFER_DAY);

const HOUR_RULES = ['isTimePeriodRelated', 'timePeriods', ...openingFields] as const;

/** Reads only what lies within `reaches`, and answers for each of the rooms what is in the way there. */
export async function loadObstacles(
  db: TenantDb,
  catalogue: Catalogue,
  rooms: readonly BookableRecord[],
  reaches: readonly Interval[],
): Promise<(room: BookableRecord) => Obstacles> {
  const ids = uniq(rooms.flatMap((room) => capacityOf(room, catalogue).relevantIds));
  const periods = reaches.map((reach) => hull([reach, ...rooms.map((room) => withBuffers(room, reach))]));
  const usages = groupBy(await loadUsageAt(db, ids, periods), ({ bookableId }) => bookableId);

  // Most of a town's halls keep the same hours.
  const findClosed = memoize(
    (room: BookableRecord): Interval[] => {
      const wholes = wholesOf(catalogue, room.id);
      return merge(reaches.flatMap((reach) => unofferedTimes(room, wholes, reach, catalogue.holidays)));
    },
    {
      getCacheKey: (room) =>
        JSON.stringify([room, ...wholesOf(catalogue, room.id)].map((one) => pick(one, HOUR_RULES))),
    },
  );
  return (room) => {
    const capacity = capacityOf(room, catalogue);
    const near = capacity.relevantIds.flatMap((id) => usages.get(id) ?? []);
    return { closed: findClosed(room), taken: takenTimes(capacity, near, 1).map((time) => keptClearOf(room, time)) };
  };
}

const byEnd = bisector((interval: Interval) => interval.timeEnd);

function meetsAny(ordered: readonly Interval[], period: Interval): boolean {
  const next = ordered[byEnd.right(ordered, period.timeBegin)];
  return next !== undefined && overlaps(next, period);
}

/** A date that `isAllowed` refuses counts as taken. */
export function sortOutDates(
  { closed, taken }: Obstacles,
  dates: readonly AskedDate[],
  isAllowed: (date: AskedDate) => boolean = () => true,
): FreeDates {
  const sorted: FreeDates = { freeDates: [], takenDates: [], closedDates: [] };
  for (const asked of dates) {
    const isClosed = meetsAny(closed, asked);
    const isFree = !isClosed && !meetsAny(taken, asked) && isAllowed(asked);
    (isFree ? sorted.freeDates : sorted.takenDates).push(asked.date);
    if (isClosed) sorted.closedDates.push(asked.date);
  }
  return sorted;
}
