import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import type { DocumentCounts } from '#common/api/people/tenants.ts';
import { defined } from '#common/defined.ts';
import { localDateOf } from '#common/domain/time.ts';
import { countersTable } from './tables.ts';

export const localYearOf = (instant: number): number => Number(localDateOf(instant).slice(0, 4));

/** Answers a look-up of the last numbers that these tenants have issued this year. */
export async function documentCountsOf(
  db: Db,
  tenantIds: readonly string[],
): Promise<(tenantId: string) => DocumentCounts> {
  const counters = await db
    .acrossTenants(countersTable)
    .whereIn('tenantId', tenantIds)
    .where({ year: localYearOf(Date.now()) });
  return (tenantId) => {
    const last = (kind: string): number =>
      counters.find((counter) => counter.tenantId === tenantId && counter.kind === kind)?.lastNumber ?? 0;
    return { receiptCount: last('receipt'), invoiceCount: last('invoice'), cancellationCount: last('cancellation') };
  };
}

/** Takes the next `count` numbers and answers the first. The row stays locked until the commit, so none is lost. */
export async function takeNumbers(db: TenantDb, kind: string, year: number, count: number): Promise<number> {
  await db
    .acrossTenants(countersTable)
    .insert({ tenantId: db.tenantId, kind, year, lastNumber: count })
    .onConflict()
    .merge({ lastNumber: db.knex.raw('lastNumber + ?', [count]) });
  return defined(await db.from(countersTable).where({ kind, year }).first()).lastNumber - count + 1;
}
