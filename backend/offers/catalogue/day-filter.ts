/** Narrows the catalogue to what can be had on one day. */

import { uniq } from 'es-toolkit';
import { getTenant } from '#backend/people/tenants/queries.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import { ALWAYS, capacityOf, remainingIn, type Usage } from '#common/domain/capacity.ts';
import { contains, hull, overlaps, type Interval } from '#common/domain/intervals.ts';
import { fixedPeriodsIn, timeModeOf } from '#common/domain/time-modes.ts';
import { HOUR_MS, MINUTE_MS, wholeDays, type LocalDate } from '#common/domain/time.ts';
import type { BookableRecord, Catalogue } from '../bookables/catalogue.ts';
import { occupancyIn, usageOf } from '../occupancy/queries.ts';
import { freeTimesOf } from './availability.ts';

const shortestOf = ({ minBookingDuration }: BookableRecord): number =>
  minBookingDuration ? minBookingDuration * HOUR_MS : MINUTE_MS;

/** The time that decides: the day, and as much around it as a booking that touches it needs. */
const reachOf = (offer: BookableRecord, day: Interval): Interval =>
  hull([day, ...(fixedPeriodsIn(offer, day) ?? [{ ...day, timeEnd: day.timeEnd + shortestOf(offer) }])]);

function hasRoomOn(day: Interval, offer: BookableRecord, free: readonly Interval[]): boolean {
  const periods = fixedPeriodsIn(offer, day);
  if (periods) return periods.some((period) => free.some((stretch) => contains(stretch, period)));
  return free.some((stretch) => overlaps(stretch, day) && stretch.timeEnd - stretch.timeBegin >= shortestOf(offer));
}

/** Of one tenant's offers, those with a free time on the day. A ticket counts on the days of its event. */
export async function freeOnDay(
  db: Db,
  catalogue: Catalogue,
  offers: readonly BookableRecord[],
  date: LocalDate,
): Promise<BookableRecord[]> {
  const [first] = offers;
  if (!first) return [];
  const day = wholeDays(date);
  const tenant = await getTenant(db, first.tenantId);
  const ids = uniq(offers.flatMap((offer) => capacityOf(offer, catalogue).relevantIds));
  const reach = hull(offers.map((offer) => withBuffers(offer, reachOf(offer, day))));
  const usages: Usage[] = await usageOf(occupancyIn(db.forTenant(tenant.id), ids, reach));

  return offers.filter((offer) => {
    if (!offer.isBookable || (offer.event && !overlaps(offer.event, day))) return false;
    if (timeModeOf(offer) === 'stock') return remainingIn(capacityOf(offer, catalogue), usages, ALWAYS) > 0;
    return hasRoomOn(day, offer, freeTimesOf({ tenant, catalogue, offer, usages, range: reachOf(offer, day) }));
  });
}
