/** Counters in the database, so that a limit holds across servers and restarts. */

import type { Db } from '#backend/db/db.ts';
import { isWorthRetrying } from '#backend/db/errors.ts';
import { sharedTable } from '#backend/db/table.ts';
import type { TimedJob } from '#backend/jobs/timed.ts';
import { MINUTE_MS } from '#common/domain/time.ts';

interface CounterRow {
  keyHash: string;
  hits: number;
  expiresAt: number;
}

const countersTable = sharedTable<CounterRow>('rate_counters');

/** `LAST_INSERT_ID(n)` hands the new count back with the write, so rivals cannot both read the same one. */
const COUNT = `
  INSERT INTO rate_counters (keyHash, hits, expiresAt) VALUES (:keyHash, LAST_INSERT_ID(1), :end)
  ON DUPLICATE KEY UPDATE
    hits = LAST_INSERT_ID(IF(expiresAt <= :now, 1, hits + 1)),
    expiresAt = IF(expiresAt <= :now, :end, expiresAt)`;

/** Counts a hit, and answers how many there have been in the window that the first of them opened. */
export function countHit(db: Db, keyHash: string, windowMs: number): Promise<number> {
  async function count({ knex }: Db): Promise<number> {
    const now = Date.now();
    const [{ insertId }] = (await knex.raw(COUNT, { keyHash, now, end: now + windowMs })) as [{ insertId: number }];
    return insertId;
  }
  // One round trip as a rule; only a clash between the nodes of a cluster needs a transaction's retries.
  return count(db).catch((error: unknown) => {
    if (!isWorthRetrying(error)) throw error;
    return db.transaction(count);
  });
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
