import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { union } from 'es-toolkit';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { Db } from '../db/db.ts';
import { fromJson } from '../db/table.ts';
import type { Services } from '../services.ts';
import { FailureUntil, PermanentFailure, TryLater } from './failures.ts';
import { outboxTable, type OutboxJob, type OutboxRow } from './outbox.ts';

const BATCH_SIZE = 8;

/** An entry whose server died is free again after this. A running one is renewed, as a mail can take ten minutes. */
const LEASE_MS = MINUTE_MS;
const RENEWAL_MS = LEASE_MS / 4;

/** The next batch starts after this at the latest, so that one slow server does not hold up all other work. */
const BATCH_PATIENCE_MS = 15_000;

/** With the delays below, about a day. */
const MOST_ATTEMPTS = 100;

const retryDelay = (attempts: number): number => Math.min(1000 * 2 ** attempts, 15 * MINUTE_MS);

/** For so long does an urgent entry pass the others. Looking further back would mean reading all of a backlog. */
const URGENCY_MS = MINUTE_MS;

/** The entries of the next batch: the oldest that are due, and behind a backlog the urgent ones first. */
async function findDueEntries(db: Db, jobs: readonly OutboxJob<never>[], now: number): Promise<number[]> {
  // The statistics of an outbox that was empty a moment ago would have the database pass a whole backlog for each entry.
  const earlierOfBooking = db.knex
    .fromRaw('outbox AS earlier FORCE INDEX (bookingPk)')
    .whereRaw("earlier.bookingPk = outbox.bookingPk AND earlier.pk < outbox.pk AND earlier.state = 'pending'");
  const due = db
    .shared(outboxTable)
    .where({ state: 'pending' })
    .where('dueAt', '<=', now)
    .whereNotExists(earlierOfBooking)
    .orderBy('dueAt')
    .limit(BATCH_SIZE);
  const oldest = await due.clone().pluck('pk');
  if (oldest.length < BATCH_SIZE) return oldest;
  const kinds = jobs.filter(({ isUrgent }) => isUrgent).map(({ kind }) => kind);
  const urgent = await due
    .whereIn('kind', kinds)
    .where('dueAt', '>', now - URGENCY_MS)
    .pluck('pk');
  return union(urgent, oldest).slice(0, BATCH_SIZE);
}

/** Takes due entries by a conditional update, so that of several servers exactly one gets each. */
async function leaseEntries(db: Db, jobs: readonly OutboxJob<never>[]): Promise<OutboxRow[]> {
  const now = Date.now();
  const pks = await findDueEntries(db, jobs, now);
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
    const wait = error instanceof FailureUntil ? error : null;
    if (wait && !wait.isAttempt) return { dueAt: wait.dueAt, attempts: entry.attempts - 1, lastError };
    const isFinal = error instanceof PermanentFailure || entry.attempts >= MOST_ATTEMPTS;
    // The cause may name a recipient, so it stays in the outbox and out of the log.
    services.log.warn({ entry: entry.pk, kind: entry.kind, attempts: entry.attempts, isFinal }, 'outbox entry failed');
    return isFinal
      ? { state: 'failed', dueAt: Date.now(), lastError }
      : { dueAt: wait?.dueAt ?? Date.now() + retryDelay(entry.attempts), lastError };
  }
}

/** Changes nothing once the lease has ended or passed to another server. */
const updateLeased = (outer: Db, { pk, lease }: OutboxRow, changes: Partial<OutboxRow>): Promise<number> =>
  outer.transaction(async (db) => db.shared(outboxTable).where({ pk, lease }).update(changes));

async function runEntry(services: Services, jobs: readonly OutboxJob<never>[], entry: OutboxRow): Promise<void> {
  const { db, log } = services;
  const report = (error: unknown): void => log.error({ err: error, entry: entry.pk }, 'outbox entry not updated');
  const renew = (): void => void updateLeased(db, entry, { dueAt: Date.now() + LEASE_MS }).catch(report);
  const renewal = setInterval(renew, RENEWAL_MS).unref();
  const job = jobs.find(({ kind }) => kind === entry.kind);
  const outcome = await attempt(services, job, entry);
  clearInterval(renewal);
  await updateLeased(db, entry, { ...outcome, lease: null }).catch(report);
}

export interface Batch {
  /** An entry that takes long goes on by itself. */
  ended: Promise<unknown>;
}

/** Starts the next entries of the outbox, if any are due. */
export async function startBatch(services: Services, jobs: readonly OutboxJob<never>[]): Promise<Batch | null> {
  const entries = await leaseEntries(services.db, jobs);
  if (entries.length === 0) return null;
  const finished = Promise.all(entries.map((entry) => runEntry(services, jobs, entry)));
  return { ended: Promise.race([finished, sleep(BATCH_PATIENCE_MS, undefined, { ref: false })]) };
}
