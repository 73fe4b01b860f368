import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { notFound } from '#common/errors.ts';
import { normalizeBookingNumber } from './number.ts';
import type { BookingRecord } from './record.ts';
import { authorizeOnBooking } from './rights.ts';
import { bookingsOfRows } from './rows.ts';
import { bookingsTable } from './tables.ts';

/** The bookings with these numbers, oldest first. Unknown ones are left out. */
export async function findBookings(db: TenantDb, ids: readonly string[]): Promise<BookingRecord[]> {
  return bookingsOfRows(db, await db.from(bookingsTable).whereIn('id', ids.map(normalizeBookingNumber)).orderBy('pk'));
}

export function mustExist(booking: BookingRecord | undefined): BookingRecord {
  if (!booking) throw notFound('Diese Buchung existiert nicht.');
  return booking;
}

/** One booking, if the one who asks may read it. */
export async function getBooking(context: TenantContext, id: string): Promise<BookingRecord> {
  const booking = mustExist((await findBookings(context.db, [id]))[0]);
  authorizeOnBooking(context, 'read', booking);
  return booking;
}
