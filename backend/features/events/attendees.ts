import type { Readable } from 'node:stream';
import type { StaffContext } from '#backend/context.ts';
import type { Query, TenantDb } from '#backend/db/db.ts';
import { batchesOf } from '#backend/http/paging.ts';
import { chunks, sum } from '#common/collections.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { lockBookings } from '../bookings/lock.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { bookingsOfRows } from '../bookings/rows.ts';
import { storeChanges } from '../bookings/store.ts';
import { bookingItemsTable, bookingsTable, type BookingRow } from '../bookings/tables.ts';
import { bookingColumns } from '../exports/booking-columns.ts';
import { csvOf } from '../exports/csv.ts';
import { ticketsOf } from './queries.ts';
import { periodOfTickets } from './sales.ts';

const BOOKINGS_AT_ONCE = 500;

const ticketIdsOf = (catalogue: Catalogue, eventId: string): string[] =>
  ticketsOf(catalogue, eventId).map(({ id }) => id);

const bookingsOf = (db: TenantDb, ticketIds: readonly string[]): Query<BookingRow> =>
  db.from(bookingsTable).whereIn('pk', db.from(bookingItemsTable).whereIn('bookableId', ticketIds).select('bookingPk'));

/** Everyone who holds or has requested a ticket, by name. */
export function attendeeCsv(db: TenantDb, catalogue: Catalogue, eventId: string): Readable {
  const ticketIds = ticketIdsOf(catalogue, eventId);
  const seatsOf = ({ items }: BookingRecord): string =>
    String(sum(items.filter(({ bookableId }) => ticketIds.includes(bookableId)).map(({ amount }) => amount)));
  return csvOf(
    [...bookingColumns, { header: 'Plätze', cell: seatsOf }],
    batchesOf({
      rows: bookingsOf(db, ticketIds).whereIn('state', occupyingStates),
      orderBy: ['name', 'pk'],
      present: (rows: BookingRow[]) => bookingsOfRows(db, rows),
    }),
  );
}

/** Gives the bookings of an event's tickets its new time. They keep their prices, and their bookers are told. */
export async function moveAttendees(context: StaffContext, current: Catalogue, eventId: string): Promise<void> {
  const ids = await bookingsOf(context.db, ticketIdsOf(current, eventId)).orderBy('pk').pluck('id');
  for (const batch of chunks(ids, BOOKINGS_AT_ONCE)) {
    const { catalogue, bookings } = await lockBookings(context.db, batch);
    const changes = bookings.flatMap((before) => {
      const period = periodOfTickets(
        before.items.flatMap(({ bookableId }) => catalogue.bookables.get(bookableId) ?? []),
      );
      if (!period) return [];
      const isQuiet = period.timeEnd <= Date.now();
      return { before, after: { ...before, ...period }, note: 'Die Veranstaltung wurde verlegt.', isQuiet };
    });
    await storeChanges(context, catalogue, changes);
  }
}
