/** The charges and sources behind open items. */

import { sortBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { TenantDb } from '#backend/platform/db/db.ts';
import { chargesTable, sourcesTable, type SourceRow } from '../ledger/tables.ts';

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

export type Member = Pick<SourceRow, 'pk' | 'customerPk' | 'kind' | 'sourceKey' | 'timeUsed'> & {
  itemId: string;
  text: string;
};

/** The sources of the items, the earliest first. One with several open charges stands there as often. */
export async function findMembers(db: TenantDb, itemIds: readonly string[]): Promise<Member[]> {
  if (itemIds.length === 0) return [];
  const columns = ['pk', 'customerPk', 'kind', 'sourceKey', 'timeUsed'].map((name) => `charge_sources.${name}`);
  const owing = whereInItems(chargesInItems(db), 'charges', itemIds).select(
    ...columns,
    'text',
    selectItemId(db, 'charges'),
  );
  const credited = whereInItems(db.from(sourcesTable) as Knex.QueryBuilder, 'charge_sources', itemIds).select(
    ...columns,
    db.knex.raw("'Guthaben' AS text"),
    selectItemId(db, 'charge_sources'),
  );
  return sortBy([...((await owing) as Member[]), ...((await credited) as Member[])], ['timeUsed', 'pk']);
}
