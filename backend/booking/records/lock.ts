import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { normalizeBookingNumber } from './number.ts';
import { findBookings } from './queries.ts';
import type { BookingRecord } from './record.ts';
import { bookingItemsTable, bookingsTable } from './tables.ts';

const bookableIdsOf = (bookings: readonly BookingRecord[]): string[] =>
  bookings.flatMap(({ items }) => items.map(({ bookableId }) => bookableId));

/**
 * Locks stored bookings for a change: first their bookables and any that they are to get, then the bookings.
 * Answers them as they are under the lock; unknown numbers are left out.
 */
export async function lockBookings(
  db: TenantDb,
  ids: readonly string[],
  furtherBookableIds: readonly string[] = [],
): Promise<{ catalogue: Catalogue; bookings: BookingRecord[] }> {
  const seen = await db
    .from(bookingsTable)
    .leftJoin(bookingItemsTable.name, 'bookingPk', 'bookings.pk')
    .whereIn('bookings.id', ids.map(normalizeBookingNumber))
    .select<{ pk: number; id: string; bookableId: string | null }[]>('bookings.pk', 'bookings.id', 'bookableId');
  const bookableIds = new Set([...seen.flatMap(({ bookableId }) => bookableId ?? []), ...furtherBookableIds]);
  const catalogue = await lockBookables(db, [...bookableIds]);
  await db
    .from(bookingsTable)
    .whereIn(
      'pk',
      seen.map(({ pk }) => pk),
    )
    .orderBy('pk')
    .increment('lockCount');

  const bookings = await findBookings(
    db,
    seen.map(({ id }) => id),
  );
  if (bookableIdsOf(bookings).some((id) => !bookableIds.has(id))) throw new RetryTransaction();
  return { catalogue, bookings };
}
