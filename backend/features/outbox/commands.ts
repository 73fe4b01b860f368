import { inTransaction, type Context } from '#backend/context.ts';
import type { Query } from '#backend/db/db.ts';
import { outboxTable, type OutboxRow } from '#backend/jobs/outbox.ts';
import { formatCount } from '#common/domain/format.ts';
import { notFound } from '#common/errors.ts';
import type { HistoryAction } from '../history/actions.ts';
import { recordHistory } from '../history/commands.ts';

/** The entries that someone may handle. */
type Reach<C> = (context: C) => Query<OutboxRow>;

async function lockEntries(rows: Query<OutboxRow>, ids: number[]): Promise<OutboxRow[]> {
  const entries = await rows.whereIn('pk', ids).forUpdate();
  if (entries.length === 0) throw notFound('Der Eintrag ist inzwischen zugestellt, verworfen oder wird noch versucht.');
  return entries;
}

const record = (context: Context, action: HistoryAction, count: number): Promise<void> =>
  recordHistory(context, [{ action, subjectId: '', note: formatCount(count, 'Eintrag', 'Einträge') }]);

/** An entry that is running just now is left to it, or it would go out twice. */
export const retryEntries = <C extends Context>(outer: C, reach: Reach<C>, ids: number[]): Promise<void> =>
  inTransaction(outer, async (context) => {
    const entries = await lockEntries(reach(context), ids);
    const resting = entries.filter(({ lease }) => lease === null).map(({ pk }) => pk);
    if (resting.length === 0) return;
    await context.db
      .shared(outboxTable)
      .whereIn('pk', resting)
      .update({ state: 'pending', attempts: 0, dueAt: Date.now() });
    await record(context, 'outbox.retried', resting.length);
  });

export const discardEntries = <C extends Context>(outer: C, reach: Reach<C>, ids: number[]): Promise<void> =>
  inTransaction(outer, async (context) => {
    const pks = (await lockEntries(reach(context).where({ state: 'failed' }), ids)).map(({ pk }) => pk);
    await context.db.shared(outboxTable).whereIn('pk', pks).delete();
    await record(context, 'outbox.discarded', pks.length);
  });
