import {
  onlinePaymentsTable,
  onlineSharesTable,
  type OnlinePaymentRow,
} from '#backend/accounting/online-payments/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable } from '../records/tables.ts';

/** A payment with the part of it that belongs to one booking. */
export type PaymentShare = OnlinePaymentRow & { shareCents: Cents };

const pksOf = (bookings: readonly BookingRecord[]): number[] => bookings.map(({ pk }) => pk);

/** What is paid in one go: a booking, or all dates of its series that are the same customer's. */
export async function paidTogetherWith(db: TenantDb, booking: BookingRecord): Promise<BookingRecord[]> {
  const { recurringBookingId, customerPk } = booking;
  if (!recurringBookingId) return [booking];
  return bookingsOfRows(db, await db.from(bookingsTable).where({ recurringBookingId, customerPk }).orderBy('pk'));
}

export const findPayment = (db: TenantDb, id: string): Promise<OnlinePaymentRow | undefined> =>
  db.from(onlinePaymentsTable).where({ id, refundOfPk: null }).first();

/** The tries to pay any of these bookings, newest first. */
export const triesOf = (db: TenantDb, bookings: readonly BookingRecord[]): Promise<OnlinePaymentRow[]> =>
  db
    .from(onlinePaymentsTable)
    .whereIn('pk', db.from(onlineSharesTable).whereIn('bookingPk', pksOf(bookings)).select('onlinePaymentPk'))
    .where({ refundOfPk: null })
    .orderBy('pk', 'desc');

/** A booking's payments and refunds, oldest first. */
export const sharesOfBooking = (db: TenantDb, { pk }: BookingRecord): Promise<PaymentShare[]> =>
  db
    .from(onlinePaymentsTable)
    .join('online_payment_shares as shares', 'shares.onlinePaymentPk', 'online_payments.pk')
    .where('shares.bookingPk', pk)
    .orderBy('online_payments.pk')
    .select('online_payments.*', 'shares.cents as shareCents');

/** What a payment is for, by booking number. */
export async function sharesOfPayment(db: TenantDb, { pk }: OnlinePaymentRow): Promise<Map<string, Cents>> {
  const rows: { id: string; cents: Cents }[] = await db
    .from(onlineSharesTable)
    .join('bookings', 'bookings.pk', 'online_payment_shares.bookingPk')
    .where({ onlinePaymentPk: pk })
    .select('bookings.id', 'online_payment_shares.cents');
  return new Map(rows.map(({ id, cents }) => [id, cents]));
}

/** Money that comes for a deleted booking would have nowhere to go. */
export async function assertNoPaymentUnderWay(db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> {
  const tries = await triesOf(db, bookings);
  if (tries.some(({ state }) => state === 'uncertain')) {
    throw new Problem('booking.notDeletable', {
      detail:
        'Eine Online-Zahlung wurde mit falschem Betrag gemeldet. Bitte prüfen Sie sie und markieren Sie sie als geklärt.',
    });
  }
  if (tries.some(({ checkAt }) => checkAt !== null)) {
    throw new Problem('booking.notDeletable', {
      detail:
        'Eine begonnene Online-Zahlung kann noch eingehen. Die Buchung kann storniert, aber noch nicht gelöscht werden.',
    });
  }
}
