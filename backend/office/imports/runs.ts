import { pick } from 'es-toolkit';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { ImportRun } from '#common/api/office/imports.ts';
import { formatCount } from '#common/domain/format.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { importsTable, type ImportRunRow } from './tables.ts';

export interface Run {
  pk: number;
  /** Seen by others at once, although the import's transaction is still open. */
  reportProgress(rowsDone: number): Promise<void>;
}

export const presentRun = (row: ImportRunRow): ImportRun => ({
  id: row.pk,
  ...pick(row, ['kind', 'fileName', 'state', 'rowCount', 'rowsDone', 'timeCreated']),
});

/** A run whose server died is still marked as running, and has stored nothing. */
const LONGEST_RUN_MS = 600_000;

export function visibleRuns({ db, tenant, viewer }: StaffContext): Query<ImportRunRow> {
  const runs = db.from(importsTable).whereRaw("(state <> 'running' OR timeCreated > ?)", Date.now() - LONGEST_RUN_MS);
  return ownsTenant(viewer.permissions, tenant.id) ? runs : runs.where({ ownerPk: viewer.pk });
}

/** Runs `store` in one transaction. It answers how many rows it stored; with none, or on a failure, no run is kept. */
export async function runImport(
  outer: StaffContext,
  run: Pick<ImportRunRow, 'kind' | 'fileName' | 'rowCount'>,
  store: (context: StaffContext, run: Run) => Promise<number>,
): Promise<number | null> {
  const fileName = run.fileName.slice(0, 200).toWellFormed();
  const pk = await outer.db.insert(importsTable, [
    { ...run, fileName, state: 'running', rowsDone: 0, ownerPk: outer.viewer.pk, timeCreated: Date.now() },
  ]);
  const reportProgress = async (rowsDone: number): Promise<void> => {
    await outer.db.from(importsTable).where({ pk }).update({ rowsDone });
  };
  try {
    return await inTransaction(outer, async (context) => {
      const rowCount = await store(context, { pk, reportProgress });
      if (rowCount === 0) return null;
      await context.db.from(importsTable).where({ pk }).update({ state: 'done', rowCount, rowsDone: rowCount });
      await recordHistory(context, [
        {
          action: 'import.stored',
          subjectId: String(pk),
          note: `${fileName}, ${formatCount(rowCount, 'Zeile', 'Zeilen')}`,
        },
      ]);
      return pk;
    });
  } finally {
    await outer.db.from(importsTable).where({ pk, state: 'running' }).delete();
  }
}
