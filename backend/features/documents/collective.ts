/** One invoice for a series, or for all of a customer's bookings in a period. */

import { inTransaction, type TenantContext } from '#backend/context.ts';
import type { Query, TenantDb } from '#backend/db/db.ts';
import type { CollectiveInvoice, CollectiveRun } from '#common/api/documents.ts';
import { defined, sum } from '#common/collections.ts';
import { formatCents, toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../bookings/lock.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { bookingsTable, type BookingRow } from '../bookings/tables.ts';
import { customerIdOf, customersTable, type CustomerRow } from '../customers/tables.ts';
import { assertNotPaused } from '../system/pause.ts';
import { issueDocuments } from './issue.ts';
import { grossOf } from './letter.ts';
import { queueDocumentMails } from './mails.ts';
import { boundsOf } from './queries.ts';
import { customersOf } from './recipients.ts';
import { invoiceDraftOf } from './settle.ts';
import { linesTable } from './tables.ts';

/** `billingOf` in SQL. */
export const BILLING = `COALESCE(bookings.billing,
  IF(customers.billing = 'onRelease' AND recurringBookingId IS NOT NULL, 'collective', customers.billing))`;

function unbilledBookings(db: TenantDb, run: CollectiveRun): Query<BookingRow> {
  const { recurringBookingId, includesSingleBilled } = run;
  const rows = db
    .from(bookingsTable)
    .join('customers', 'customers.pk', 'bookings.customerPk')
    .where('balanceCents', '>', 0)
    .whereRaw('COALESCE(timeBegin, bookings.timeCreated) BETWEEN ? AND ?', boundsOf(run))
    .whereRaw(recurringBookingId || includesSingleBilled ? `${BILLING} <> 'none'` : `${BILLING} = 'collective'`)
    .whereNotExists(db.from(linesTable).where({ standsAs: 'invoice' }).whereRaw('bookingPk = bookings.pk'));
  if (recurringBookingId) rows.where({ recurringBookingId });
  return rows as Query<BookingRow>;
}

export const earliestFirst = (bookings: readonly BookingRecord[]): BookingRecord[] =>
  bookings.toSorted((a, b) => (a.timeBegin ?? a.timeCreated) - (b.timeBegin ?? b.timeCreated));

interface Debtor extends CustomerRow {
  bookingCount: number;
  cents: Cents;
}

async function debtorsOf(db: TenantDb, run: CollectiveRun): Promise<Debtor[]> {
  const sums = unbilledBookings(db, run)
    .groupBy('customerPk')
    .select('customerPk', db.knex.raw('COUNT(*) AS bookingCount, CAST(SUM(priceCents) AS SIGNED) AS cents'));
  const debtors = (await db
    .from(customersTable)
    .join(sums.as('sums'), 'sums.customerPk', 'customers.pk')
    .orderByRaw("IF(company = '', name, company), pk")) as Debtor[];
  const wanted = run.customerIds && new Set(run.customerIds);
  return debtors.filter(({ pk }) => wanted?.has(customerIdOf(pk)) ?? true);
}

const presentDebtor = (debtor: Debtor, number: string | null): CollectiveInvoice => ({
  customerId: customerIdOf(debtor.pk),
  name: bookerNameOf(debtor),
  mail: debtor.mail,
  hasAddress: Boolean(debtor.street && debtor.location),
  bookingCount: debtor.bookingCount,
  totalEur: toEuros(debtor.cents),
  number,
});

export const previewCollectiveRun = async ({ db }: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> =>
  (await debtorsOf(db, run)).map((debtor) => presentDebtor(debtor, null));

function assertAsPreviewed(seen: Cents, now: Cents, what: string): void {
  if (seen === now) return;
  throw new Problem('entity.stale', {
    detail: `${what} beträgt jetzt ${formatCents(now)} statt ${formatCents(seen)}. Bitte prüfen Sie die Vorschau noch einmal.`,
  });
}

const billDebtor = (outer: TenantContext, run: CollectiveRun, debtor: Debtor): Promise<CollectiveInvoice[]> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const unbilledIds = (): Promise<string[]> =>
      unbilledBookings(db, run).where({ customerPk: debtor.pk }).pluck<string[]>('bookings.id');
    const { catalogue, bookings: locked } = await lockBookings(db, await unbilledIds());
    // Another run may have billed them while this one waited for the locks.
    const stillUnbilled = new Set(await unbilledIds());
    const bookings = earliestFirst(locked.filter(({ id }) => stillUnbilled.has(id)));
    if (bookings.length === 0) return [];

    const draft = invoiceDraftOf(
      { accounts: catalogue.bookables, customers: await customersOf(db, bookings) },
      bookings,
      true,
    );
    if (run.expectedTotalEur !== undefined)
      assertAsPreviewed(debtor.cents, grossOf(draft.lines), `Die Rechnung an ${bookerNameOf(debtor)}`);
    const issued = await issueDocuments(context, bookings, [draft]);
    await queueDocumentMails(db, issued);
    const billed = { ...debtor, bookingCount: bookings.length, cents: grossOf(draft.lines) };
    return [presentDebtor(billed, defined(issued[0]).letter.number)];
  });

/** Each customer has a transaction of their own, so a long run never holds up checkouts. A broken-off run is run again. */
export async function runCollectiveBilling(context: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> {
  await assertNotPaused(context.db);
  const debtors = await debtorsOf(context.db, run);
  if (run.expectedTotalEur !== undefined)
    assertAsPreviewed(toCents(run.expectedTotalEur), sum(debtors.map(({ cents }) => cents)), 'Die Summe');
  const invoices: CollectiveInvoice[] = [];
  for (const debtor of debtors) invoices.push(...(await billDebtor(context, run, debtor)));
  return invoices;
}
