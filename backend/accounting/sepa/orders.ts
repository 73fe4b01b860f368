/** What becomes of an order once the bank has it. Its state changes only under the bank lock. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { bankAccountsTable } from '../bank-accounts/tables.ts';
import { addPayment, hold, payClaims } from '../ledger/paying.ts';
import { earliestFirst, listClaims } from '../ledger/settling.ts';
import type { PaymentRow } from '../ledger/tables.ts';
import { changeLedger } from '../posting/change.ts';
import { findTimePaid, notePayments } from './recording.ts';
import { ordersTable, runsTable, type OrderRow } from './tables.ts';

/** A claim that was paid or cancelled while its debit was on its way leaves a credit. */
async function bookDebits(context: TenantContext, debits: readonly OrderRow[], date: LocalDate): Promise<void> {
  const timePaid = (await findTimePaid(context.db))(date);
  const sourcePks = uniq(debits.flatMap((order) => fromJson(order.sourcePks)));
  const { result: payments } = await changeLedger(context, { sourcePks }, (change) => {
    const { ledger } = change;
    const sourcesByPk = new Map(change.sources.map((source) => [source.pk, source]));
    change.note = 'Lastschrift eingezogen';
    return debits.map((order): PaymentRow => {
      const sources = earliestFirst(fromJson(order.sourcePks).map((pk) => defined(sourcesByPk.get(pk))));
      const last = defined(sources.at(-1));
      const payment = addPayment(ledger, 'payment', order.cents, {
        customerPk: last.customerPk,
        method: 'DEBIT_CARD',
        timePaid,
        reference: `SEPA-Lastschrift ${order.id}`,
        recordedByPk: context.viewer?.pk ?? null,
      });
      const billed = listClaims(sources).filter(({ charge }) => charge.documentPk === order.documentPk);
      const rest = payClaims(ledger, payment, billed, order.cents);
      hold(ledger, payment, last, payClaims(ledger, payment, listClaims(sources), rest));
      return payment;
    });
  });
  for (const [index, order] of debits.entries()) order.paymentPk = defined(payments[index]).pk;
  await notePayments(context, payments);
}

async function noteMandatesUsed(db: TenantDb, debits: readonly OrderRow[], date: LocalDate): Promise<void> {
  const mandates = debits.map(({ mandate }) => fromJson(defined(mandate)));
  for (const [isAmended, alike] of groupBy(mandates, (mandate) => mandate.isAmended))
    await db
      .from(bankAccountsTable)
      .whereIn(
        'mandateReference',
        alike.map(({ reference }) => reference),
      )
      .update({ lastDebitDate: date, ...(isAmended && { isAmended: 0 }) });
}

/** A run is executed once the bank has dealt with each of its orders. */
export async function saveOrders(db: TenantDb, orders: readonly OrderRow[]): Promise<void> {
  if (orders.length === 0) return;
  await db.overwriteColumns(ordersTable, orders, ['state', 'paymentPk', 'isOnStatement']);
  await db
    .from(runsTable)
    .whereIn('pk', uniq(orders.map(({ runPk }) => runPk)))
    .where({ state: 'open' })
    .whereNotExists(db.from(ordersTable).whereRaw('runPk = sepa_runs.pk').where('sepa_orders.state', 'sent'))
    .update({ state: 'executed' });
}

/** Books the debits that are still on their way, and saves all the orders. A refund was booked when its run was made. */
export async function executeOrders(
  context: TenantContext,
  orders: readonly OrderRow[],
  date: LocalDate,
): Promise<void> {
  const sent = orders.filter(({ state }) => state === 'sent');
  const debits = sent.filter(({ cents }) => cents > 0);
  if (debits.length > 0) await bookDebits(context, debits, date);
  await noteMandatesUsed(context.db, debits, date);
  for (const order of sent) order.state = 'executed';
  await saveOrders(context.db, orders);
}

export async function mergeOrders(db: TenantDb, duplicatePk: number, keptPk: number): Promise<void> {
  await db.from(ordersTable).where({ customerPk: duplicatePk }).update({ customerPk: keptPk });
}

export const hasOrderOnItsWay = async (db: TenantDb, customerPk: number): Promise<boolean> =>
  (await db.from(ordersTable).where({ customerPk, state: 'sent' }).first('pk')) !== undefined;
