/** The money that came in and went back, as staff list and export it. */

import type { Readable } from 'node:stream';
import { selectCustomersCalled } from '#backend/people/customers/queries.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { csvOf, type Column } from '#backend/platform/http/csv.ts';
import { batchesOf, type ListSource } from '#backend/platform/http/paging.ts';
import { DayRange } from '#common/api/accounting/documents.ts';
import { Payment, PaymentFilter } from '#common/api/accounting/ledger.ts';
import { formatDate } from '#common/domain/format.ts';
import { cashKinds } from '#common/domain/ledger.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { boundsOf } from '../documents/queries.ts';
import { paymentsTable, type PaymentRow } from '../ledger/tables.ts';
import { presentPayments } from './presenter.ts';

/** By the day of recording, which is the date of their receipts: a period that is closed never changes. */
export function listPayments(
  db: TenantDb,
  { kind, search = '', ...range }: PaymentFilter,
): ListSource<PaymentRow, Payment> {
  const rows = db
    .from(paymentsTable)
    .whereBetween('timeRecorded', boundsOf(range))
    .whereIn('kind', kind ? [kind] : cashKinds);
  for (const pattern of patternsOf(search)) {
    const isNamed = anyMatches(db.knex, ['payerName', 'reference'], pattern);
    rows.where((either) => void either.where(isNamed).orWhereIn('customerPk', selectCustomersCalled(db, pattern)));
  }
  return { rows, orderBy: ['timeRecorded', 'pk'], present: (payments) => presentPayments(db, payments) };
}

const columns: Column<Payment>[] = [
  { header: 'Erfasst am', cell: ({ timeRecorded }) => ({ instant: timeRecorded }) },
  { header: 'Gezahlt am', cell: ({ timePaid }) => formatDate(timePaid) },
  { header: 'Name', cell: ({ name }) => name },
  { header: 'Zahlungsart', cell: ({ method }) => paymentMethodLabels[method] },
  {
    header: 'Vermerk',
    cell: ({ reference, reversesId }) => (reversesId ? ['Rücknahme', reference].filter(Boolean).join(': ') : reference),
  },
  { header: 'Buchungsnummern', cell: ({ shares }) => shares.map(({ bookingId }) => bookingId).join(', ') },
  { header: 'Erfasst von', cell: ({ recordedBy }) => recordedBy ?? '' },
  { header: 'Betrag', cell: ({ amountEur }) => ({ euros: amountEur }) },
];

export const paymentsCsv = (db: TenantDb, range: DayRange): Readable =>
  csvOf(columns, batchesOf(listPayments(db, range)));
