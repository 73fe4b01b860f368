/** The charges and sources behind open items. */

import { rollup } from 'd3-array';
import { partition, sortBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { TenantDb } from '#backend/platform/db/db.ts';
import { chargesTable, sourcesTable, type SourceRow } from '../ledger/tables.ts';

/** The letter that `chooseItemKey` and `renewCopies` begin an item's key with. */
export const readKind = (itemId: string): string => itemId.charAt(itemId.indexOf(':') + 1);

export const isOfCredit = (itemId: string): boolean => readKind(itemId) === 'C';

/** Narrows rows of `charges` or `charge_sources` to those of the items. */
export function whereInItems<Rows extends Knex.QueryBuilder>(
  rows: Rows,
  table: string,
  itemIds: readonly string[],
): Rows {
  const pairs = itemIds.map((id) => [Number(/^\d{1,15}(?=:)/.exec(id)?.[0] ?? 0), id.slice(id.indexOf(':') + 1)]);
  return rows.whereIn([`${table}.customerPk`, `${table}.itemKey`], pairs) as Rows;
}

export const selectItemId = (db: TenantDb, table: string): Knex.Raw =>
  db.knex.raw(`CONCAT(${table}.customerPk, ':', ${table}.itemKey) AS itemId`);

export const chargesWithSources = (db: TenantDb): Knex.QueryBuilder =>
  db.from(chargesTable).join('charge_sources', 'charge_sources.pk', 'charges.sourcePk');

/** Left to itself, the database may start from all of the tenant's sources once a few hundred items are asked for. */
export const chargesInItems = (db: TenantDb): Knex.QueryBuilder =>
  db
    .from(chargesTable)
    .joinRaw('FORCE INDEX (byItem) STRAIGHT_JOIN charge_sources ON charge_sources.pk = charges.sourcePk');

/** Only a source with credit is in an item, and saying so spares the database all of a club's other sources. */
export const sourcesInItems = (db: TenantDb): Knex.QueryBuilder => db.from(sourcesTable).where('creditCents', '>', 0);

export type Member = Pick<SourceRow, 'pk' | 'customerPk' | 'kind' | 'sourceKey' | 'timeUsed'> & {
  itemId: string;
  text: string;
};

/** The sources of the items, the earliest first. One with several open charges stands there as often. */
export async function findMembers(db: TenantDb, itemIds: readonly string[]): Promise<Member[]> {
  const [creditIds, claimIds] = partition(itemIds, isOfCredit);
  const columns = ['pk', 'customerPk', 'kind', 'sourceKey', 'timeUsed'].map((name) => `charge_sources.${name}`);
  const read = async (rows: Knex.QueryBuilder, table: string, ids: string[], text: string): Promise<Member[]> =>
    ids.length === 0
      ? []
      : whereInItems(rows, table, ids).select(...columns, db.knex.raw(text), selectItemId(db, table));
  const owing = await read(chargesInItems(db), 'charges', claimIds, 'text');
  const credited = await read(sourcesInItems(db), 'charge_sources', creditIds, "'Guthaben' AS text");
  return sortBy([...owing, ...credited], ['timeUsed', 'pk']);
}

/** When each item was reminded of, or what has since become a part of it. */
export async function findTimesReminded(db: TenantDb, itemIds: readonly string[]): Promise<Map<string, number[]>> {
  const rows = (await whereInItems(db.from(chargesTable), 'charges', itemIds)
    .join('reminders', 'reminders.sourcePk', 'charges.sourcePk')
    .groupBy('customerPk', 'itemKey', 'timeSent')
    .select(selectItemId(db, 'charges'), 'timeSent')) as unknown as { itemId: string; timeSent: number }[];
  return rollup(
    rows,
    (alike) => alike.map(({ timeSent }) => timeSent),
    ({ itemId }) => itemId,
  );
}
