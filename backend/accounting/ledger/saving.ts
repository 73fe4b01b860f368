/** Writes what has been added to a ledger, and renews the copies. Saving again writes only what has changed since. */

import { group as groupBy } from 'd3-array';
import { sumBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { TenantDb, type NewRow } from '#backend/platform/db/db.ts';
import type { TenantTable } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { countHeldDeposit } from './charging.ts';
import { isCredit, isRelief, Ledger, sumCents, useColumns, type Move, type Source } from './ledger.ts';
import { keepOutOfClosedPeriod } from './periods.ts';
import {
  allocationsTable,
  chargesTable,
  paymentsTable,
  sourcesTable,
  type ChargeRow,
  type PaymentRow,
  type SourceRow,
} from './tables.ts';

const CHARGE_COPIES = ['billing', 'documentPk', 'isStanding', 'openCents', 'itemKey', 'awaitsHandover'] as const;

/** An item is an invoice with its dunning fees, or without one a series or a single source. */
function chooseItemKey({ groupKey, sourceKey }: Source, charge: ChargeRow): string | null {
  const { openCents, billing } = charge;
  const invoicePk = charge.documentPk ?? charge.dunnedPk;
  if (openCents === 0) return null;
  if (invoicePk !== null) return `I${invoicePk}`;
  return (billing === 'none' ? 'D' : 'U') + (groupKey ?? sourceKey);
}

function renewCopies(source: Source): void {
  const { charges, funds, kind, groupKey, sourceKey, expectedCents } = source;
  for (const charge of charges) charge.itemKey = chooseItemKey(source, charge);
  source.openCents = sumBy(charges, ({ openCents }) => openCents);
  source.creditCents = sumCents(funds.filter(isCredit));
  source.depositCents = sumBy(charges, (charge) => countHeldDeposit(source, charge));
  source.itemKey = kind !== 'advance' && source.creditCents > expectedCents ? `C${groupKey ?? sourceKey}` : null;
}

const toSourceRow = ({ charges: _c, funds: _f, expectedLines: _e, ...row }: Source): SourceRow => row;

/**
 * Keys of one insert need not be consecutive, so they are read back in order. Nobody else adds rows for the same `owner`,
 * which is locked or new.
 */
async function insertInOrder<Row extends { pk: number; customerPk: number }>(
  db: TenantDb,
  table: TenantTable<Row>,
  rows: readonly Row[],
  owner: keyof Row & string,
): Promise<number[]> {
  const firstPk = await db.insert(
    table,
    rows.map((row): NewRow<Row> => ({ ...row, pk: undefined })),
  );
  if (rows.length <= 1) return rows.map(() => firstPk);
  const stored = db.from(table) as Knex.QueryBuilder;
  return stored
    .whereIn('customerPk', uniq(rows.map(({ customerPk }) => customerPk)))
    .whereIn(owner, uniq(rows.map((row) => row[owner] as Knex.Value)))
    .where('pk', '>=', firstPk)
    .orderBy('pk')
    .pluck('pk');
}

/** Gives the new rows their keys, and answers these by the keys that they had. */
function assignPks(rows: readonly { pk: number }[], pks: readonly number[]): [number, number][] {
  return rows.map((row, index) => [row.pk, (row.pk = defined(pks[index]))]);
}

const isNew = ({ pk }: { pk: number }): boolean => pk < 0;

/** A payment that is being recorded shows on its receipt where it ends up, and not the steps on its way there. */
const isBeingRecorded = (payment: PaymentRow): boolean =>
  isNew(payment) && payment.reversesPk === null && payment.kind !== 'transfer';

/** Moves that cancel each other out are left out. */
function netMoves({ moves }: Ledger): Move[] {
  const shared = moves.map((move) =>
    !move.share && isBeingRecorded(move.payment) ? { ...move, share: move.payment } : move,
  );
  const alike = groupBy(shared, (move) =>
    JSON.stringify([move.payment.pk, move.source.pk, move.share?.pk, ...useColumns.map((name) => move[name])]),
  );
  return [...alike.values()]
    .map((same) => ({ ...defined(same[0]), cents: sumCents(same) }))
    .filter(({ cents }) => cents !== 0);
}

async function insertEntries(db: TenantDb, ledger: Ledger): Promise<void> {
  const moves = netMoves(ledger);
  const funded = new Set(moves.map(({ source }) => source));
  // A request needs no source yet, unless it has money or must remember that its documents go to the customer.
  const isNeeded = (source: Source): boolean =>
    source.charges.length > 0 || funded.has(source) || (source.kind === 'booking' && !source.hasOwnContact);
  const sources = ledger.sources.filter((source) => isNew(source) && isNeeded(source));
  assignPks(sources, await insertInOrder(db, sourcesTable, sources.map(toSourceRow), 'sourceKey'));
  for (const source of sources) for (const charge of source.charges) charge.sourcePk = source.pk;

  const charges = ledger.sources.flatMap((source) => source.charges.filter(isNew));
  const payments = [...ledger.payments.values()].filter(isNew);
  await keepOutOfClosedPeriod(db, payments);
  const savedPks = new Map([
    ...assignPks(charges, await insertInOrder(db, chargesTable, charges, 'sourcePk')),
    ...assignPks(payments, await insertInOrder(db, paymentsTable, payments, 'id')),
  ]);
  for (const [newPk, pk] of savedPks) {
    const payment = ledger.payments.get(newPk);
    if (payment && ledger.payments.delete(newPk)) ledger.payments.set(pk, payment);
  }
  // A charge that was taken back before it was saved has no key.
  const resolve = (pk: number | null): number | null => (pk !== null && pk < 0 ? (savedPks.get(pk) ?? null) : pk);
  for (const use of [...moves, ...ledger.sources.flatMap(({ funds }) => funds)])
    Object.assign(use, { chargePk: resolve(use.chargePk), returnPk: resolve(use.returnPk) });

  await db.insert(
    allocationsTable,
    moves.map(({ payment, source, share, ...use }) => ({
      ...use,
      paymentPk: payment.pk,
      sourcePk: source.pk,
      sharePk: share?.pk ?? null,
      timeMoved: share === payment || isRelief(payment) ? null : ledger.time,
    })),
  );
  ledger.moves = [];
}

/** Notes the row's open item, before and now, and answers whether the database has another version of it. */
function noteChange(ledger: Ledger, entry: Source | ChargeRow, row: SourceRow | ChargeRow): boolean {
  const stored = ledger.stored.get(entry);
  if (isNew(row) || (stored && Object.keys(row).every((name) => stored[name] === row[name as keyof typeof row])))
    return false;
  for (const itemKey of [stored?.itemKey as string | null | undefined, row.itemKey])
    if (itemKey) ledger.itemIds.add(`${row.customerPk}:${itemKey}`);
  ledger.stored.set(entry, { ...row });
  return stored !== undefined;
}

export async function saveLedger(db: TenantDb, ledger: Ledger): Promise<void> {
  ledger.sources.forEach(renewCopies);
  await insertEntries(db, ledger);
  const sources = ledger.sources.filter((source) => noteChange(ledger, source, toSourceRow(source)));
  const charges = ledger.sources.flatMap((source) =>
    source.charges.filter((charge) => noteChange(ledger, charge, charge)),
  );
  // An item shows its sources' names and times.
  for (const { customerPk, itemKey } of sources.flatMap((source) => source.charges))
    if (itemKey) ledger.itemIds.add(`${customerPk}:${itemKey}`);
  await db.overwrite(sourcesTable, sources.map(toSourceRow));
  await db.overwriteColumns(chargesTable, charges, CHARGE_COPIES);
}
