/** The one exception to a history that is only added to: what it says of a person goes when the person's data does. */

import { chunk } from 'es-toolkit';
import type { Db, TenantDb } from '../db/db.ts';
import { fromJson, toJson } from '../db/table.ts';
import { historyTable, type HistoryRow } from './tables.ts';

/** Named one by one, so that a fact that is recorded in future counts as personal. */
const IMPERSONAL = ['Status', 'Zeitraum', 'Buchungsobjekte', 'Preis', 'Gezahlt', 'Kunde'];

/** Stores the entries that `rewrite` changes. */
export async function rewriteHistory(
  db: Db,
  rows: readonly HistoryRow[],
  rewrite: (row: HistoryRow) => HistoryRow,
): Promise<void> {
  const changed = rows.flatMap((row) => {
    const rewritten = rewrite(row);
    return rewritten.details === row.details && rewritten.actorPk === row.actorPk ? [] : rewritten;
  });
  for (const batch of chunk(changed, 500))
    await db.shared(historyTable).insert(batch).onConflict('pk').merge(['details', 'actorPk']);
}

/** Keeps what happened, when, and which clerk did it. Notes, contact details and the visitor who acted go. */
export function withoutPerson(row: HistoryRow): HistoryRow {
  const changes = (fromJson(row.details).changes ?? []).filter(({ label }) => IMPERSONAL.includes(label));
  return { ...row, details: toJson({ changes }), actorPk: row.actorRole === 'visitor' ? null : row.actorPk };
}

export async function blankHistory(db: TenantDb, subject: string, ids: readonly string[]): Promise<void> {
  const rows = await db.shared(historyTable).where({ tenantId: db.tenantId, subject }).whereIn('subjectId', ids);
  await rewriteHistory(db, rows, withoutPerson);
}
