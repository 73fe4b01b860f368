/** Judges entries against the books as they are now. It changes nothing. */

import { chunk, zip } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Cents } from '#common/domain/money.ts';
import { findItemsByName, findNamedItems } from './items.ts';
import { listLabels, matchName, matchReferences } from './match-claims.ts';
import { findOrders } from './match-orders.ts';
import { findRecordedPayments } from './match-recorded.ts';
import { describeReturn, findReturnedPayments, matchReturnedOrder, mayReturn } from './match-returns.ts';
import { noMatch, type Match, type Matchable } from './match.ts';
import { findReferences, type Reference } from './references.ts';

const ENTRIES_PER_LOOK_UP = 500;

type Way = 'inTurn' | 'alone';

/** What the sure entries so far will use up. A second payment of one invoice is not sure. */
class Tally {
  /** Ids of items and orders, `return <order>` and `payment <key>`. */
  readonly taken = new Set<string>();
  readonly paidCents = new Map<string, Cents>();

  add({ action, isSure }: Match): void {
    if (!isSure || !action) return;
    if (action.type === 'execute') for (const { id } of action.orders) this.taken.add(id);
    else if (action.type === 'return') this.taken.add(`return ${action.order?.id}`).add(`payment ${action.paymentPk}`);
    else for (const { itemId, cents } of action.shares) if (itemId) this.paidCents.set(itemId, cents);
  }
}

async function matchSome(db: TenantDb, entries: readonly Matchable[], tally: Tally, way: Way): Promise<Match[]> {
  const { taken, paidCents } = tally;
  const found = await findReferences(
    db,
    entries.map(({ purpose, endToEndId }) => `${purpose} ${endToEndId}`),
  );
  const named = zip(entries, found).map(([entry, references]) => ({ entry, references }));
  const findItems = await findNamedItems(db, found.flat());
  const allowForRecorded = await findRecordedPayments(db, named);
  const orders = await findOrders(db, entries, taken);
  const matchPayment = await findReturnedPayments(
    db,
    named.filter(({ entry }) => entry.isReturn),
    taken,
  );

  function matchReturn(entry: Matchable, references: readonly Reference[]): Match {
    const order = orders.findOrder(entry);
    if (order) return matchReturnedOrder(entry, order, taken.has(`return ${order.id}`));
    // Only a preview meets this: the payment stands earlier in the same file, and is not booked yet.
    const undone = findItems(references).find(
      ({ id }) => paidCents.has(id) && mayReturn(entry, paidCents.get(id) ?? 0),
    );
    if (undone && paidCents.delete(undone.id))
      return { action: null, isSure: true, reason: describeReturn(entry, undone.cents, listLabels(references)) };
    return matchPayment(entry, references) ?? noMatch('Zu dieser Rückgabe ist keine Zahlung gebucht.');
  }

  const matches = named.map(({ entry, references }) => {
    const findOpen = (some: readonly Reference[]): ReturnType<typeof findItems> =>
      findItems(some).filter(({ id, cents }) => !paidCents.has(id) && Math.sign(cents) === Math.sign(entry.cents));
    const match = entry.isReturn
      ? matchReturn(entry, references)
      : (orders.match(entry) ?? allowForRecorded(entry, references, matchReferences(entry, references, findOpen)));
    if (match && way === 'inTurn') tally.add(match);
    return match;
  });
  const findByName = await findItemsByName(
    db,
    entries.filter((_, index) => !matches[index]),
  );
  return named.map(
    ({ entry, references }, index) =>
      matches[index] ??
      matchName(
        references,
        findByName(entry).filter(({ id }) => !paidCents.has(id)),
      ),
  );
}

/**
 * `inTurn` judges them as they would be booked one after the other. `alone` judges each as if it were the next, which is what a
 * clerk who confirms it gets.
 */
export async function matchEntries(db: TenantDb, entries: readonly Matchable[], way: Way): Promise<Match[]> {
  const tally = new Tally();
  const matches: Match[] = [];
  for (const some of chunk(entries, ENTRIES_PER_LOOK_UP)) matches.push(...(await matchSome(db, some, tally, way)));
  return matches;
}
