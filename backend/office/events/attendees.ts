import type { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { sum } from 'es-toolkit';
import { changeInBatches } from '#backend/booking/records/batches.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import type { BookingRecord, ItemRecord } from '#backend/booking/records/record.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { bookingItemsTable, bookingsTable, type BookingRow } from '#backend/booking/records/tables.ts';
import { atTimeOfTickets } from '#backend/booking/records/ticket-time.ts';
import { rejected } from '#backend/booking/records/transitions.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { ticketsOf } from '#backend/offers/events/queries.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { csvOf } from '#backend/platform/http/csv.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { listQuestionsFor } from '#common/domain/questions.ts';
import { listAnswerColumns } from '../exports/answer-columns.ts';
import { basicColumns } from '../exports/booking-columns.ts';
import { loadExportedBookings } from '../exports/booking-rows.ts';

const ticketIdsOf = (catalogue: Catalogue, eventId: string): string[] =>
  ticketsOf(catalogue, eventId).map(({ id }) => id);

const bookingsOf = (db: TenantDb, ticketIds: readonly string[]): Query<BookingRow> =>
  db.from(bookingsTable).whereIn('pk', db.from(bookingItemsTable).whereIn('bookableId', ticketIds).select('bookingPk'));

type Item = Pick<ItemRecord, 'bookableId' | 'amount'>;

const isTicketFor = ({ bookables }: Catalogue, eventId: string, { bookableId }: Item): boolean =>
  bookables.get(bookableId)?.event?.id === eventId;

export const seatsOf = (catalogue: Catalogue, eventId: string, { items }: { items: Item[] }): number =>
  sum(items.filter((item) => isTicketFor(catalogue, eventId, item)).map(({ amount }) => amount));

/** The requested and released bookings of the events' tickets, oldest first. */
export async function attendeesOf(
  db: TenantDb,
  catalogue: Catalogue,
  eventIds: readonly string[],
): Promise<BookingRecord[]> {
  const ticketIds = eventIds.flatMap((id) => ticketIdsOf(catalogue, id));
  return bookingsOfRows(db, await bookingsOf(db, ticketIds).whereIn('state', occupyingStates).orderBy('pk'));
}

/** The tickets are locked first, so that nobody joins those who are answered. The caller has locked the catalogue. */
export async function lockAttendees(db: TenantDb, eventId: string): ReturnType<typeof lockBookings> {
  const ticketIds = ticketIdsOf(await catalogueOf(db), eventId);
  await lockBookables(db, ticketIds);
  const ids = await bookingsOf(db, ticketIds).whereIn('state', occupyingStates).pluck('id');
  return lockBookings(db, ids);
}

/** Cancels a booking with its add-ons, unless it also holds a room or another event's tickets: those stay. */
export function withoutTickets(
  catalogue: Catalogue,
  eventId: string,
  booking: BookingRecord,
  reason: string,
): BookingRecord {
  const items = booking.items.filter((item) => !isTicketFor(catalogue, eventId, item));
  return items.some(({ isStock, snapshot }) => !isStock || snapshot.eventId)
    ? atTimeOfTickets(catalogue, { ...booking, items })
    : rejected(booking, 'office', reason);
}

export const withTicketsAt = (
  catalogue: Catalogue,
  eventId: string,
  booking: BookingRecord,
  location: string,
): BookingRecord => ({
  ...booking,
  items: booking.items.map((item) =>
    isTicketFor(catalogue, eventId, item) ? { ...item, snapshot: { ...item.snapshot, location } } : item,
  ),
});

/** What it takes to let people in, which is all that a clerk gets who may not read the bookings. */
const AT_THE_DOOR = ['Buchungsnummer', 'Objekt', 'Name', 'Firma', 'Status', 'Zahlung'];

/** Everyone who holds or has requested a ticket, by name. */
export function attendeeCsv(context: StaffContext, catalogue: Catalogue, eventId: string): Readable {
  const { db } = context;
  const ticketIds = ticketIdsOf(catalogue, eventId);
  const readsAll = isAllowed(context, 'manageBookings', 'read');
  const columns = basicColumns.filter(({ header }) => readsAll || AT_THE_DOOR.includes(header));
  const questions = readsAll
    ? listQuestionsFor(catalogue.questions, ticketsOf(catalogue, eventId), catalogue.hierarchy)
    : [];
  return csvOf(
    [
      ...columns,
      { header: 'Plätze', cell: (booking) => String(seatsOf(catalogue, eventId, booking)) },
      ...listAnswerColumns(context, questions),
    ],
    batchesOf({
      rows: bookingsOf(db, ticketIds).whereIn('state', occupyingStates).select('name', 'pk'),
      orderBy: ['name', 'pk'],
      present: (keys: Pick<BookingRow, 'pk'>[]) =>
        loadExportedBookings(
          db,
          keys.map(({ pk }) => pk),
        ),
    }),
  );
}

/** Gives the bookings of an event's tickets its new time, and `place` if that is new. They keep their prices, and their bookers are told. */
export async function moveAttendees(
  context: StaffContext,
  current: Catalogue,
  eventId: string,
  place: string | null,
): Promise<void> {
  const ids = await bookingsOf(context.db, ticketIdsOf(current, eventId)).orderBy('pk').pluck('id');
  await changeInBatches(context, ids, (before, catalogue) => {
    const after = atTimeOfTickets(
      catalogue,
      place === null ? before : withTicketsAt(catalogue, eventId, before, place),
    );
    if (isDeepStrictEqual(before, after)) return null;
    const isQuiet = (after.timeEnd ?? Infinity) <= Date.now();
    return { before, after, note: 'Die Veranstaltung wurde verlegt.', isQuiet };
  });
}
