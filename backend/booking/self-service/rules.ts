import { sumBy } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate, formatDateTime, formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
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

/** Midnight can pass, or staff can change the price, between the page that showed the fee and its button. */
export function assertExpectedFee(cancelled: readonly BookingRecord[], expectedFeeEur: number | undefined): void {
  const cents = sumBy(cancelled, ({ cancellationFeeCents }) => cancellationFeeCents);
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
