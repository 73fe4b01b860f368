import { randomUUID } from 'node:crypto';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { Db } from '../db/db.ts';
import { fromJson } from '../db/table.ts';
import type { Services } from '../services.ts';
import { PermanentFailure, TryLater } from './failures.ts';
import { outboxTable, type OutboxJob, type OutboxRow } from './outbox.ts';

const BATCH_SIZE = 8;

/** Longer than the time limit of any outside call. An entry whose server died is free again after it. */
const LEASE_MS = MINUTE_MS;

/** With the delays below, about a day. */
const MOST_ATTEMPTS = 100;

const retryDelay = (attempts: number): number => Math.min(1000 * 2 ** attempts, 15 * MINUTE_MS);

/** Takes due entries by a conditional update, so that of several servers exactly one gets each. */
async function leaseEntries(db: Db): Promise<OutboxRow[]> {
  const now = Date.now();
  const earlierOfBooking = db
    .knex('outbox as earlier')
    .whereRaw("earlier.bookingPk = outbox.bookingPk AND earlier.pk < outbox.pk AND earlier.state = 'pending'");
  const due = db.shared(outboxTable).where({ state: 'pending' }).where('dueAt', '<=', now);
  const pks = await due.clone().whereNotExists(earlierOfBooking).orderBy('dueAt').limit(BATCH_SIZE).pluck('pk');
  if (pks.length === 0) return [];

  const lease = randomUUID();
  await db.transaction(async (transaction) => {
    const stillDue = transaction
      .shared(outboxTable)
      .whereIn('pk', pks)
      .where({ state: 'pending' })
      .where('dueAt', '<=', now);
    await stillDue.update({ lease, dueAt: now + LEASE_MS }).increment('attempts');
  });
  return db.shared(outboxTable).whereIn('pk', pks).where({ lease });
}

async function attempt(
  services: Services,
  job: OutboxJob<never> | undefined,
  entry: OutboxRow,
): Promise<Partial<OutboxRow>> {
  try {
    if (!job) throw new Error(`Unbekannte Aufgabe ${entry.kind}`);
    await job.run(services, fromJson(entry.payload) as never, entry);
    return { state: 'done', dueAt: Date.now(), lastError: null };
  } catch (error) {
    if (error instanceof TryLater) return { dueAt: error.dueAt, attempts: entry.attempts - 1 };
    const lastError = (error instanceof Error ? error.message : String(error)).slice(0, 2000);
    const isFinal = error instanceof PermanentFailure || entry.attempts >= MOST_ATTEMPTS;
    // The cause may name a recipient, so it stays in the outbox and out of the log.
    services.log.warn({ entry: entry.pk, kind: entry.kind, attempts: entry.attempts, isFinal }, 'outbox entry failed');
    return isFinal
      ? { state: 'failed', dueAt: Date.now(), lastError }
      : { dueAt: Date.now() + retryDelay(entry.attempts), lastError };
  }
}

/** Runs one batch of the outbox, and says whether there was one. */
export async function workOffOutbox(services: Services, jobs: readonly OutboxJob<never>[]): Promise<boolean> {
  const entries = await leaseEntries(services.db);
  await Promise.all(
    entries.map(async (entry) => {
      const outcome = await attempt(
        services,
        jobs.find(({ kind }) => kind === entry.kind),
        entry,
      );
      await services.db.transaction(async (db) => {
        await db
          .shared(outboxTable)
          .where({ pk: entry.pk, lease: entry.lease })
          .update({ ...outcome, lease: null });
      });
    }),
  );
  return entries.length > 0;
}
