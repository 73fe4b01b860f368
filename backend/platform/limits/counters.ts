/** Counters in the database, so that a limit holds across servers and restarts. */

import { MINUTE_MS } from '#common/domain/time.ts';
import type { Db } from '../db/db.ts';
import { isWorthRetrying } from '../db/errors.ts';
import { sharedTable } from '../db/table.ts';
import type { TimedJob } from '../jobs/timed.ts';

interface CounterRow {
  keyHash: string;
  hits: number;
  expiresAt: number;
}

const countersTable = sharedTable<CounterRow>('rate_counters');

/** `LAST_INSERT_ID(n)` hands the new count back with the write, so rivals cannot both read the same one. */
const COUNT = `
  INSERT INTO rate_counters (keyHash, hits, expiresAt) VALUES (:keyHash, LAST_INSERT_ID(:hits), :end)
  ON DUPLICATE KEY UPDATE
    hits = LAST_INSERT_ID(IF(expiresAt <= :now, :hits, hits + :hits)),
    expiresAt = IF(expiresAt <= :now, :end, expiresAt)`;

/** Counts hits, and answers how many there have been in the window that the first of them opened. */
export function countHit(db: Db, keyHash: string, windowMs: number, hits = 1): Promise<number> {
  async function count({ knex }: Db): Promise<number> {
    const now = Date.now();
    const [{ insertId }] = (await knex.raw(COUNT, { keyHash, hits, now, end: now + windowMs })) as [
      { insertId: number },
    ];
    return insertId;
  }
  // One round trip as a rule; only a clash between the nodes of a cluster needs a transaction's retries.
  return count(db).catch((error: unknown) => {
    if (!isWorthRetrying(error)) throw error;
    return db.transaction(count);
  });
}

/** In a transaction: counts on many counters that never start anew, and answers where each of them stands. */
export async function countAllHits(
  db: Db,
  hitsByKey: ReadonlyMap<string, number>,
  lifetimeMs: number,
): Promise<Map<string, number>> {
  // Sorted, so that two transactions lock the counters that they share in one order.
  const keys = [...hitsByKey.keys()].toSorted();
  if (keys.length === 0) return new Map();
  const expiresAt = Date.now() + lifetimeMs;
  await db
    .shared(countersTable)
    .insert(keys.map((keyHash) => ({ keyHash, hits: hitsByKey.get(keyHash), expiresAt })))
    .onConflict('keyHash')
    .merge({ hits: db.knex.raw('hits + VALUES(hits)') });
  const counters = await db.shared(countersTable).whereIn('keyHash', keys);
  return new Map(counters.map(({ keyHash, hits }) => [keyHash, hits]));
}

export async function secondsLeft(db: Db, keyHash: string): Promise<number> {
  const counter = await db.shared(countersTable).where({ keyHash }).first('expiresAt');
  return Math.max(1, Math.ceil(((counter?.expiresAt ?? 0) - Date.now()) / 1000));
}

export async function forgetHits(outer: Db, keyHash?: string): Promise<void> {
  await outer.transaction(async (db) => {
    await db
      .shared(countersTable)
      .where(keyHash ? { keyHash } : {})
      .delete();
  });
}

export const dropExpiredCounters: TimedJob = {
  name: 'counters',
  everyMs: 5 * MINUTE_MS,
  async run({ db }): Promise<void> {
    await db.shared(countersTable).where('expiresAt', '<=', Date.now()).delete();
  },
};
