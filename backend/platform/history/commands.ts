import type { Context } from '../context.ts';
import { TenantDb } from '../db/db.ts';
import { toJson } from '../db/table.ts';
import type { HistoryAction } from './actions.ts';
import { historyTable, type HistoryDetails } from './tables.ts';

export interface Happening extends HistoryDetails {
  action: HistoryAction;
  subjectId: string;
  /** By default it is the context's viewer. */
  actorPk?: number;
}

/** Records who did what and when, in the transaction that does it. Secrets never go in. */
export async function recordHistory(
  { db, viewer, actorRole, writtenEntries }: Omit<Context, 'services'>,
  happenings: readonly Happening[],
): Promise<void> {
  const time = Date.now();
  const first = await db.insertShared(
    historyTable,
    happenings.map(({ action, subjectId, actorPk, ...details }) => ({
      tenantId: db instanceof TenantDb ? db.tenantId : null,
      subject: action.slice(0, action.indexOf('.')),
      subjectId,
      action,
      actorRole,
      actorPk: actorPk ?? viewer?.pk ?? null,
      details: toJson(details),
      time,
    })),
  );
  if (first) writtenEntries?.push({ first, last: first + happenings.length - 1 });
}
