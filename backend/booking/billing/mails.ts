import { sumBy } from 'es-toolkit';
import type { MailBlock } from '#backend/platform/mail/content.ts';
import { formatCents } from '#common/domain/money.ts';
import { refundCentsOf, type BookingRecord } from '../records/record.ts';

/** Names what the bookings' payer gets back. */
export function announceRefund(bookings: readonly BookingRecord[]): MailBlock[] {
  const cents = sumBy(bookings, refundCentsOf);
  return cents > 0 ? [{ text: `Wir erstatten Ihnen ${formatCents(cents)}, die Sie bereits bezahlt haben.` }] : [];
}
