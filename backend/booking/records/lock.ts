import { uniq } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { normalizeBookingNumber } from './number.ts';
import type { BookingRecord } from './record.ts';
import { bookingsOfRows } from './rows.ts';
import { bookingItemsTable, bookingsTable } from './tables.ts';

export const bookableIdsOf = (bookings: readonly BookingRecord[]): string[] =>
  bookings.flatMap(({ items }) => items.map(({ bookableId }) => bookableId));

interface LockedBookings {
  catalogue: Catalogue;
  bookings: BookingRecord[];
}

async function lockRows(db: TenantDb, pks: readonly number[]): Promise<BookingRecord[]> {
  const rows = db.from(bookingsTable).whereIn('pk', pks);
  await rows.clone().orderBy('pk').increment('lockCount');
  return bookingsOfRows(db, await rows.orderBy('pk'));
}

/**
 * Locks stored bookings for a change: first their bookables and any that they are to get, then the bookings.
 * Answers them as they are under the lock; unknown numbers are left out.
 */
export async function lockBookings(
  db: TenantDb,
  ids: readonly string[],
  furtherBookableIds: readonly string[] = [],
): Promise<LockedBookings> {
  const seen = await db
    .from(bookingsTable)
    .leftJoin(bookingItemsTable.name, 'bookingPk', 'bookings.pk')
    .whereIn('bookings.id', ids.map(normalizeBookingNumber))
    .select<{ pk: number; bookableId: string | null }[]>('bookings.pk', 'bookableId');
  const bookableIds = new Set([...seen.flatMap(({ bookableId }) => bookableId ?? []), ...furtherBookableIds]);
  const catalogue = await lockBookables(db, [...bookableIds]);
  const bookings = await lockRows(db, uniq(seen.map(({ pk }) => pk)));
  if (bookableIdsOf(bookings).some((id) => !bookableIds.has(id))) throw new RetryTransaction();
  return { catalogue, bookings };
}

/** Enough for listing a document on them. Others go on booking their offers meanwhile. */
export async function lockWithoutOffers(db: TenantDb, ids: readonly string[]): Promise<LockedBookings> {
  const pks = await db.from(bookingsTable).whereIn('id', ids.map(normalizeBookingNumber)).pluck('pk');
  return { bookings: await lockRows(db, pks), catalogue: await catalogueOf(db) };
}
