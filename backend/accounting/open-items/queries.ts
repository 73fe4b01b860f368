import { group as groupBy } from 'd3-array';
import { pick, sortBy, sumBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customerIdOf, customerPkOf } from '#backend/people/customers/tables.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import { OpenItem, OpenItemFilter, type DunningHold } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import type { OpenItemStatus } from '#common/domain/open-items.ts';
import { localDateOf } from '#common/domain/time.ts';
import { findMembers, findTimesReminded, selectItemId, whereInItems } from './members.ts';
import { sumOpenItems } from './sums.ts';
import { holdsTable, openItemsTable, type HoldRow, type OpenItemRow } from './tables.ts';
import { selectFound } from './words.ts';

function narrowToStatus(rows: Knex.QueryBuilder, status: OpenItemStatus): void {
  if (status === 'unbilled' || status === 'refund') rows.where({ kind: status, dueDate: null });
  else rows.where({ kind: 'due' }).where('dueDate', status === 'open' ? '>=' : '<', localDateOf(Date.now()));
}

function filterOpenItems(db: TenantDb, { status, customerId }: OpenItemFilter): Knex.QueryBuilder {
  const rows: Knex.QueryBuilder = db.from(openItemsTable);
  if (status) narrowToStatus(rows, status);
  if (customerId) rows.whereIn('customerPk', selectRemainingPk(db, customerPkOf(customerId)));
  return rows;
}

/** Asked for each due date, the database reads one entry of the index a day instead of every item. */
async function findOldestOpenTime(db: TenantDb): Promise<number> {
  const days = (await filterOpenItems(db, { status: 'open' })
    .joinRaw('FORCE INDEX (byKind)')
    .groupBy('tenantId', 'kind', 'dueDate')
    .min({ time: 'timeSince' })) as { time: number }[];
  return Math.min(Number.MAX_SAFE_INTEGER, ...days.map(({ time }) => time));
}

const ORDER = ['timeSince', 'firstPk'];

type Listed = { id: string };

function listFound(db: TenantDb, rows: Knex.QueryBuilder, filter: OpenItemFilter): ListSource<Listed, OpenItem> {
  if (filter.status) narrowToStatus(rows, filter.status);
  if (filter.customerId) rows.whereIn('itemId', filterOpenItems(db, filter).select('id'));
  async function present(found: Listed[]): Promise<OpenItem[]> {
    const ids = found.map(({ id }) => id);
    return presentOpenItems(db, sortBy(await db.from(openItemsTable).whereIn('id', ids), ['timeSince', 'firstPk']));
  }
  return { rows: rows.select('itemId AS id', ...ORDER), orderBy: ORDER, present };
}

export async function listOpenItems(db: TenantDb, filter: OpenItemFilter): Promise<ListSource<OpenItemRow, OpenItem>> {
  const found = await selectFound(db, filter.search ?? '');
  if (found) return listFound(db, found.rows, filter);
  const rows = filterOpenItems(db, filter);
  // What is not due yet lies at the end of the list, so the reading starts at the oldest of it.
  if (filter.status === 'open') rows.where('timeSince', '>=', await findOldestOpenTime(db));
  const countAll = async (): Promise<number> =>
    sumBy(await sumOpenItems(db), ({ status, count }) => ((filter.status ?? status) === status ? count : 0));
  return {
    rows,
    orderBy: ORDER,
    count: filter.customerId ? undefined : countAll,
    present: (items) => presentOpenItems(db, items),
  };
}

function readStatus({ kind, dueDate }: OpenItemRow, today: string): OpenItemStatus {
  if (kind !== 'due') return kind;
  return defined(dueDate) < today ? 'overdue' : 'open';
}

const selectHolds = (db: TenantDb): Query<HoldRow> =>
  db.from(holdsTable).whereRaw('(lastDay IS NULL OR lastDay >= ?)', [localDateOf(Date.now())]);

const presentHold = ({ reason, lastDay }: HoldRow): DunningHold => ({ reason, until: lastDay });

/** The holds that are in force today, by source. */
export async function findHolds(db: TenantDb, sourcePks: readonly number[]): Promise<Map<number, DunningHold>> {
  const rows = await selectHolds(db).whereIn('sourcePk', sourcePks);
  return new Map(rows.map((row) => [row.sourcePk, presentHold(row)]));
}

/** The same by item. Of several, that of its first charge counts. */
async function findHoldsOfItems(db: TenantDb, itemIds: readonly string[]): Promise<Map<string, DunningHold>> {
  const rows = await whereInItems(selectHolds(db), 'charges', itemIds)
    .join('charges', 'charges.sourcePk', 'dunning_holds.sourcePk')
    .orderBy('charges.pk', 'desc')
    .select<(HoldRow & { itemId: string })[]>('dunning_holds.*', selectItemId(db, 'charges'));
  return new Map(rows.map((row) => [row.itemId, presentHold(row)]));
}

async function presentOpenItems(db: TenantDb, items: readonly OpenItemRow[]): Promise<OpenItem[]> {
  const ids = items.map(({ id }) => id);
  const unbookedIds = items.flatMap(({ id, bookingIds }) => (bookingIds ? [] : id));
  const unbooked = groupBy(await findMembers(db, unbookedIds), ({ itemId }) => itemId);
  const [reminded, holds] = [await findTimesReminded(db, ids), await findHoldsOfItems(db, ids)];
  const today = localDateOf(Date.now());

  return items.map((item) => {
    const times = reminded.get(item.id) ?? [];
    return {
      ...pick(item, ['id', 'name', 'dueDate']),
      status: readStatus(item, today),
      customerId: customerIdOf(item.customerPk),
      text: unbooked.get(item.id)?.[0]?.text ?? '',
      invoiceNumber: item.number,
      bookingIds: item.bookingIds ? uniq(item.bookingIds.split(',')) : [],
      balanceEur: toEuros(item.cents),
      reminderCount: times.length,
      timeReminded: times.length > 0 ? Math.max(...times) : null,
      hold: holds.get(item.id) ?? null,
    };
  });
}
