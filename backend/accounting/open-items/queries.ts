import { group as groupBy } from 'd3-array';
import { pick, sumBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customerIdOf, customerPkOf } from '#backend/people/customers/tables.ts';
import { assertFewWords, listSpellings } from '#backend/platform/db/contains.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import { OpenItem, OpenItemFilter, type DunningHold } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import type { OpenItemStatus } from '#common/domain/open-items.ts';
import { localDateOf } from '#common/domain/time.ts';
import { findBookingId } from '../ledger/ledger.ts';
import { sourcesTable } from '../ledger/tables.ts';
import { chargesWithSources, findMembers, selectItemId } from './members.ts';
import { sumOpenItems } from './sums.ts';
import { holdsTable, itemWordsTable, openItemsTable, remindersTable, type OpenItemRow } from './tables.ts';

/** The ids of the items that one word of a search finds. Each way to find them has an index. */
function selectFound(db: TenantDb, word: string): Knex.QueryBuilder {
  const prefix = `${word.replace(/[\\%_]/g, '\\$&')}%`;
  const number = prefix.toUpperCase();
  const ways: Knex.QueryBuilder[] = [
    ...listSpellings(prefix).map((spelling) =>
      db.from(itemWordsTable).whereRaw('word LIKE ?', [spelling]).select('itemId'),
    ),
    db.from(openItemsTable).whereRaw('number LIKE ?', [number]).select('id'),
    db
      .from(openItemsTable)
      .whereIn('customerPk', selectRemainingPk(db, customerPkOf(word.toUpperCase())))
      .select('id'),
  ];
  // A shorter start of a booking number would fit thousands.
  if (word.length >= 4) {
    const ofBookings = (rows: Knex.QueryBuilder, table: string): Knex.QueryBuilder =>
      rows
        .whereRaw('sourceKey LIKE ?', [number])
        .where('charge_sources.tenantId', db.tenantId)
        .select(selectItemId(db, table));
    ways.push(ofBookings(chargesWithSources(db), 'charges'), ofBookings(db.from(sourcesTable), 'charge_sources'));
  }
  return db.knex.union(ways, true);
}

function narrowToStatus(db: TenantDb, rows: Knex.QueryBuilder, status: OpenItemStatus): void {
  if (status === 'unbilled' || status === 'refund') return void rows.where({ kind: status, dueDate: null });
  const today = localDateOf(Date.now());
  rows.where({ kind: 'due' }).where('dueDate', status === 'open' ? '>=' : '<', today);
  // What is not due yet lies at the end of the list, so the reading starts at the oldest of it.
  if (status === 'open')
    rows.where(
      'timeSince',
      '>=',
      db.from(openItemsTable).where({ kind: 'due' }).where('dueDate', '>=', today).min('timeSince'),
    );
}

function filterOpenItems(db: TenantDb, { status, customerId, search = '' }: OpenItemFilter = {}): Knex.QueryBuilder {
  const rows: Knex.QueryBuilder = db.from(openItemsTable).select('open_items.*');
  if (status) narrowToStatus(db, rows, status);
  if (customerId) rows.whereIn('customerPk', selectRemainingPk(db, customerPkOf(customerId)));
  const words = search.split(/\s+/).filter(Boolean);
  assertFewWords(words);
  const [first, ...others] = words.map((word, index) => selectFound(db, word).as(`found${index}`));
  if (!first) return rows;
  // Left to itself, the database would read the items of one word before it tries the next.
  const joins = others.map((_, index) => `STRAIGHT_JOIN ? ON found${index + 1}.itemId = found0.itemId`).join(' ');
  const found = `? ${joins} STRAIGHT_JOIN open_items ON open_items.id = found0.itemId`;
  return rows.from(db.knex.raw(found, [first, ...others]));
}

export function listOpenItems(db: TenantDb, filter: OpenItemFilter): ListSource<OpenItemRow, OpenItem> {
  const countAll = async (): Promise<number> =>
    sumBy(await sumOpenItems(db), ({ status, count }) => ((filter.status ?? status) === status ? count : 0));
  return {
    rows: filterOpenItems(db, filter),
    orderBy: ['timeSince', 'firstPk'],
    count: filter.search || filter.customerId ? undefined : countAll,
    present: (items) => presentOpenItems(db, items),
  };
}

function readStatus({ kind, dueDate }: OpenItemRow, today: string): OpenItemStatus {
  if (kind !== 'due') return kind;
  return defined(dueDate) < today ? 'overdue' : 'open';
}

/** The holds that are in force today, by source. */
export async function findHolds(db: TenantDb, sourcePks: readonly number[]): Promise<Map<number, DunningHold>> {
  const rows = await db
    .from(holdsTable)
    .whereIn('sourcePk', sourcePks)
    .whereRaw('(lastDay IS NULL OR lastDay >= ?)', [localDateOf(Date.now())]);
  return new Map(rows.map(({ sourcePk, reason, lastDay }) => [sourcePk, { reason, until: lastDay }]));
}

async function presentOpenItems(db: TenantDb, items: readonly OpenItemRow[]): Promise<OpenItem[]> {
  const members = await findMembers(
    db,
    items.map(({ id }) => id),
  );
  const membersByItem = groupBy(members, ({ itemId }) => itemId);
  const sourcePks = uniq(members.map(({ pk }) => pk));
  const reminders = await db.from(remindersTable).whereIn('sourcePk', sourcePks);
  const holds = await findHolds(db, sourcePks);
  const remindersBySource = groupBy(reminders, ({ sourcePk }) => sourcePk);
  const today = localDateOf(Date.now());

  return items.map((item) => {
    const own = membersByItem.get(item.id) ?? [];
    const bookingIds = uniq(own.map(findBookingId)).filter(Boolean);
    const times = uniq(own.flatMap(({ pk }) => remindersBySource.get(pk) ?? []).map(({ timeSent }) => timeSent));
    return {
      ...pick(item, ['id', 'name', 'dueDate']),
      status: readStatus(item, today),
      customerId: customerIdOf(item.customerPk),
      text: bookingIds.length > 0 ? '' : (own[0]?.text ?? ''),
      invoiceNumber: item.number,
      bookingIds,
      balanceEur: toEuros(item.cents),
      reminderCount: times.length,
      timeReminded: times.length > 0 ? Math.max(...times) : null,
      hold: (item.kind !== 'refund' && own.flatMap(({ pk }) => holds.get(pk) ?? [])[0]) || null,
    };
  });
}
