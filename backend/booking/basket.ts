/** From what a request asks for to the lines and the period of a booking. Checkout and staff go the same way. */

import { sum } from 'es-toolkit';
import { getBookable, wholesOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { endedSales, periodOfTickets } from '#backend/offers/events/sales.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import {
  bookingWindow,
  brokenOfferLimits,
  brokenTicketLimits,
  brokenWindowLimits,
  type BrokenLimit,
} from '#common/domain/booking-limits.ts';
import { END_TOO_EARLY, intervalOf, type Interval } from '#common/domain/intervals.ts';
import { brokenReservations } from '#common/domain/reserved-hours.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { findVisitorLimits } from '#common/domain/visitor-limits.ts';
import { fieldProblem } from '#common/errors.ts';

export interface BasketLine {
  bookable: BookableRecord;
  amount: number;
}

const MAX_BOOKING_YEARS = 5;

export const basketField = (index: number): string => `bookableItems.${index}.bookableId`;

export const basketOf = (items: Basket): Basket => items.map(({ bookableId, amount }) => ({ bookableId, amount }));

export const linesOf = (catalogue: Catalogue, basket: Basket): BasketLine[] =>
  basket.map(({ bookableId, amount }, index) => ({
    bookable: getBookable(catalogue, bookableId, basketField(index)),
    amount,
  }));

/** The booking's period. Tickets have that of their event, and a basket of other stock needs none. */
export function periodOf(
  lines: readonly BasketLine[],
  times: { timeBegin?: number | null; timeEnd?: number | null },
): Interval | null {
  const ofEvent = periodOfTickets(lines.map(({ bookable }) => bookable));
  if (ofEvent) return ofEvent;
  const period = intervalOf(times);
  if (!period) {
    const needsTimes = lines.some(({ bookable }) => timeModeOf(bookable) !== 'stock');
    if (!needsTimes && times.timeBegin == null && times.timeEnd == null) return null;
    throw fieldProblem(times.timeBegin == null ? 'timeBegin' : 'timeEnd', 'Bitte geben Sie Beginn und Ende an.');
  }
  if (period.timeEnd <= period.timeBegin) throw fieldProblem('timeEnd', END_TOO_EARLY);
  if (period.timeEnd - period.timeBegin > MAX_BOOKING_YEARS * 366 * DAY_MS) {
    throw fieldProblem('timeEnd', `Das Ende darf höchstens ${MAX_BOOKING_YEARS} Jahre nach dem Beginn liegen.`);
  }
  return period;
}

export const isAutoCommitted = (lines: readonly BasketLine[]): boolean =>
  lines.every(({ bookable }) => bookable.autoCommitBooking);

/** The limits of time and of tickets that refuse a visitor and warn staff. */
export function brokenTimeLimits(
  tenant: TenantRecord,
  catalogue: Catalogue,
  lines: readonly BasketLine[],
  period: Interval | null,
): BrokenLimit[] {
  const bookables = lines.map(({ bookable }) => bookable);
  const limits = findVisitorLimits(tenant.settings);
  const tickets = sum(lines.filter(({ bookable }) => bookable.type === 'ticket').map(({ amount }) => amount));
  const ofTickets = [...endedSales(bookables), ...brokenTicketLimits(tickets, limits)];
  // Tickets are sold until their event ends, however near or far its start is.
  if (!period || periodOfTickets(bookables)) return ofTickets;
  return [
    ...ofTickets,
    ...brokenWindowLimits(period, bookingWindow(Date.now(), limits)),
    ...lines.flatMap(({ bookable }) =>
      brokenOfferLimits(bookable, wholesOf(catalogue, bookable.id), period, catalogue.holidays, limits),
    ),
    ...bookables.flatMap((bookable) => brokenReservations(bookable, period, catalogue)),
  ];
}
