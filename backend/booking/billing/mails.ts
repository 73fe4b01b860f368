import { sumBy } from 'es-toolkit';
import type { MailBlock } from '#backend/platform/mail/content.ts';
import { formatCents } from '#common/domain/money.ts';
import { priceCancellation } from '../records/price-lines.ts';
import { refundCentsOf, type BookingRecord } from '../records/record.ts';

/** Names the fee for a cancellation, and what the bookings' payer gets back. */
export function announceRefund(bookings: readonly BookingRecord[]): MailBlock[] {
  const fee = sumBy(bookings, ({ cancellationFeeCents }) => cancellationFeeCents);
  const cents = sumBy(bookings, refundCentsOf);
  return [
    ...(fee > 0 ? [{ text: `Für die Stornierung berechnen wir ${formatCents(fee)}.` }] : []),
    ...(cents > 0 ? [{ text: `Wir erstatten Ihnen ${formatCents(cents)}, die Sie bereits bezahlt haben.` }] : []),
  ];
}

/** For the mail that asks whether to cancel. */
export function warnOfCancellationFee(bookings: readonly BookingRecord[]): MailBlock[] {
  const released = bookings.filter(({ state }) => state === 'confirmed');
  const cents = sumBy(released, (booking) => priceCancellation(booking, Date.now()));
  return cents > 0 ? [{ text: `Wenn Sie heute stornieren, berechnen wir dafür ${formatCents(cents)}.` }] : [];
}
