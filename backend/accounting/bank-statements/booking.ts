/** Puts entries into the books. Each function runs under the bank lock. */

import { group as groupBy } from 'd3-array';
import { sumBy, uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { formatDate } from '#common/domain/format.ts';
import { sumCents, type Source } from '../ledger/ledger.ts';
import { addPayment, hold, payClaims, returnMoney } from '../ledger/paying.ts';
import { listClaims, listSpareCredit, sumClaims, type Claim } from '../ledger/settling.ts';
import type { ChargeRow, PaymentRow } from '../ledger/tables.ts';
import { findMembers } from '../open-items/members.ts';
import { changeLedger, type LedgerChange } from '../posting/change.ts';
import { executeOrders, saveOrders } from '../sepa/orders.ts';
import { findTimePaid, notePayments, reversePayments } from '../sepa/recording.ts';
import { ordersTable } from '../sepa/tables.ts';
import type { Action, Share } from './match.ts';
import type { OpenedEntry } from './queries.ts';
import { entriesTable, entryPaymentsTable } from './tables.ts';

export interface Decision<Type extends Action['type'] = Action['type']> {
  entry: OpenedEntry;
  action: Action & { type: Type };
  reason: string;
}

/** The keys of the payments of each entry that was booked. */
type Outcome = Map<OpenedEntry, number[]>;

const identifyItem = ({ customerPk, itemKey }: Source | ChargeRow): string => `${customerPk}:${itemKey}`;

/** Answers a function that books an entry's shares, as one payment for each customer, or nothing if an item has changed. */
function prepareShares(
  { viewer }: TenantContext,
  { ledger, sources }: LedgerChange,
): (entry: OpenedEntry, shares: readonly Share[], timePaid: number) => PaymentRow[] {
  const feesLast = listClaims(sources).toSorted(
    (a, b) => Number(a.charge.kind === 'dunning') - Number(b.charge.kind === 'dunning'),
  );
  const claims = groupBy(feesLast, ({ charge }) => identifyItem(charge));
  const credited = groupBy(sources, identifyItem);
  const listOwed = (itemId: string): Claim[] => claims.get(itemId) ?? [];
  const listCredit = (itemId: string): ReturnType<typeof listSpareCredit> =>
    (credited.get(itemId) ?? []).flatMap(listSpareCredit);
  const isAsSeen = ({ itemId, openCents }: Share): boolean =>
    itemId === null || openCents === sumClaims(listOwed(itemId)) - sumCents(listCredit(itemId));

  function allocate(payment: PaymentRow, { itemId, customerPk, cents }: Share): void {
    if (itemId === null) hold(ledger, payment, ledger.addSource(customerPk, 'advance'), cents);
    else if (cents < 0) returnMoney(ledger, payment, listCredit(itemId), -cents);
    else
      hold(
        ledger,
        payment,
        defined(listOwed(itemId).at(-1)).source,
        payClaims(ledger, payment, listOwed(itemId), cents),
      );
  }

  return (entry, shares, timePaid) => {
    if (!shares.every(isAsSeen)) return [];
    return [...groupBy(shares, ({ customerPk }) => customerPk)].map(([customerPk, own]) => {
      const payment = addPayment(
        ledger,
        entry.cents > 0 ? 'payment' : 'refund',
        sumBy(own, ({ cents }) => cents),
        {
          customerPk,
          payerName: entry.name || undefined,
          method: 'TRANSFER',
          timePaid,
          reference: `Kontoauszug vom ${formatDate(entry.date)}`,
          recordedByPk: viewer?.pk ?? null,
        },
      );
      for (const share of own) allocate(payment, share);
      return payment;
    });
  };
}

async function bookShares(context: TenantContext, decisions: readonly Decision<'pay'>[]): Promise<Outcome> {
  if (decisions.length === 0) return new Map();
  const { db } = context;
  const shares = decisions.flatMap(({ action }) => action.shares);
  const members = await findMembers(db, uniq(shares.flatMap(({ itemId }) => itemId ?? [])));
  const scope = {
    sourcePks: uniq(members.map(({ pk }) => pk)),
    customerPks: shares.filter(({ itemId }) => itemId === null).map(({ customerPk }) => customerPk),
  };
  const timeOf = await findTimePaid(db);
  const { result } = await changeLedger(context, scope, (change) => {
    const book = prepareShares(context, change);
    change.note = 'Laut Kontoauszug';
    return decisions.map(({ entry, action }) => ({ entry, payments: book(entry, action.shares, timeOf(entry.date)) }));
  });
  const booked = result.filter(({ payments }) => payments.length > 0);
  await notePayments(
    context,
    booked.flatMap(({ payments }) => payments),
  );
  return new Map(booked.map(({ entry, payments }) => [entry, payments.map(({ pk }) => pk)]));
}

async function bookOrders(context: TenantContext, decisions: readonly Decision<'execute'>[]): Promise<Outcome> {
  for (const [date, ofDay] of groupBy(decisions, ({ entry }) => entry.date)) {
    const orders = ofDay.flatMap(({ action }) => action.orders);
    for (const order of orders) order.isOnStatement = 1;
    await executeOrders(context, orders, date);
  }
  return new Map(
    decisions.map(({ entry, action }) => [entry, action.orders.flatMap(({ paymentPk }) => paymentPk ?? [])]),
  );
}

/** A debit that comes back before its run is booked never becomes a payment. */
async function bookReturns(context: TenantContext, decisions: readonly Decision<'return'>[]): Promise<Outcome> {
  if (decisions.length === 0) return new Map();
  const { db } = context;
  const pks = decisions.flatMap(({ action }) => action.paymentPk ?? []);
  const reversals = await reversePayments(context, pks, 'Von der Bank zurückgegeben');
  const orders = [
    ...decisions.flatMap(({ action }) => action.order ?? []),
    ...(await db.from(ordersTable).whereIn('paymentPk', pks)),
  ];
  await saveOrders(
    db,
    orders.map((order) => ({ ...order, state: 'returned' })),
  );
  const entryPks = await db.from(entryPaymentsTable).whereIn('paymentPk', pks).pluck('entryPk');
  await db.from(entriesTable).whereIn('pk', entryPks).update({ isFinal: 1 });
  const byPayment = groupBy(reversals, ({ reversesPk }) => reversesPk);
  return new Map(
    decisions.map(({ entry, action }) => [entry, (byPayment.get(action.paymentPk) ?? []).map(({ pk }) => pk)]),
  );
}

/** Answers those that were booked. One whose item a colleague has just changed is left as it is. */
export async function bookEntries(context: TenantContext, decisions: readonly Decision[]): Promise<Decision[]> {
  const { db } = context;
  const ofType = <Type extends Action['type']>(type: Type): Decision<Type>[] =>
    decisions.filter(({ action }) => action.type === type) as Decision<Type>[];
  const outcome = new Map([
    ...(await bookOrders(context, ofType('execute'))),
    ...(await bookShares(context, ofType('pay'))),
    ...(await bookReturns(context, ofType('return'))),
  ]);
  await db.insert(
    entryPaymentsTable,
    [...outcome].flatMap(([entry, pks]) => pks.map((paymentPk) => ({ entryPk: entry.pk, paymentPk }))),
  );
  const booked = decisions.filter(({ entry }) => outcome.has(entry));
  const rows = booked.map(({ entry, action, reason }) => ({
    pk: entry.pk,
    state: 'booked' as const,
    reason,
    isFinal: toFlag(action.type !== 'pay'),
  }));
  await db.overwriteColumns(entriesTable, rows, ['state', 'reason', 'isFinal']);
  return booked;
}
