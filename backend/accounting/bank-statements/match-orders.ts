/** The town's own debits and refunds, one by one or as the sum of a run. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { runKindLabels } from '#common/domain/bank.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { daysBetween } from '#common/domain/time.ts';
import { ordersTable, runsTable, type OrderRow, type RunRow } from '../sepa/tables.ts';
import { isLump } from './duplicates.ts';
import { noMatch, type Match, type Matchable } from './match.ts';

/** How far from its day a run is looked for by its sum alone. */
const NEAR_DAYS = 10;

const readRunId = ({ batchId, purpose }: Matchable): string =>
  /BW\d{8}[\dA-F]{10}/.exec(`${batchId} ${purpose}`.replace(/\s/g, '').toUpperCase())?.[0] ?? '';

const readOrderId = ({ endToEndId }: Matchable): string => endToEndId.replace(/\s/g, '').toUpperCase();

export interface Orders {
  findOrder: (entry: Matchable) => OrderRow | undefined;
  /** Null for an entry that has nothing to do with a run. */
  match: (entry: Matchable) => Match | null;
}

/** `taken` holds the ids of the orders that earlier entries of the same file stand for. */
export async function findOrders(
  db: TenantDb,
  entries: readonly Matchable[],
  taken: ReadonlySet<string>,
): Promise<Orders> {
  const sums = entries.filter((entry) => isLump(entry) && !entry.isReturn).map(({ cents }) => Math.abs(cents));
  const runs = await db
    .from(runsTable)
    .where((either) => void either.whereIn('id', uniq(entries.map(readRunId))).orWhereIn('cents', uniq(sums)));
  const orders = await db.from(ordersTable).whereIn('id', uniq(entries.map(readOrderId)));
  const ofRuns = await db.from(ordersTable).whereIn(
    'runPk',
    runs.map(({ pk }) => pk),
  );
  const byId = new Map([...orders, ...ofRuns].map((order) => [order.id, order]));
  const byRun = groupBy(ofRuns, ({ runPk }) => runPk);
  const findOrder = (entry: Matchable): OrderRow | undefined => byId.get(readOrderId(entry));
  const isUnseen = ({ id, isOnStatement, state }: OrderRow): boolean =>
    !isOnStatement && !taken.has(id) && state !== 'discarded';

  function matchOrders(own: OrderRow[], label: string, isSure: boolean): Match {
    if (own.some(({ state }) => state === 'discarded'))
      return noMatch(`${label}: Der Lauf wurde verworfen, aber die Bank hat ihn ausgeführt.`);
    if (!own.every(isUnseen)) return noMatch(`${label}: Dafür wurde schon ein Umsatz gebucht.`);
    return { action: { type: 'execute', orders: own }, isSure, reason: `${label}: Der Betrag passt.` };
  }

  function match(entry: Matchable): Match | null {
    const order = findOrder(entry);
    const hasSum = ({ kind, cents }: RunRow): boolean => entry.cents === (kind === 'debit' ? cents : -cents);
    const named = runs.find(({ id, pk }) => id === readRunId(entry) || pk === order?.runPk);
    const near = runs.find(
      (run) =>
        isLump(entry) &&
        hasSum(run) &&
        Math.abs(daysBetween(run.date, entry.date)) <= NEAR_DAYS &&
        byRun.get(run.pk)?.every(isUnseen),
    );
    if (order?.cents === entry.cents)
      return matchOrders([order], `${order.cents > 0 ? 'Lastschrift' : 'Erstattung'} ${order.id}`, true);
    const run = named ?? near;
    if (!run) return order ? noMatch(`Der Auftrag ${order.id} lautet auf ${formatCents(order.cents)}.`) : null;
    const label = `${named ? '' : 'Vermutlich '}${runKindLabels[run.kind]} zum ${formatDate(run.date)}`;
    if (!hasSum(run)) return noMatch(`${label}: Der Lauf lautet auf ${formatCents(run.cents)}.`);
    return matchOrders(byRun.get(run.pk) ?? [], label, run === named);
  }

  return { findOrder, match };
}
