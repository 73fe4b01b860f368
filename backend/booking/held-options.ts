import type { TenantDb } from '#backend/platform/db/db.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { lettingsTable } from './letting-tables.ts';
import type { BookingRecord } from './records/record.ts';

export type WithOption<Booking> = Booking & { optionUntil?: LocalDate | null };

export type BookingWithOption = WithOption<BookingRecord>;

/** Gives the requests that are held as an option its last day, for showing them. */
export async function withOptions<Booking extends Pick<BookingRecord, 'pk' | 'state' | 'holdUntil'>>(
  db: TenantDb,
  bookings: readonly Booking[],
): Promise<readonly WithOption<Booking>[]> {
  const pks = bookings.filter(awaitsDecision).map(({ pk }) => pk);
  if (pks.length === 0) return bookings;
  const rows = await db.from(lettingsTable).whereIn('bookingPk', pks).select('bookingPk', 'optionUntil');
  const days = new Map(rows.map(({ bookingPk, optionUntil }) => [bookingPk, optionUntil]));
  return bookings.map((booking) =>
    days.has(booking.pk) ? { ...booking, optionUntil: days.get(booking.pk) } : booking,
  );
}
