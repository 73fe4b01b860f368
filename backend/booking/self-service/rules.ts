import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import type { BookingRecord } from '../records/record.ts';
import { rejected } from '../records/transitions.ts';

/** The start, or the earliest deadline of the booked offers. What has no time has none. */
export function cancellationDeadlineOf({ bookables }: Catalogue, { timeBegin, items }: BookingRecord): number | null {
  const hours = items.map(
    ({ bookableId, snapshot }) =>
      snapshot.cancellationDeadlineHours ?? bookables.get(bookableId)?.cancellationDeadlineHours ?? 0,
  );
  return timeBegin === null ? null : timeBegin - Math.max(...hours) * HOUR_MS;
}

export const isCancellableByBooker = (catalogue: Catalogue, booking: BookingRecord): boolean =>
  occupies(booking.state) && Date.now() < (cancellationDeadlineOf(catalogue, booking) ?? Infinity);

/** The booking once its booker has cancelled it. Throws where they cannot. */
export function cancelledByBooker(catalogue: Catalogue, booking: BookingRecord, reason?: string): BookingRecord {
  const cancelled = rejected(booking, 'customer', reason);
  if (isCancellableByBooker(catalogue, booking)) return cancelled;
  const deadline = formatDateTime(cancellationDeadlineOf(catalogue, booking) ?? 0);
  throw new Problem('booking.deadlinePassed', {
    detail: `Die Stornofrist endete am ${deadline} Uhr. Bitte wenden Sie sich an den Anbieter.`,
  });
}

/** A booking has one field for the name, written in any order, so any of its words will do. */
export function hasLastName({ name, company }: Pick<BookingRecord, 'name' | 'company'>, lastName: string): boolean {
  const [typed, known] = [foldedWordsOf(lastName), foldedWordsOf(name || company)];
  return typed.length > 0 && typed.every((word) => known.includes(word));
}
