/** The keys of changes that were made, each with its answer for as long as a repeat is likely. */

import { omit } from 'es-toolkit';
import { DAY_MS, MINUTE_MS } from '#common/domain/time.ts';
import type { ProblemDocument } from '#common/errors.ts';
import type { Context } from '../context.ts';
import type { Db } from '../db/db.ts';
import { isDuplicateKey, isWorthRetrying } from '../db/errors.ts';
import { sharedTable } from '../db/table.ts';
import type { TimedJob } from '../jobs/timed.ts';

/** A request that came with a key. Only digests are kept of what it holds. */
export interface KeyedRequest {
  keyHash: string;
  requestHash: string;
  /** No foreign key, because the answer to a tenant's deletion outlives the tenant. */
  ofTenant: string | null;
  userPk: number | null;
  sessionHash: string | null;
  answersSecret?: true;
}

export interface KeyRow extends Omit<KeyedRequest, 'answersSecret'> {
  /** A `spent` key has no answer any more, or never got one, and still keeps its change from being made again. */
  state: 'running' | 'answered' | 'spent';
  /** A sealed `Answer`. */
  answer: string | null;
  /** When the state ends. */
  dueAt: number;
}

export interface Answer {
  body?: unknown;
  cookies?: string[];
  /** In place of a body, where a change in steps may have done a part before it was refused. */
  refusal?: ProblemDocument;
}

const keysTable = sharedTable<KeyRow>('request_keys');

/** A running request renews its key more often than this, so one that has not was cut off with its server. */
export const RUNNING_MS = 30_000;
const ANSWER_MS = DAY_MS;
/** A cookie opens a session, and so may a token or a recovery code. */
const ANSWER_WITH_SECRET_MS = 5 * MINUTE_MS;
const SPENT_MS = 30 * DAY_MS;

/** An earlier request has the key, and may still be running. */
export class KeyTaken extends Error {}

/** The insert waits for a transaction that holds one of the keys, and so learns whether that one commits. */
export async function claimKeys(db: Db, requests: readonly KeyedRequest[]): Promise<void> {
  const dueAt = Date.now() + RUNNING_MS;
  const rows = requests.map((request): KeyRow => ({
    ...omit(request, ['answersSecret']),
    state: 'running',
    answer: null,
    dueAt,
  }));
  await db.insertShared(keysTable, rows).catch((error: unknown) => {
    throw isDuplicateKey(error) || isWorthRetrying(error) ? new KeyTaken() : error;
  });
}

export async function keepAnswers(
  { db, services }: Context,
  answered: readonly { request: KeyedRequest; answer: Answer }[],
): Promise<void> {
  if (answered.length === 0) return;
  const rows = answered.map(({ request: { answersSecret, ...request }, answer }): KeyRow => ({
    ...request,
    state: 'answered',
    answer: services.secrets.seal(JSON.stringify(answer)),
    dueAt: Date.now() + (answer.cookies || answersSecret ? ANSWER_WITH_SECRET_MS : ANSWER_MS),
  }));
  await db.transaction((transaction) => transaction.overwriteShared(keysTable, rows));
}

export const findKey = (db: Db, keyHash: string): Promise<KeyRow | undefined> =>
  db.shared(keysTable).where({ keyHash }).first();

export async function renewKey(db: Db, keyHash: string): Promise<void> {
  await db
    .shared(keysTable)
    .where({ keyHash, state: 'running' })
    .update({ dueAt: Date.now() + RUNNING_MS });
}

export async function releaseKeys(db: Db, keyHashes: readonly string[]): Promise<void> {
  if (keyHashes.length > 0) await db.shared(keysTable).whereIn('keyHash', keyHashes).delete();
}

const spent = (): Partial<KeyRow> => ({ state: 'spent', answer: null, dueAt: Date.now() + SPENT_MS });

export async function spendKey(db: Db, keyHash: string): Promise<void> {
  await db.shared(keysTable).where({ keyHash }).update(spent());
}

/**
 * For an erasure. Nobody can tell whom a sealed answer names, so all of a tenant's go, or with null those of the whole
 * installation. Their keys stay.
 */
export async function forgetAnswers(db: Db, tenantId: string | null): Promise<void> {
  const answered = db.shared(keysTable).where({ state: 'answered' });
  if (tenantId !== null) answered.where((rows) => void rows.where({ ofTenant: tenantId }).orWhereNull('ofTenant'));
  await answered.update(spent());
}

export const dropExpiredAnswers: TimedJob = {
  name: 'answers',
  everyMs: 5 * MINUTE_MS,
  async run({ db }): Promise<void> {
    const now = Date.now();
    await db.shared(keysTable).where({ state: 'spent' }).where('dueAt', '<=', now).delete();
    await db.shared(keysTable).where({ state: 'answered' }).where('dueAt', '<=', now).update(spent());
    // A younger one may be a long transaction's, whose lock this would wait for.
    await db
      .shared(keysTable)
      .where({ state: 'running' })
      .where('dueAt', '<=', now - DAY_MS)
      .update(spent());
  },
};
