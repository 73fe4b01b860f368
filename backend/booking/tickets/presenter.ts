import { group as groupBy } from 'd3-array';
import { pick, sumBy, uniq } from 'es-toolkit';
import { eventsTable, fieldsOfEvent, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Ticket, TicketFace } from '#common/api/booking/tickets.ts';
import { defined } from '#common/defined.ts';
import { formatEventPlace, formatEventTime } from '#common/domain/events.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { scale, toEuros } from '#common/domain/money.ts';
import { takesSeat } from '#common/domain/tickets.ts';
import type { BookingRecord } from '../records/record.ts';
import { findTickets } from './store.ts';
import type { TicketRow } from './tables.ts';

export const presentTicket = (ticket: TicketRow): Ticket =>
  pick(ticket, ['code', 'title', 'state', 'timeCheckedIn', 'door']);

/** `Ermäßigt` of `Neujahrskonzert – Ermäßigt`. */
export const nameCategory = (title: string, eventName: string): string =>
  title.startsWith(`${eventName} – `) ? title.slice(eventName.length + 3) : title;

export const describeEventTime = (event: EventRow): string =>
  formatEventTime({ ...pick(event, ['timeBegin', 'timeEnd']), information: fieldsOfEvent(event).information });

export type Face = Omit<TicketFace, 'qr'>;

function presentFaces(booking: BookingRecord, tickets: readonly TicketRow[], events: readonly EventRow[]): Face[] {
  const offers = groupBy(tickets, ({ bookableId }) => bookableId);
  const shared = new Map(
    [...offers].map(([bookableId, [first]]) => {
      const { eventId, title } = defined(first);
      const items = booking.items.filter((item) => item.bookableId === bookableId);
      const event = events.find(({ id }) => id === eventId);
      const seats = sumBy(items, ({ amount }) => amount);
      const facts = {
        eventName: event?.name ?? title,
        category: nameCategory(title, event?.name ?? ''),
        // A ticket with times of its own, such as a guided tour, shows those.
        time: event && items.every(({ isStock }) => isStock) ? describeEventTime(event) : formatPeriod(booking),
        place: items[0]?.snapshot.location || (event ? formatEventPlace(fieldsOfEvent(event)) : ''),
        priceEur: toEuros(scale([sumBy(items, ({ grossCents }) => grossCents)], seats || 1)),
      };
      return [bookableId, facts];
    }),
  );
  return tickets.map((ticket, index) => ({
    ...presentTicket(ticket),
    ...defined(shared.get(ticket.bookableId)),
    bookingId: booking.id,
    holder: booking.isErased ? '' : booking.name || booking.company,
    position: `${index + 1} von ${tickets.length}`,
  }));
}

/** The tickets of the bookings' seats, with the event's name, time and place as they are today. */
export async function loadFaces(db: TenantDb, bookings: readonly BookingRecord[]): Promise<Face[]> {
  const pks = bookings.map(({ pk }) => pk);
  const tickets = (await findTickets(db, pks)).filter(takesSeat);
  const events = await db.from(eventsTable).whereIn('id', uniq(tickets.map(({ eventId }) => eventId)));
  const ofBooking = groupBy(tickets, ({ bookingPk }) => bookingPk);
  return bookings.flatMap((booking) => presentFaces(booking, ofBooking.get(booking.pk) ?? [], events));
}
