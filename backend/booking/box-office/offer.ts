/** What a box office has on sale. */

import { sortBy, uniqBy } from 'es-toolkit';
import { unknownBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { EventFacts } from '#backend/offers/bookables/event-tables.ts';
import { ticketsOf } from '#backend/offers/events/queries.ts';
import { endedSales, hasSaleEnded } from '#backend/offers/events/sales.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { fieldProblem } from '#common/errors.ts';
import { basketField, linesOf, periodOf } from '../basket.ts';
import { findVisibleBookables } from '../bookings/visible-offers.ts';
import { ANY_PAYER, priceBasket } from '../prices.ts';
import { ownBookings } from '../records/ownership.ts';
import { draftBooking, type BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingItemsTable, bookingsTable } from '../records/tables.ts';
import { judgeTickets } from '../tickets/rules.ts';

/** A ticket that is hidden on the portal is on sale too, so that the evening can have a price of its own. */
export const findTicketsOnSale = async (context: StaffContext, catalogue: Catalogue): Promise<BookableRecord[]> =>
  (await findVisibleBookables(context, catalogue)).filter(
    (offer) => offer.event && offer.isBookable && timeModeOf(offer) === 'stock' && !hasSaleEnded(offer),
  );

export function listEvents(tickets: readonly BookableRecord[]): EventFacts[] {
  const events = tickets.flatMap(({ event }) => event ?? []);
  return sortBy(
    uniqBy(events, ({ id }) => id),
    ['timeBegin'],
  );
}

export const explainEndedSale = (catalogue: Catalogue, eventId: string): string | undefined =>
  endedSales(ticketsOf(catalogue, eventId))[0]?.message;

export function priceTickets({ tenant }: StaffContext, catalogue: Catalogue, basket: Basket): BookingRecord {
  const lines = linesOf(catalogue, basket);
  const period = periodOf(lines, {});
  return draftBooking(tenant.id, { ...period, items: priceBasket(catalogue, lines, period, ANY_PAYER) });
}

export async function draftSale(
  context: StaffContext,
  catalogue: Catalogue,
  eventId: string,
  basket: Basket,
): Promise<BookingRecord> {
  const ended = explainEndedSale(catalogue, eventId);
  if (ended) throw fieldProblem('bookableItems', ended, 'checkout.notBookable');
  const onSale = (await findTicketsOnSale(context, catalogue)).filter((ticket) => ticket.eventId === eventId);
  const index = basket.findIndex(({ bookableId }) => !onSale.some(({ id }) => id === bookableId));
  if (index !== -1) throw unknownBookable(basketField(index));
  return priceTickets(context, catalogue, basket);
}

/** The unpaid bookings of an event whose money the seller may record. An invoice's transfer may be on its way. */
export async function findReservations(
  context: StaffContext,
  catalogue: Catalogue,
  eventId: string,
): Promise<BookingRecord[]> {
  const { db, tenant, viewer } = context;
  const mayHandle = (ownerPk: number | null): boolean =>
    isAllowed(context, 'manageFinances', 'update', ownerPk) && isAllowed(context, 'manageBookings', 'read', ownerPk);
  if (!mayHandle(viewer.pk)) return [];
  const ticketIds = ticketsOf(catalogue, eventId).map(({ id }) => id);
  const rows = db
    .from(bookingsTable)
    .whereIn('pk', db.from(bookingItemsTable).whereIn('bookableId', ticketIds).select('bookingPk'))
    .where({ state: 'confirmed', isPayed: 0 })
    .whereRaw("COALESCE(paymentProvider, '') <> 'invoice'")
    .orderBy(['name', 'pk']);
  if (!mayHandle(null)) rows.where(ownBookings(viewer.pk));
  return (await bookingsOfRows(db, await rows)).filter((booking) => judgeTickets(tenant, booking) === 'unpaid');
}
