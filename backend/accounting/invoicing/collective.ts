/** One invoice for a series, or for all of a customer's charges in a period. */

import { group as groupBy } from 'd3-array';
import { sumBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { customerPkOf, customersTable } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import { CollectiveInvoice, CollectiveRun } from '#common/api/accounting/documents.ts';
import { defined } from '#common/defined.ts';
import { missingAddressFields } from '#common/domain/invoice-address.ts';
import { formatCents, toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { compareTexts } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { draftInvoice } from '../documents/invoices.ts';
import { bookingIdsOf, grossOf, type Draft } from '../documents/letter.ts';
import { boundsOf } from '../documents/queries.ts';
import {
  addressCollectiveInvoice,
  billedColumns,
  explainMissingAddress,
  identifyRecipient,
  lacksAddress,
  type Addressing,
  type Billed,
} from '../documents/recipients.ts';
import { sumCents } from '../ledger/ledger.ts';
import { earliestFirst } from '../ledger/settling.ts';
import type { SourceRow } from '../ledger/tables.ts';
import { chargesWithSources } from '../open-items/members.ts';
import { changeLedger } from '../posting/change.ts';
import { withProgress } from './progress.ts';

/** Unpaid, and without an invoice only because nothing has asked for one. */
const MAY_BE_INVOICED = `(charges.openCents > 0 AND NOT (paymentProvider <=> 'onSite')
  AND COALESCE(charge_sources.billing, customers.billing) <> 'none')`;

function selectUnbilled(db: TenantDb, run: CollectiveRun): Knex.QueryBuilder {
  const { recurringBookingId, includesSingleBilled, customerIds } = run;
  const rows = chargesWithSources(db)
    .where({ 'charges.documentPk': null, dunnedPk: null, isStanding: 1 })
    .whereBetween('timeUsed', boundsOf(run));
  if (recurringBookingId || includesSingleBilled)
    rows
      .join('customers', 'customers.pk', 'charges.customerPk')
      .whereRaw(`(charges.billing <> 'none' OR ${MAY_BE_INVOICED})`);
  else rows.whereIn('charges.billing', ['invoice', 'collective']);
  if (recurringBookingId) rows.where({ groupKey: recurringBookingId });
  if (customerIds) rows.whereIn('charges.customerPk', customerIds.map(customerPkOf));
  return rows;
}

/** What one recipient is to be billed. */
interface Debt extends Addressing {
  customerPk: number;
  bookingCount: number;
  cents: Cents;
  /** The part of it that is no fee, and so calls for no postal address. */
  depositCents: Cents;
}

type Subtotal = Billed & Pick<Debt, 'bookingCount' | 'cents' | 'depositCents'> & Pick<SourceRow, 'bookingPk'>;

/** The database adds up the sources that agree in all that decides their recipient, byte for byte. */
async function listDebts(db: TenantDb, run: CollectiveRun): Promise<Debt[]> {
  const columns = billedColumns.map((column) => `charge_sources.${column}`);
  const subtotals = (await selectUnbilled(db, run)
    .groupByRaw(`SHA2(CONCAT_WS('|', ${columns.map((column) => `QUOTE(${column})`).join()}), 256)`)
    .select(billedColumns.map((column) => db.knex.raw('MIN(??) AS ??', [`charge_sources.${column}`, column])))
    .select(
      db.knex.raw(
        'MAX(bookingPk) AS bookingPk, COUNT(DISTINCT bookingPk) AS bookingCount, CAST(SUM(grossCents) AS SIGNED) AS cents',
      ),
      db.knex.raw("CAST(SUM(IF(charges.kind = 'deposit', grossCents, 0)) AS SIGNED) AS depositCents"),
    )) as Subtotal[];
  const rows = await db.from(customersTable).whereIn('pk', uniq(subtotals.map(({ customerPk }) => customerPk)));
  const customers = new Map(rows.map((row) => [row.pk, row]));
  return [...groupBy(subtotals, (subtotal) => identifyRecipient(customers, subtotal)).values()]
    .map((group) => ({
      ...addressCollectiveInvoice(customers, group),
      customerPk: defined(group[0]).customerPk,
      bookingCount: sumBy(group, ({ bookingCount }) => bookingCount),
      cents: sumCents(group),
      depositCents: sumBy(group, ({ depositCents }) => depositCents),
    }))
    .toSorted(
      (a, b) => compareTexts(bookerNameOf(a.recipient), bookerNameOf(b.recipient)) || a.customerPk - b.customerPk,
    );
}

const presentDebt = (debt: Omit<Debt, 'customerPk'>, number: string | null): CollectiveInvoice => ({
  customerId: debt.recipient.customerId,
  name: bookerNameOf(debt.recipient),
  mail: debt.recipient.mail,
  hasAddress: missingAddressFields(debt.recipient).length === 0,
  obstacle: explainMissingAddress(debt, debt.cents - debt.depositCents),
  bookingCount: debt.bookingCount,
  totalEur: toEuros(debt.cents),
  number,
});

const presentDraft = ({ recipient, lines, isToCustomer = false }: Draft, number: string | null): CollectiveInvoice =>
  presentDebt(
    {
      recipient,
      isToCustomer,
      bookingCount: bookingIdsOf(lines).length,
      cents: grossOf(lines),
      depositCents: grossOf(lines.filter(({ isDeposit }) => isDeposit)),
    },
    number,
  );

export const previewCollectiveRun = async ({ db }: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> =>
  (await listDebts(db, run)).map((debt) => presentDebt(debt, null));

function assertAsPreviewed(seen: Cents, now: Cents, what: string): void {
  if (seen === now) return;
  throw new Problem('entity.stale', {
    detail: `${what} beträgt jetzt ${formatCents(now)} statt ${formatCents(seen)}. Bitte prüfen Sie die Vorschau noch einmal.`,
  });
}

/** The debts of each customer. */
type Debtors = Map<number, Debt[]>;

/** The caller is in a transaction. */
async function billCustomers(
  context: TenantContext,
  run: CollectiveRun,
  debtors: Debtors,
): Promise<CollectiveInvoice[]> {
  const unbilled = (): Knex.QueryBuilder =>
    selectUnbilled(context.db, run).whereIn('charges.customerPk', [...debtors.keys()]);
  const sourcePks = uniq((await unbilled().pluck('sourcePk')) as number[]);
  const { result: drafts, issued } = await changeLedger(context, { sourcePks, sparesOffers: true }, async (change) => {
    const { ledger, sources } = change;
    // Another run may have billed them while this one waited for the locks.
    const pks = new Set((await unbilled().pluck('charges.pk')) as number[]);
    const claimsByCustomer = groupBy(
      earliestFirst(sources).flatMap((source) =>
        source.charges.filter(({ pk }) => pks.has(pk)).map((charge) => ({ source, charge })),
      ),
      ({ source }) => source.customerPk,
    );
    const all = [...debtors].flatMap(([customerPk, debts]) => {
      const claims = claimsByCustomer.get(customerPk) ?? [];
      if (claims.length > 0 && run.expectedTotalEur !== undefined)
        assertAsPreviewed(
          sumCents(debts),
          sumBy(claims, ({ charge }) => charge.grossCents),
          `Die Rechnung an ${bookerNameOf(defined(debts[0]).recipient)}`,
        );
      const groups = groupBy(claims, ({ source }) => identifyRecipient(ledger.customers, source));
      return [...groups.values()].map((group) => draftInvoice(ledger, group, true));
    });
    change.drafts = all.filter(({ draft }) => !lacksAddress(draft));
    return all.map(({ draft }) => draft);
  });
  // The requested invoices are issued first, and in their order.
  const letters = issued.map(({ letter }) => letter);
  return drafts.map((draft) => {
    const letter = lacksAddress(draft) ? null : defined(letters.shift());
    return presentDraft(letter ?? draft, letter?.number ?? null);
  });
}

/** A step ends by holding the invoices' counter, for which a checkout should not wait a tenth of a second. */
const BOOKINGS_PER_STEP = 200;

/** Customers share a transaction as long as they have few bookings together. None is ever split. */
function planSteps(debtors: Debtors): Debtors[] {
  const steps: Debtors[] = [];
  let room = 0;
  for (const [customerPk, debts] of debtors) {
    const size = sumBy(debts, ({ bookingCount }) => Math.max(1, bookingCount));
    if (size > room) {
      steps.push(new Map());
      room = BOOKINGS_PER_STEP;
    }
    steps.at(-1)?.set(customerPk, debts);
    room -= size;
  }
  return steps;
}

/** It commits step by step, so that a long run holds up no checkout. A broken-off run is run again. */
export async function runCollectiveBilling(outer: TenantContext, run: CollectiveRun): Promise<CollectiveInvoice[]> {
  await assertNotPaused(outer.db);
  const debts = await listDebts(outer.db, run);
  if (run.expectedTotalEur !== undefined)
    assertAsPreviewed(toCents(run.expectedTotalEur), sumCents(debts), 'Die Summe');
  if (run.expectedHeldBackEur !== undefined) {
    const heldBack = debts.filter((debt) => presentDebt(debt, null).obstacle !== null);
    assertAsPreviewed(toCents(run.expectedHeldBackEur), sumCents(heldBack), 'Die zurückgehaltene Summe');
  }
  const debtors = groupBy(debts, ({ customerPk }) => customerPk);
  return withProgress(outer.db, debtors.size, async (advance) => {
    const invoices: CollectiveInvoice[] = [];
    for (const step of planSteps(debtors)) {
      const issued = await inTransaction(outer, async (context) => {
        await advance(context.db, step.size);
        return billCustomers(context, run, step);
      });
      invoices.push(...issued);
    }
    return invoices;
  });
}
