import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { bankLocksTable } from './tables.ts';

/** Runs `work` in a transaction that has the tenant's statements and SEPA runs to itself. This lock comes before all others. */
export const underBankLock = <Context extends TenantContext, Result>(
  outer: Context,
  work: (context: Context) => Promise<Result>,
): Promise<Result> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await db
      .acrossTenants(bankLocksTable)
      .insert({ tenantId: db.tenantId, lockCount: 1 })
      .onConflict()
      .merge({ lockCount: db.knex.raw('lockCount + 1') });
    return work(context);
  });
