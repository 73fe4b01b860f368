/** The ledger as staff read and export it. */

import type { Readable } from 'node:stream';
import { group as groupBy } from 'd3-array';
import { pick, sum } from 'es-toolkit';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { csvOf, type Column } from '#backend/platform/http/csv.ts';
import { batchesOf, type ListSource } from '#backend/platform/http/paging.ts';
import type { DayRange } from '#common/api/accounting/documents.ts';
import type { Payment } from '#common/api/accounting/open-items.ts';
import { formatDate } from '#common/domain/format.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { boundsOf } from '../documents/queries.ts';
import { paymentSharesTable, paymentsTable, type PaymentRow, type PaymentShareRow } from '../ledger/tables.ts';

type Share = PaymentShareRow & Pick<BookingRecord, 'id' | 'name' | 'company'>;

async function presentPayments(
  db: TenantDb,
  payments: PaymentRow[],
  only: { bookingPk?: number } = {},
): Promise<Payment[]> {
  const rows = (await db
    .from(paymentSharesTable)
    .join('bookings', 'bookings.pk', 'bookingPk')
    .whereIn(
      'paymentPk',
      payments.map(({ pk }) => pk),
    )
    .where(only)
    .orderBy('bookingPk')
    .select('payment_shares.*', 'id', 'name', 'company')) as Share[];
  const sharesOf = groupBy(rows, ({ paymentPk }) => paymentPk);
  const clerks = await mailsOfUsers(
    db,
    payments.map(({ recordedByPk }) => recordedByPk),
  );
  return payments.map((payment) => {
    const shares = sharesOf.get(payment.pk) ?? [];
    return {
      ...pick(payment, ['id', 'timePaid', 'timeRecorded', 'method', 'reference']),
      amountEur: toEuros(sum(shares.map(({ cents }) => cents))),
      name: shares[0] ? bookerNameOf(shares[0]) : '',
      recordedBy: clerks.get(payment.recordedByPk) ?? null,
      shares: shares.map(({ id, cents }) => ({ bookingId: id, amountEur: toEuros(cents) })),
    };
  });
}

export async function paymentsOfBooking(db: TenantDb, { pk: bookingPk }: BookingRecord): Promise<Payment[]> {
  const ofBooking: Query<PaymentShareRow> = db.from(paymentSharesTable).where({ bookingPk });
  const payments = await db.from(paymentsTable).whereIn('pk', ofBooking.select('paymentPk')).orderBy('pk');
  return presentPayments(db, payments, { bookingPk });
}

/** By the day of recording, which is the date of their receipts: a period that is closed never changes. */
export const paymentsIn = (db: TenantDb, range: DayRange): ListSource<PaymentRow, Payment> => ({
  rows: db.from(paymentsTable).whereBetween('timeRecorded', boundsOf(range)),
  orderBy: ['timeRecorded', 'pk'],
  present: (payments) => presentPayments(db, payments),
});

const columns: Column<Payment>[] = [
  { header: 'Erfasst am', cell: ({ timeRecorded }) => ({ instant: timeRecorded }) },
  { header: 'Gezahlt am', cell: ({ timePaid }) => formatDate(timePaid) },
  { header: 'Name', cell: ({ name }) => name },
  { header: 'Zahlungsart', cell: ({ method }) => paymentMethodLabels[method] },
  { header: 'Vermerk', cell: ({ reference }) => reference },
  { header: 'Buchungsnummern', cell: ({ shares }) => shares.map(({ bookingId }) => bookingId).join(', ') },
  { header: 'Erfasst von', cell: ({ recordedBy }) => recordedBy ?? '' },
  { header: 'Betrag', cell: ({ amountEur }) => ({ euros: amountEur }) },
];

export const paymentsCsv = (db: TenantDb, range: DayRange): Readable =>
  csvOf(columns, batchesOf(paymentsIn(db, range)));
