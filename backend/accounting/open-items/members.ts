/** The charges and sources behind open items. */

import { sortBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { TenantDb } from '#backend/platform/db/db.ts';
import { BOOKING_KINDS } from '../ledger/ledger.ts';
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

/** Only a source with credit is in an item, and saying so spares the database all of a club's other sources. */
export const sourcesInItems = (db: TenantDb): Knex.QueryBuilder => db.from(sourcesTable).where('creditCents', '>', 0);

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
  const credited = whereInItems(sourcesInItems(db), 'charge_sources', itemIds).select(
    ...columns,
    db.knex.raw("'Guthaben' AS text"),
    selectItemId(db, 'charge_sources'),
  );
  return sortBy([...((await owing) as Member[]), ...((await credited) as Member[])], ['timeUsed', 'pk']);
}

export interface MemberSummary {
  /** The earliest first, like `heldPks`. */
  bookingIds: string[];
  timesReminded: number[];
  /** The sources that have a hold, in force or not. */
  heldPks: number[];
}

const splitList = (list: string | null): string[] => uniq(list?.split(',') ?? []);

/** One row for each item, since a page of collective invoices has ten thousand members. */
export async function summarizeMembers(db: TenantDb, itemIds: readonly string[]): Promise<Map<string, MemberSummary>> {
  if (itemIds.length === 0) return new Map();
  const inOrder = 'ORDER BY charge_sources.timeUsed, charge_sources.pk';
  const lists = db.knex.raw(
    `GROUP_CONCAT(IF(charge_sources.kind IN (?), sourceKey, NULL) ${inOrder}) AS bookingIds,
     GROUP_CONCAT(DISTINCT timeSent) AS timesReminded, GROUP_CONCAT(dunning_holds.sourcePk ${inOrder}) AS heldPks`,
    [[...BOOKING_KINDS]],
  );
  const summarize = (rows: Knex.QueryBuilder, table: string): Knex.QueryBuilder =>
    whereInItems(rows, table, itemIds)
      .leftJoin('reminders', 'reminders.sourcePk', 'charge_sources.pk')
      .leftJoin('dunning_holds', 'dunning_holds.sourcePk', 'charge_sources.pk')
      .groupBy(`${table}.customerPk`, `${table}.itemKey`)
      .select(selectItemId(db, table), lists);
  const rows = (await db.knex.unionAll(
    [summarize(chargesInItems(db), 'charges'), summarize(sourcesInItems(db), 'charge_sources')],
    true,
  )) as ({ itemId: string } & Record<keyof MemberSummary, string | null>)[];
  return new Map(
    rows.map(({ itemId, bookingIds, timesReminded, heldPks }) => [
      itemId,
      {
        bookingIds: splitList(bookingIds),
        timesReminded: splitList(timesReminded).map(Number),
        heldPks: splitList(heldPks).map(Number),
      },
    ]),
  );
}
