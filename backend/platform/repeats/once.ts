/** Making a change under its key. Each function throws `KeyTaken`, and does nothing, where the key is not free. */

import { partition } from 'es-toolkit';
import type { Context as KoaContext } from 'koa';
import { Problem } from '#common/errors.ts';
import { STATUS_HEADER } from '#common/idempotency.ts';
import { inTransaction, type Context } from '../context.ts';
import { claimKeys, keepAnswers, releaseKeys, renewKey, RUNNING_MS, spendKey, type KeyedRequest } from './store.ts';

/**
 * In the caller's transaction. `act` gives an answer or a refusal for each request, in their order; null is a request without
 * a key. A refusal leaves its key free.
 */
export async function actOnceForAll<Body>(
  context: Context,
  requests: readonly (KeyedRequest | null)[],
  act: () => Promise<Body[]>,
): Promise<Body[]> {
  await claimKeys(
    context.db,
    requests.filter((request) => request !== null),
  );
  const bodies = await act();
  const [refused, answered] = partition(
    requests.flatMap((request, index) => (request ? { request, answer: { body: bodies[index] } } : [])),
    ({ answer }) => answer.body instanceof Problem,
  );
  await keepAnswers(context, answered);
  await releaseKeys(
    context.db,
    refused.map(({ request }) => request.keyHash),
  );
  return bodies;
}

/** The key and the answer commit with the change or not at all, so neither a refusal nor a crash leaves a trace. */
export const actOnce = <C extends Context, Body>(
  outer: C,
  request: KeyedRequest | null,
  act: (context: C) => Promise<Body>,
): Promise<Body> =>
  inTransaction(outer, async (context) => {
    const [answer] = await actOnceForAll(context, [request], async () => [await act(context)]);
    return answer as Body;
  });

/** Bad input, a missing right or record and a limit are all found before the first step. */
const isRefusedAtOnce = (error: unknown): boolean =>
  error instanceof Problem && error.document.status < 500 && error.document.status !== 409;

/** For a change that no transaction can take back. If it breaks off, its key stays used, so that no step runs twice. */
export async function actOnceInSteps(
  context: Context,
  http: KoaContext,
  request: KeyedRequest,
  act: () => Promise<unknown>,
): Promise<unknown> {
  const { db, log } = context.services;
  const { keyHash } = request;
  const report = (err: unknown): void => log.warn({ err }, 'the key of a request was not updated');
  await claimKeys(db, [request]);
  const renewing = setInterval(() => void renewKey(db, keyHash).catch(report), RUNNING_MS / 6);
  try {
    const body = await act();
    const cookies = http.res.getHeader('Set-Cookie') as string[] | undefined;
    await keepAnswers(context, [{ request, answer: { body, cookies } }]).catch(report);
    return body;
  } catch (error) {
    if (isRefusedAtOnce(error)) {
      await releaseKeys(db, [keyHash]).catch(report);
      throw error;
    }
    http.set(STATUS_HEADER, 'first');
    await (
      error instanceof Problem && error.document.status === 409
        ? keepAnswers(context, [{ request, answer: { refusal: error.document } }])
        : spendKey(db, keyHash)
    ).catch(report);
    throw error;
  } finally {
    clearInterval(renewing);
  }
}
