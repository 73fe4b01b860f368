import type { HistoryEntry } from '#common/api/platform/history.ts';
import type { TenantDb } from '../db/db.ts';
import { fromJson } from '../db/table.ts';
import { actionTitles } from './actions.ts';
import { historyTable, type HistoryRow } from './tables.ts';

type RowWithActor = HistoryRow & { firstName?: string | null; lastName?: string | null; mail?: string | null };

const UNNAMED_ACTORS = { visitor: 'Online-Portal', staff: 'Gelöschtes Konto', system: 'Automatisch' };

export function presentEntry(row: RowWithActor): HistoryEntry {
  const { note = '', changes = [] } = fromJson(row.details);
  const name = [row.firstName, row.lastName].join(' ').trim();
  const actor = name || row.mail || UNNAMED_ACTORS[row.actorRole];
  return { id: row.pk, time: row.time, action: row.action, title: actionTitles[row.action], actor, note, changes };
}

/** One record's history, oldest first. `censor` changes or drops what the reader must not see. */
export async function historyOf(
  db: TenantDb,
  subject: string,
  subjectId: string,
  censor = (row: RowWithActor): RowWithActor[] => [row],
): Promise<HistoryEntry[]> {
  const rows = await db
    .shared(historyTable)
    .leftJoin('users', 'users.pk', 'history.actorPk')
    .where({ tenantId: db.tenantId, subject, subjectId })
    .orderBy('history.pk')
    .select<RowWithActor[]>('history.*', 'firstName', 'lastName', 'mail');
  return rows.flatMap((row) => censor(row)).map(presentEntry);
}
