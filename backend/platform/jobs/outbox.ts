import type { Knex } from 'knex';
import { MINUTE_MS } from '#common/domain/time.ts';
import { TenantDb, type Db, type Query } from '../db/db.ts';
import { sharedTable, toJson, type Json } from '../db/table.ts';
import type { Services } from '../services.ts';

export interface OutboxRow {
  pk: number;
  tenantId: string | null;
  /** The entries of one booking run in order. */
  bookingPk: number | null;
  kind: string;
  payload: Json<unknown>;
  state: 'pending' | 'done' | 'failed';
  attempts: number;
  /** When it may run; while it runs, when its lease ends; afterwards, when it ended. */
  dueAt: number;
  lease: string | null;
  lastError: string | null;
  timeCreated: number;
}

export const outboxTable = sharedTable<OutboxRow>('outbox');

/** Work that reaches the outside world. It runs after its transaction has committed, at least once. */
export interface OutboxJob<Payload> {
  /** Stored with each entry, so never renamed. */
  kind: string;
  /** Somebody is waiting for it, so it passes a backlog. */
  isUrgent?: true;
  run(services: Services, payload: Payload, entry: OutboxRow): Promise<void>;
}

export interface OutboxEntry<Payload> {
  payload: Payload;
  bookingPk?: number;
  delayMs?: number;
}

/** Long enough for any request. */
const HOLD_MS = 30 * MINUTE_MS;

/**
 * Queues work in the caller's transaction, so that it happens if and only if that commits. Entries with a `hold`
 * wait, so that a request of several transactions can replace them at its end. If it breaks off, they run as they are.
 */
export async function enqueue<Payload>(
  db: Db,
  job: Pick<OutboxJob<Payload>, 'kind'> & Partial<OutboxJob<Payload>>,
  entries: readonly OutboxEntry<Payload>[],
  hold?: string,
): Promise<void> {
  const now = Date.now();
  await db.insertShared(
    outboxTable,
    entries.map(({ payload, bookingPk = null, delayMs = 0 }) => ({
      tenantId: db instanceof TenantDb ? db.tenantId : null,
      bookingPk,
      kind: job.kind,
      payload: toJson(payload),
      state: 'pending',
      attempts: 0,
      dueAt: now + (hold ? HOLD_MS : delayMs),
      lease: hold ?? null,
      lastError: null,
      timeCreated: now,
    })),
  );
}

export async function dropHeldEntries(db: Db, hold: string): Promise<void> {
  await dropEntries(db, await db.shared(outboxTable).where({ state: 'pending', lease: hold }).pluck('pk'));
}

/** Gives entries a new start. */
export async function restartEntries(db: Db, pks: readonly number[]): Promise<void> {
  await db.shared(outboxTable).whereIn('pk', pks).update({ state: 'pending', attempts: 0, dueAt: Date.now() });
}

export async function dropEntries(db: Db, pks: readonly number[]): Promise<void> {
  await db.shared(outboxTable).whereIn('pk', pks).delete();
}

/** Deletes the entries that `narrow` leaves, as for an erasure. Answers how many they were. */
export const purgeEntries = (db: Db, narrow: (entries: Query<OutboxRow>) => Knex.QueryBuilder): Promise<number> =>
  narrow(db.shared(outboxTable)).delete();
