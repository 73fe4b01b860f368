/** One invoice for a series, or for all of a customer's bookings in a period. */

import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { bookingsTable, type BookingRow } from '#backend/booking/records/tables.ts';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { CollectiveInvoice, CollectiveRun } from '#common/api/accounting/documents.ts';
import { defined } from '#common/defined.ts';
import { missingAddressFields } from '#common/domain/invoice-address.ts';
import { formatCents, toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { compareTexts } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { explainMissingAddress, lacksAddress } from './held.ts';
import { issueDocuments } from './issue.ts';
import { bookingIdsOf, grossOf, type Draft } from './letter.ts';
import { queueDocumentMails } from './mails.ts';
import { boundsOf } from './queries.ts';
import {
  addressCollectiveInvoice,
  billedColumns,
  customersOf,
  identifyRecipient,
  type Addressing,
  type Billed,
  type Customers,
} from './recipients.ts';
import { invoiceDraftOf } from './settle.ts';
import { linesTable } from './tables.ts';

/** `billingOf` in SQL. */
const BILLING = `COALESCE(bookings.billing,
  IF(customers.billing = 'onRelease' AND recurringBookingId IS NOT NULL, 'collective', customers.billing))`;

const IS_INVOICED = `(${BILLING} <> 'none' AND NOT (paymentProvider <=> 'onSite'))`;

/** A booking without an invoice gets it from a run: it is billed collectively, or its own invoice was held back. */
export const AWAITS_RUN = `(${IS_INVOICED} AND (${BILLING} = 'collective'
  OR EXISTS (SELECT 1 FROM held_invoices WHERE held_invoices.bookingPk = bookings.pk)))`;

function unbilledBookings(db: TenantDb, run: CollectiveRun): Query<BookingRow> {
  const { recurringBookingId, includesSingleBilled } = run;
  const rows = db
    .from(bookingsTable)
    .join('customers', 'customers.pk', 'bookings.customerPk')
    .where('balanceCents', '>', 0)
    .whereRaw('COALESCE(timeBegin, bookings.timeCreated) BETWEEN ? AND ?', boundsOf(run))
    .whereRaw(recurringBookingId || includesSingleBilled ? IS_INVOICED : AWAITS_RUN)
    .whereNotExists(db.from(linesTable).where({ standsAs: 'invoice' }).whereRaw('bookingPk = bookings.pk'));
  if (recurringBookingId) rows.where({ recurringBookingId });
  return rows as Query<BookingRow>;
}

export const earliestFirst = (bookings: readonly BookingRecord[]): BookingRecord[] =>
  bookings.toSorted((a, b) => (a.timeBegin ?? a.timeCreated) - (b.timeBegin ?? b.timeCreated));

/** What one recipient owes. */
interface Debt extends Addressing {
  customerPk: number;
  bookingCount: number;
  cents: Cents;
}

type Subtotal = Billed & Pick<Debt, 'bookingCount' | 'cents'> & { pk: number };

/** The database adds up the bookings that agree in all that decides their recipient, byte for byte. */
async function listDebts(db: TenantDb, run: CollectiveRun): Promise<Debt[]> {
  const columns = billedColumns.map((column) => `bookings.${column}`);
  const rows = unbilledBookings(db, run)
    .groupByRaw(`SHA2(CONCAT_WS('|', ${columns.map((column) => `QUOTE(${column})`).join()}), 256)`)
    .select(billedColumns.map((column) => db.knex.raw('MIN(??) AS ??', [`bookings.${column}`, column])))
    .select(db.knex.raw('MAX(bookings.pk) AS pk, COUNT(*) AS bookingCount, CAST(SUM(priceCents) AS SIGNED) AS cents'));
  if (run.customerIds) rows.whereIn('customerPk', run.customerIds.map(customerPkOf));
  const subtotals = (await rows) as unknown as Subtotal[];
  const customers = await customersOf(db, subtotals);
  return groupByRecipient(customers, subtotals)
    .map((group) => ({
      ...addressCollectiveInvoice(customers, group),
      customerPk: defined(group[0]).customerPk,
      bookingCount: sum(group.map(({ bookingCount }) => bookingCount)),
      cents: sum(group.map(({ cents }) => cents)),
    }))
    .toSorted(
      (a, b) => compareTexts(bookerNameOf(a.recipient), bookerNameOf(b.recipient)) || a.customerPk - b.customerPk,
    );
}

const groupByRecipient = <One extends Billed>(customers: Customers, all: readonly One[]): One[][] => [
  ...groupBy(all, (one) => identifyRecipient(customers, one)).values(),
];

const presentDebt = (debt: Omit<Debt, 'customerPk'>, number: string | null): CollectiveInvoice => ({
  customerId: debt.recipient.customerId,
  name: bookerNameOf(debt.recipient),
  mail: debt.recipient.mail,
  hasAddress: missingAddressFields(debt.recipient).length === 0,
  obstacle: explainMissingAddress(debt, debt.cents),
  bookingCount: debt.bookingCount,
  totalEur: toEuros(debt.cents),
  number,
});

export const previewCollectiveRun = async ({ db }: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> =>
  (await listDebts(db, run)).map((debt) => presentDebt(debt, null));

function assertAsPreviewed(seen: Cents, now: Cents, what: string): void {
  if (seen === now) return;
  throw new Problem('entity.stale', {
    detail: `${what} beträgt jetzt ${formatCents(now)} statt ${formatCents(seen)}. Bitte prüfen Sie die Vorschau noch einmal.`,
  });
}

const billCustomer = (outer: TenantContext, run: CollectiveRun, debts: readonly Debt[]): Promise<CollectiveInvoice[]> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { customerPk, recipient } = defined(debts[0]);
    const unbilledIds = (): Promise<string[]> =>
      unbilledBookings(db, run).where({ customerPk }).pluck<string[]>('bookings.id');
    const { catalogue, bookings: locked } = await lockBookings(db, await unbilledIds());
    // Another run may have billed them while this one waited for the locks.
    const stillUnbilled = new Set(await unbilledIds());
    const bookings = earliestFirst(locked.filter(({ id }) => stillUnbilled.has(id)));
    if (bookings.length === 0) return [];
    if (run.expectedTotalEur !== undefined) {
      const seen = sum(debts.map(({ cents }) => cents));
      assertAsPreviewed(seen, sum(bookings.map(priceCentsOf)), `Die Rechnung an ${bookerNameOf(recipient)}`);
    }

    const customers = await customersOf(db, bookings);
    const drafts = groupByRecipient(customers, bookings).map((group) =>
      invoiceDraftOf({ accounts: catalogue.bookables, customers }, group, true),
    );
    const issued = await issueDocuments(
      context,
      bookings,
      drafts.filter((draft) => !lacksAddress(draft)),
    );
    await queueDocumentMails(db, issued);
    const present = (draft: Draft, number: string | null): CollectiveInvoice => {
      const { lines, isToCustomer = false } = draft;
      const totals = { bookingCount: bookingIdsOf(lines).length, cents: grossOf(lines) };
      return presentDebt({ recipient: draft.recipient, isToCustomer, ...totals }, number);
    };
    return [
      ...issued.map(({ letter }) => present(letter, letter.number)),
      ...drafts.filter(lacksAddress).map((draft) => present(draft, null)),
    ];
  });

/** Each customer has a transaction of their own, so a long run never holds up checkouts. A broken-off run is run again. */
export async function runCollectiveBilling(context: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> {
  await assertNotPaused(context.db);
  const debts = await listDebts(context.db, run);
  if (run.expectedTotalEur !== undefined)
    assertAsPreviewed(toCents(run.expectedTotalEur), sum(debts.map(({ cents }) => cents)), 'Die Summe');
  const invoices: CollectiveInvoice[] = [];
  for (const ofCustomer of groupBy(debts, ({ customerPk }) => customerPk).values())
    invoices.push(...(await billCustomer(context, run, ofCustomer)));
  return invoices;
}
