import type { Db } from '../db/db.ts';
import { outboxTable } from './outbox.ts';

export interface OutboxState {
  pending: number;
  failed: number;
  /** How long the oldest pending entry has waited; 0 if there is none. */
  longestWaitMs: number;
}

export async function readOutboxState(db: Db): Promise<OutboxState> {
  const groups: { state: string; entries: number; oldest: number }[] = await db
    .knex(outboxTable.name)
    .whereIn('state', ['pending', 'failed'])
    .groupBy('state')
    .select('state', db.knex.raw('COUNT(*) AS entries'), db.knex.raw('MIN(timeCreated) AS oldest'));
  const pending = groups.find(({ state }) => state === 'pending');
  return {
    pending: pending?.entries ?? 0,
    failed: groups.find(({ state }) => state === 'failed')?.entries ?? 0,
    longestWaitMs: pending ? Date.now() - pending.oldest : 0,
  };
}
