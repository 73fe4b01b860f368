/** Narrows the catalogue to what a visitor can book at one time of day, on a day or week after week. */

import { pick } from 'es-toolkit';
import { getTenant } from '#backend/people/tenants/queries.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Offer, OfferFilter } from '#common/api/offers/catalogue.ts';
import { bookingWindow, brokenWindowLimits, findEndBounds } from '#common/domain/booking-limits.ts';
import { findReservedTimes } from '#common/domain/reserved-hours.ts';
import { fixedPeriodsIn } from '#common/domain/time-modes.ts';
import { weekdayOf } from '#common/domain/time.ts';
import { findVisitorLimits, type VisitorLimits } from '#common/domain/visitor-limits.ts';
import { fieldProblem } from '#common/errors.ts';
import type { BookableRecord, Catalogue } from '../bookables/catalogue.ts';
import { isLetByTheHour, listAskedDates, listDays, loadObstacles, sortOutDates, type AskedDate } from './free-dates.ts';

/** Null where the filter names no time. Half a question is refused, since its answer would read as a list of free rooms. */
export function readAskedDates({ date, startTime, endTime, endDate }: OfferFilter): AskedDate[] | null {
  if (!startTime && !endTime && !endDate) return null;
  if (!date) throw fieldProblem('date', 'Bitte geben Sie zur Uhrzeit einen Tag an.');
  if (!startTime || !endTime)
    throw fieldProblem(startTime ? 'endTime' : 'startTime', 'Bitte geben Sie Beginn und Ende an.');
  return listAskedDates(listDays(date, endDate ?? date, [weekdayOf(date)]), { startTime, endTime });
}

/** A visitor who asks for less than the shortest booking, or for a part of a fixed period, could not have just that. */
function hasAllowedLength(offer: BookableRecord, limits: VisitorLimits, { timeBegin, timeEnd }: AskedDate): boolean {
  const periods = fixedPeriodsIn(offer, { timeBegin, timeEnd });
  if (periods) return periods.some((period) => period.timeBegin === timeBegin && period.timeEnd === timeEnd);
  const { earliest, latest } = findEndBounds(offer, limits, timeBegin);
  return earliest <= timeEnd && timeEnd <= latest;
}

/** Of one tenant's offers, those that are free on any of the dates. For several dates they have to allow a series. */
export async function findFreeAt(
  db: Db,
  catalogue: Catalogue,
  offers: readonly BookableRecord[],
  dates: readonly AskedDate[],
): Promise<{ offer: BookableRecord; freeTimes: Offer['freeTimes'] }[]> {
  const rooms = offers.filter(
    (offer) => offer.isBookable && isLetByTheHour(offer) && (dates.length === 1 || offer.allowRecurringBooking),
  );
  if (!rooms[0]) return [];
  const tenant = await getTenant(db, rooms[0].tenantId);
  const limits = findVisitorLimits(tenant.settings);
  const window = bookingWindow(Date.now(), limits);
  const findObstacles = await loadObstacles(db.forTenant(tenant.id), catalogue, rooms, dates);
  const found = await mapInTurns(rooms, (offer) => {
    const isAllowed = (date: AskedDate): boolean =>
      brokenWindowLimits(date, window).length === 0 &&
      hasAllowedLength(offer, limits, date) &&
      findReservedTimes(offer, date, catalogue).length === 0;
    const sorted = sortOutDates(findObstacles(offer), dates, isAllowed);
    const first = dates.find(({ date }) => date === sorted.freeDates[0]);
    return first ? { offer, freeTimes: { ...sorted, first: pick(first, ['timeBegin', 'timeEnd']) } } : [];
  });
  return found.flat();
}
