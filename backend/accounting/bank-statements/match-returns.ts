/** Money that the bank takes or gives back, and the payment that this undoes. */

import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import type { PaymentRow } from '../ledger/tables.ts';
import type { OrderRow } from '../sepa/tables.ts';
import { listLabels } from './match-claims.ts';
import { noMatch, type Match, type Matchable } from './match.ts';
import { findNamedPayments } from './payments.ts';
import type { Reference } from './references.ts';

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
  const findPayments = await findNamedPayments(
    db,
    returns.flatMap(({ references }) => references),
    uniq(returns.map(({ entry }) => entry.endToEndId)).filter(Boolean),
  );

  return (entry, references) => {
    const listPayments = (some: readonly Reference[], endToEndId?: string): PaymentRow[] =>
      findPayments(some, endToEndId).filter(({ pk, cents }) => !taken.has(`payment ${pk}`) && mayReturn(entry, cents));
    const byId = listPayments([], entry.endToEndId);
    const exact = byId.length > 0 ? byId : listPayments(references.filter(({ isExact }) => isExact));
    const candidates = exact.length > 0 ? exact : listPayments(references);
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
