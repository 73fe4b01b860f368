/** The sums of the open items, kept up with every change so that reading them costs nothing. */

import { group as groupBy } from 'd3-array';
import { sortBy, sumBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { TenantDb } from '#backend/platform/db/db.ts';
import { OpenSum } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { sumCents } from '../ledger/ledger.ts';
import { openSumsTable, type OpenItemRow, type OpenSumRow } from './tables.ts';

const SLICES = 16;

type Counted = Pick<OpenItemRow, 'customerPk' | 'kind' | 'dueDate' | 'cents'>;

export async function updateOpenSums(db: TenantDb, gone: readonly Counted[], come: readonly Counted[]): Promise<void> {
  const count = (items: readonly Counted[], sign: number): OpenSumRow[] =>
    items.map(({ customerPk, kind, dueDate, cents }) => ({
      tenantId: db.tenantId,
      kind,
      dueDate: dueDate ?? '',
      slice: customerPk % SLICES,
      count: sign,
      cents: sign * cents,
    }));
  const alike = groupBy(
    [...count(gone, -1), ...count(come, 1)],
    ({ kind, dueDate, slice }) => `${kind} ${dueDate} ${slice}`,
  );
  // In one order, so that two changes do not wait for each other.
  const rows = sortBy([...alike], [([key]) => key])
    .map(([, same]) => ({ ...defined(same[0]), count: sumBy(same, (row) => row.count), cents: sumCents(same) }))
    .filter((row) => row.count !== 0 || row.cents !== 0);
  if (rows.length === 0) return;
  const add = (column: string): Knex.Raw => db.knex.raw('?? + VALUES(??)', [column, column]);
  await db
    .acrossTenants(openSumsTable)
    .insert(rows)
    .onConflict()
    .merge({ count: add('count'), cents: add('cents') });
}

/** Those statuses that have any item. */
export async function sumOpenItems(db: TenantDb): Promise<OpenSum[]> {
  const status = db.knex.raw("IF(kind <> 'due', kind, IF(dueDate < ?, 'overdue', 'open')) AS status", [
    localDateOf(Date.now()),
  ]);
  const sums = (await db
    .from(openSumsTable)
    .whereNot({ count: 0 })
    .groupBy('status')
    .select(
      status,
      db.knex.raw('CAST(SUM(count) AS SIGNED) AS count, CAST(SUM(cents) AS SIGNED) AS cents'),
    )) as unknown as (OpenSum & { cents: Cents })[];
  return sums.map(({ cents, ...sum }) => ({ ...sum, balanceEur: toEuros(cents) }));
}
