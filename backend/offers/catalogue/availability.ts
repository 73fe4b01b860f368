import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { MAX_AVAILABILITY_DAYS, type AvailabilitySlot } from '#common/api/offers/catalogue.ts';
import { bookingWindow, unofferedTimes } from '#common/domain/booking-limits.ts';
import { keptClearOf, withBuffers } from '#common/domain/buffers.ts';
import { capacityOf, remainingIn, takenTimes, type Usage } from '#common/domain/capacity.ts';
import { gaps, type Interval } from '#common/domain/intervals.ts';
import { findReservedTimes } from '#common/domain/reserved-hours.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { daysBetween, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { findVisitorLimits } from '#common/domain/visitor-limits.ts';
import { fieldProblem } from '#common/errors.ts';
import { catalogueOf, wholesOf, type BookableRecord, type Catalogue } from '../bookables/catalogue.ts';
import { fromNow, occupancyIn, usageOf } from '../occupancy/queries.ts';
import { getOffer } from './queries.ts';

function rangeOf(startDate: LocalDate, endDate: LocalDate): Interval {
  if (endDate < startDate) throw fieldProblem('endDate', 'Der letzte Tag liegt vor dem ersten.');
  if (daysBetween(startDate, endDate) >= MAX_AVAILABILITY_DAYS) {
    throw fieldProblem('endDate', `Es können höchstens ${MAX_AVAILABILITY_DAYS} Tage auf einmal abgefragt werden.`);
  }
  return wholeDays(startDate, endDate);
}

interface Question {
  tenant: TenantRecord;
  catalogue: Catalogue;
  offer: BookableRecord;
  /** At least all that bears on the offer in the range, widened by its buffers. */
  usages: readonly Usage[];
  range: Interval;
  amount?: number;
}

/** What a visitor could have: in the future, offered, open and not taken. */
export const freeTimesOf = ({ tenant, catalogue, offer, usages, range, amount = 1 }: Question): Interval[] =>
  gaps(range, [
    ...(offer.isBookable ? [] : [range]),
    ...gaps(range, [bookingWindow(Date.now(), findVisitorLimits(tenant.settings))]),
    ...unofferedTimes(offer, wholesOf(catalogue, offer.id), range, catalogue.holidays),
    ...findReservedTimes(offer, range, catalogue),
    ...takenTimes(capacityOf(offer, catalogue), usages, amount).map((taken) => keptClearOf(offer, taken)),
  ]);

export async function availabilityOf(
  { db, tenant, viewer }: TenantContext,
  id: string,
  { startDate, endDate, amount = 1 }: { startDate: LocalDate; endDate: LocalDate; amount?: number },
): Promise<AvailabilitySlot[]> {
  const range = rangeOf(startDate, endDate);
  const catalogue = await catalogueOf(db);
  const offer = getOffer(catalogue, id, viewer);
  const capacity = capacityOf(offer, catalogue);
  const usages = await usageOf(occupancyIn(db, capacity.relevantIds, withBuffers(offer, range)));

  const free = freeTimesOf({ tenant, catalogue, offer, usages, range, amount });
  const slots = [
    ...free.map((slot) => ({ ...slot, available: true })),
    ...gaps(range, free).map((slot) => ({ ...slot, available: false })),
  ];
  return slots.toSorted((a, b) => a.timeBegin - b.timeBegin);
}

/** Null is unlimited. */
export async function remainingOf(
  { db, viewer }: TenantContext,
  id: string,
  asked: Interval | null,
): Promise<number | null> {
  const catalogue = await catalogueOf(db);
  const offer = getOffer(catalogue, id, viewer);
  const period = timeModeOf(offer) === 'stock' ? fromNow() : asked && withBuffers(offer, asked);
  if (!period) throw fieldProblem('timeBegin', `Bitte wählen Sie Beginn und Ende für „${offer.title}“.`);
  const capacity = capacityOf(offer, catalogue);
  const remaining = remainingIn(capacity, await usageOf(occupancyIn(db, capacity.relevantIds, period)), period);
  return Number.isFinite(remaining) ? remaining : null;
}
