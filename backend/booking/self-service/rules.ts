import { crc32 } from 'node:zlib';
import { sumBy } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { ShownCancellation } from '#common/api/booking/self-service.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate, formatDateTime, formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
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

/** Says which date it is that cannot be cancelled. */
export function cancelledDate(catalogue: Catalogue, date: BookingRecord, reason?: string): BookingRecord {
  try {
    return cancelledByBooker(catalogue, date, reason);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { code, detail } = error.document;
    throw new Problem(code, { detail: `Termin am ${formatDate(date.timeBegin ?? date.timeCreated)}: ${detail}` });
  }
}

/** Unlike the version, it stays when the office changes what a booker does not see. */
export function checksumOf(booking: BookingRecord): number {
  const items = booking.items.map(({ bookableId, amount }) => [bookableId, amount]);
  return crc32(JSON.stringify([booking.timeBegin, booking.timeEnd, items, priceCentsOf(booking)]));
}

/** Midnight can pass, or staff can move or reprice a booking, between the page that showed it and its button. */
export function assertAsShown(
  changes: readonly { before: BookingRecord; after: BookingRecord }[],
  { expectedFeeEur, expectedChecksum }: ShownCancellation,
): void {
  if (expectedChecksum !== undefined && expectedChecksum !== sumBy(changes, ({ before }) => checksumOf(before)))
    throw new Problem('entity.stale', {
      title: 'Die Buchung wurde inzwischen geändert',
      detail: 'Es wurde nichts storniert. Bitte prüfen Sie Zeit, Ort und Preis, und bestätigen Sie dann erneut.',
    });
  const cents = sumBy(changes, ({ after }) => after.cancellationFeeCents);
  if (expectedFeeEur === undefined || cents <= toCents(expectedFeeEur)) return;
  throw new Problem('cancellation.feeChanged', {
    detail: `Die Stornierung kostet jetzt ${formatCents(cents)} statt ${formatEuros(expectedFeeEur)}. Es wurde nichts storniert.`,
  });
}

/** A booking has one field for the name, written in any order, so any of its words will do. */
export function hasLastName({ name, company }: Pick<BookingRecord, 'name' | 'company'>, lastName: string): boolean {
  const [typed, known] = [foldedWordsOf(lastName), foldedWordsOf(name || company)];
  return typed.length > 0 && typed.every((word) => known.includes(word));
}
