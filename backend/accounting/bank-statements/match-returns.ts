/** Money that the bank takes or gives back, and the payment that this undoes. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { allocationsTable, chargesTable, type PaymentRow } from '../ledger/tables.ts';
import { findStandingPayments } from '../sepa/recording.ts';
import type { OrderRow } from '../sepa/tables.ts';
import { listLabels } from './match-claims.ts';
import { noMatch, type Match, type Matchable } from './match.ts';
import type { Reference } from './references.ts';
import { entriesTable } from './tables.ts';

/** The most that two banks together charge for a returned debit. */
const MOST_FEE_CENTS = 1500;

/** Whether the entry may be the return of a payment of this amount. */
export function mayReturn({ cents, originalCents }: Matchable, paidCents: Cents): boolean {
  if (Math.sign(cents) === Math.sign(paidCents)) return false;
  const feeCents = -cents - paidCents;
  if (originalCents === Math.abs(paidCents) || feeCents === 0) return true;
  return (originalCents ?? Math.abs(cents)) === Math.abs(cents) && feeCents > 0 && feeCents <= MOST_FEE_CENTS;
}

export function describeReturn(entry: Matchable, paidCents: Cents, label: string): string {
  const feeCents = -entry.cents - paidCents;
  const outcome =
    paidCents > 0
      ? `Rücklastschrift zu ${label}: ${formatCents(paidCents)} sind wieder offen.`
      : `Rücküberweisung zu ${label}: ${formatCents(-paidCents)} sind wieder zu erstatten.`;
  return feeCents > 0 ? `${outcome} Die Banken haben ${formatCents(feeCents)} berechnet.` : outcome;
}

export function matchReturnedOrder(entry: Matchable, order: OrderRow, isTaken: boolean): Match {
  if (order.state === 'returned' || isTaken) return noMatch(`Der Auftrag ${order.id} wurde schon zurückgegeben.`);
  if (order.state === 'discarded') return noMatch(`Der Auftrag ${order.id} gehört zu einem verworfenen Lauf.`);
  return {
    action: { type: 'return', order, paymentPk: order.paymentPk },
    isSure: mayReturn(entry, order.cents),
    reason: describeReturn(entry, order.cents, order.id),
  };
}

type Link = { key: string; paymentPk: number };

async function linkPayments(db: TenantDb, endToEndIds: string[], references: readonly Reference[]): Promise<Link[]> {
  const billed = await db
    .from(chargesTable)
    .whereIn('documentPk', uniq(references.flatMap(({ documentPk }) => documentPk ?? [])))
    .select('documentPk', 'sourcePk');
  const sourcePks = uniq([...billed, ...references].flatMap(({ sourcePk }) => sourcePk ?? []));
  const paid = await db.from(allocationsTable).whereIn('sourcePk', sourcePks).distinct('sourcePk', 'paymentPk');
  const bySource = groupBy(paid, ({ sourcePk }) => sourcePk);
  const entered = await db
    .from(entriesTable)
    .join('bank_entry_payments', 'entryPk', 'pk')
    .whereIn('endToEndId', endToEndIds)
    .where({ isReturn: 0 })
    .select<{ endToEndId: string; paymentPk: number }[]>('endToEndId', 'paymentPk');
  return [
    ...paid.map(({ sourcePk, paymentPk }) => ({ key: `source ${sourcePk}`, paymentPk })),
    ...billed.flatMap(({ documentPk, sourcePk }) =>
      (bySource.get(sourcePk) ?? []).map(({ paymentPk }) => ({ key: `invoice ${documentPk}`, paymentPk })),
    ),
    ...entered.map(({ endToEndId, paymentPk }) => ({ key: `id ${endToEndId}`, paymentPk })),
  ];
}

/** Cash and online money never passed through the account. */
const cameByBank = ({ kind, method, outsideId, reversesPk }: PaymentRow): boolean =>
  kind === 'payment' &&
  outsideId === null &&
  reversesPk === null &&
  ['TRANSFER', 'DEBIT_CARD', 'UNKNOWN'].includes(method);

/**
 * For debits that no run of this tenant has made. Answers a function that matches one of the returns, or gives null. `taken` holds
 * the payments that earlier entries of the same file return.
 */
export async function findReturnedPayments(
  db: TenantDb,
  returns: readonly { entry: Matchable; references: Reference[] }[],
  taken: ReadonlySet<string>,
): Promise<(entry: Matchable, references: readonly Reference[]) => Match | null> {
  if (returns.length === 0) return () => null;
  const links = await linkPayments(
    db,
    uniq(returns.map(({ entry }) => entry.endToEndId)).filter(Boolean),
    returns.flatMap(({ references }) => references),
  );
  const standing = await findStandingPayments(db, uniq(links.map(({ paymentPk }) => paymentPk)));
  const payments = new Map(standing.filter(cameByBank).map((payment) => [payment.pk, payment]));
  const byKey = groupBy(links, ({ key }) => key);

  return (entry, references) => {
    const listPayments = (keys: string[]): PaymentRow[] =>
      uniq(
        keys.flatMap((key) => byKey.get(key) ?? []).flatMap(({ paymentPk }) => payments.get(paymentPk) ?? []),
      ).filter(({ pk, cents }) => !taken.has(`payment ${pk}`) && mayReturn(entry, cents));
    const keyOf = ({ documentPk, sourcePk }: Reference): string =>
      documentPk ? `invoice ${documentPk}` : `source ${sourcePk}`;
    const byId = listPayments([`id ${entry.endToEndId}`]);
    const exact = byId.length > 0 ? byId : listPayments(references.filter(({ isExact }) => isExact).map(keyOf));
    const candidates = exact.length > 0 ? exact : listPayments(references.map(keyOf));
    // A later payment is more likely the one that has made up for the return.
    const earlier = candidates.filter(({ timePaid }) => localDateOf(timePaid) <= entry.date);
    const payment = earlier.at(-1) ?? candidates[0];
    if (!payment) return null;
    const label = listLabels(references) || `Zahlung vom ${formatDate(payment.timePaid)}`;
    return {
      action: { type: 'return', order: null, paymentPk: payment.pk },
      isSure: exact.length > 0 && earlier.length === 1,
      reason: describeReturn(entry, payment.cents, label),
    };
  };
}
