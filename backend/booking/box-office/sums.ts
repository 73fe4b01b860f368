/** What a till holds. Its money is read from the ledger, so it follows a payment that is reversed there. */

import { group as groupBy } from 'd3-array';
import { partition, pick, sumBy } from 'es-toolkit';
import { readPools } from '#backend/accounting/documents/cash-references.ts';
import { documentsTable } from '#backend/accounting/documents/tables.ts';
import { accountColumns } from '#backend/accounting/ledger/ledger.ts';
import { allocationsTable, paymentsTable } from '#backend/accounting/ledger/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { TillSale, TillSums } from '#common/api/booking/box-office.ts';
import { defined } from '#common/defined.ts';
import { occupies, type BookingState } from '#common/domain/booking-state.ts';
import type { TillMethod } from '#common/domain/box-office.ts';
import { formatItem } from '#common/domain/format.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { salesTable, type SaleLine, type SaleRow } from './tables.ts';

export interface SaleRecord extends TillSale, Pick<SaleRow, 'pk' | 'tillPk' | 'bookingPk' | 'paymentPk'> {
  items: SaleLine[];
  /** Its payment, and what has reversed that. */
  entries: { pk: number; cents: Cents }[];
}

export const describeLines = (lines: readonly SaleLine[]): string =>
  lines.map(({ amount, title }) => formatItem(amount, title)).join(', ');

/** The latest first. */
export async function findSales(db: TenantDb, where: { tillPk: number } | { pk: number }): Promise<SaleRecord[]> {
  const rows = await db
    .from(salesTable)
    .join('bookings', 'bookings.pk', 'bookingPk')
    .where('pk' in where ? { 'till_sales.pk': where.pk } : where)
    .orderBy('till_sales.pk', 'desc')
    .select<(SaleRow & { bookingId: string; state: BookingState })[]>(
      'till_sales.*',
      'bookings.id AS bookingId',
      'state',
    );
  const pks = rows.flatMap(({ paymentPk }) => paymentPk ?? []);
  const payments = [
    ...(await db.from(paymentsTable).whereIn('pk', pks).select('pk', 'cents', 'reversesPk')),
    ...(await db.from(paymentsTable).whereIn('reversesPk', pks).select('pk', 'cents', 'reversesPk')),
  ];
  const entriesByPayment = groupBy(payments, ({ pk, reversesPk }) => reversesPk ?? pk);
  const receipts = await db.from(documentsTable).whereIn('paymentPk', pks).select('paymentPk', 'number');
  const receiptNumbers = new Map(receipts.map(({ paymentPk, number }) => [paymentPk, number]));
  return rows.map((row) => {
    const [items, entries] = [fromJson(row.items), entriesByPayment.get(row.paymentPk ?? 0) ?? []];
    const cents = entries[0]?.cents ?? 0;
    return {
      ...pick(row, ['pk', 'id', 'tillPk', 'bookingPk', 'bookingId', 'paymentPk', 'time', 'method']),
      items,
      entries,
      text: cents < 0 ? 'Erstattung' : describeLines(items),
      totalEur: toEuros(cents),
      receiptNumber: receiptNumbers.get(row.paymentPk) ?? null,
      isReservation: Boolean(row.isReservation),
      isRefund: cents < 0,
      isTakenBack: Boolean(row.isTakenBack) || (entries.length > 1 && sumBy(entries, (entry) => entry.cents) === 0),
      isCancelled: !occupies(row.state),
    };
  });
}

function sumByMethod(parts: readonly { method: TillMethod; cents: Cents }[]): Pick<TillSums, 'cashEur' | 'cardEur'> {
  const add = (wanted: TillMethod): number =>
    toEuros(sumBy(parts, ({ method, cents }) => (method === wanted ? cents : 0)));
  return { cashEur: add('CASH'), cardEur: add('CARD') };
}

const listEntries = ({ entries, method }: SaleRecord): { pk: number; method: TillMethod; cents: Cents }[] =>
  entries.map((entry) => ({ ...entry, method }));

/** These are the lines of the receipts, and so the figures of the export by budget account. */
async function sumAccounts(db: TenantDb, sales: readonly SaleRecord[]): Promise<TillSums['accounts']> {
  const entries = new Map(sales.flatMap(listEntries).map((entry) => [entry.pk, entry]));
  const rows = await db
    .from(allocationsTable)
    .whereIn('sharePk', [...entries.keys()])
    .orderBy([...accountColumns])
    .select('sharePk', 'cents', ...accountColumns);
  const shares = rows.map((row) => {
    const { method, cents } = defined(entries.get(defined(row.sharePk)));
    return { account: pick(row, accountColumns), method, cents: Math.sign(cents) * row.cents };
  });
  return [...groupBy(shares, ({ account }) => JSON.stringify(account)).values()]
    .map((alike) => ({ ...defined(alike[0]).account, ...sumByMethod(alike) }))
    .filter(({ cashEur, cardEur }) => cashEur !== 0 || cardEur !== 0);
}

/** The treasury gets the lower price as a correction under the Kassenzeichen of the sale, which may be another till's. */
async function listRefunds(db: TenantDb, refunds: readonly SaleRecord[]): Promise<TillSums['refunds']> {
  if (refunds.length === 0) return [];
  const pools = await readPools(
    db,
    refunds.map(({ bookingId }) => bookingId),
  );
  const references = new Map([...pools.values()].map(({ sourceKey, cashReference }) => [sourceKey, cashReference]));
  return refunds.map((refund) => ({
    bookingId: refund.bookingId,
    cashReference: references.get(refund.bookingId) ?? null,
    ...sumByMethod(listEntries(refund)),
  }));
}

export async function sumUpSales(db: TenantDb, sales: readonly SaleRecord[]): Promise<TillSums> {
  const [takenBack, standing] = partition(sales.toReversed(), ({ isTakenBack }) => isTakenBack);
  const [refunds, paid] = partition(standing, ({ isRefund }) => isRefund);
  const [reservations, sold] = partition(paid, ({ isReservation }) => isReservation);
  const lines = sold.flatMap(({ items, method }) => items.map((line) => ({ ...line, method })));
  return {
    ...sumByMethod(sales.flatMap(listEntries)),
    tickets: [...groupBy(lines, ({ title }) => title)].map(([title, alike]) => ({
      title,
      amount: sumBy(alike, ({ amount }) => amount),
      ...sumByMethod(alike),
    })),
    reservations: reservations.map((sale) => ({ bookingId: sale.bookingId, ...sumByMethod(listEntries(sale)) })),
    refunds: await listRefunds(db, refunds),
    accounts: await sumAccounts(db, sales),
    takenBack: takenBack.map((sale) => pick(sale, ['bookingId', 'time', 'method', 'text', 'totalEur'])),
  };
}
