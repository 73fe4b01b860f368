/** How far the collective runs are. It is kept in the database, so that any server can tell any clerk. */

import { sumBy } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { tenantTable } from '#backend/platform/db/table.ts';
import type { CollectiveProgress } from '#common/api/accounting/invoicing.ts';

/** It lasts as long as its run. */
interface RunRow {
  pk: number;
  tenantId: string;
  customerCount: number;
  customersDone: number;
  timeAdvanced: number;
}

const runsTable = tenantTable<RunRow>('collective_runs');

/** A run that has not advanced for so long has lost its server. */
const SILENCE_MS = 30_000;

/** Runs `work`, which reports in each of its transactions how many more customers it has done. */
export async function withProgress<Result>(
  db: TenantDb,
  customerCount: number,
  work: (advance: (transaction: TenantDb, customers: number) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const pk = await db.insert(runsTable, [{ customerCount, customersDone: 0, timeAdvanced: Date.now() }]);
  try {
    return await work(async (transaction, customers) => {
      const own = transaction.from(runsTable).where({ pk });
      await own.update({ timeAdvanced: Date.now() }).increment('customersDone', customers);
    });
  } finally {
    await db.transaction(async (transaction) => {
      const silent = transaction.from(runsTable).where('timeAdvanced', '<', Date.now() - SILENCE_MS);
      await transaction
        .from(runsTable)
        .whereIn('pk', [pk, ...(await silent.pluck('pk'))])
        .delete();
    });
  }
}

export async function readProgress(db: TenantDb): Promise<CollectiveProgress> {
  const runs = await db.from(runsTable).where('timeAdvanced', '>=', Date.now() - SILENCE_MS);
  return {
    isRunning: runs.length > 0,
    customerCount: sumBy(runs, ({ customerCount }) => customerCount),
    customersDone: sumBy(runs, ({ customersDone }) => customersDone),
  };
}
