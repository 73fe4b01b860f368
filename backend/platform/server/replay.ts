/** Telling a repeat from a first request, and giving it the first one's answer. */

import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RouterContext } from '@koa/router';
import { Problem } from '#common/errors.ts';
import { KEY_HEADER, STATUS_HEADER } from '#common/idempotency.ts';
import type { Context } from '../context.ts';
import type { UploadedFile } from '../http/body.ts';
import { sessionTokenOf } from '../http/session-cookie.ts';
import { findKey, KeyTaken, type Answer, type KeyedRequest, type KeyRow } from '../repeats/store.ts';
import { digestOf, digestWithKey } from '../tokens.ts';

/** So long does a repeat wait for the first request to end, before its sender is asked to come again. */
const PATIENCE_MS = 10_000;
const PAUSE_MS = 200;

export interface Input {
  query: unknown;
  body: unknown;
}

/** A key holds for one address. */
const hashKey = (http: RouterContext): string =>
  createHash('sha256')
    .update(`${http.method} ${http.path} ${digestOf(http.get(KEY_HEADER))}`)
    .digest('hex');

export function identifyRequest({ services, viewer }: Context, http: RouterContext, input: Input): KeyedRequest {
  const { file } = (input.body ?? {}) as { file?: UploadedFile };
  const body = file ? { ...(input.body as object), file: [file.name, digestOf(file.content)] } : input.body;
  const token = sessionTokenOf(http);
  return {
    keyHash: hashKey(http),
    // Keyed, because a password could be found from a plain digest.
    requestHash: digestWithKey(services.settings.secretKey, http.get(KEY_HEADER), JSON.stringify([input.query, body])),
    ofTenant: http.params.tenantId ?? null,
    userPk: viewer?.pk ?? null,
    sessionHash: token ? digestOf(token) : null,
  };
}

/** The session counts beside the user, because a sign-out or a new password has ended it. A guest has only the key. */
const isSameCaller = (first: KeyRow, repeat: KeyedRequest): boolean =>
  first.userPk === null || first.userPk === repeat.userPk || first.sessionHash === repeat.sessionHash;

const isRunning = ({ state, dueAt }: KeyRow): boolean => state === 'running' && dueAt > Date.now();

function replayAnswer({ services }: Context, http: RouterContext, first: KeyRow, repeat: KeyedRequest): unknown {
  http.set(STATUS_HEADER, 'repeat');
  if (first.requestHash !== repeat.requestHash || !isSameCaller(first, repeat)) throw new Problem('checkout.keyReused');
  if (first.answer === null || first.dueAt <= Date.now()) throw new Problem('request.alreadyDone');
  const { body, cookies, refusal } = JSON.parse(services.secrets.open(first.answer)) as Answer;
  if (refusal) throw new Problem(refusal.code, refusal);
  if (cookies) http.set('Set-Cookie', cookies);
  return body;
}

/**
 * Tries the request as a first one, which costs the usual case no lookup. Where its key is taken, the earlier request's
 * answer is given. So it is after a refusal, since the change itself may have removed the right or the tenant.
 */
export async function actOrReplay(
  context: Context,
  http: RouterContext,
  readInput: () => Promise<Input>,
  act: () => Promise<unknown>,
): Promise<unknown> {
  const deadline = Date.now() + PATIENCE_MS;
  do {
    try {
      const body = await act();
      http.set(STATUS_HEADER, 'first');
      return body;
    } catch (error) {
      const isOwnOutcome = http.res.hasHeader(STATUS_HEADER);
      if (isOwnOutcome || !(error instanceof KeyTaken || error instanceof Problem)) throw error;
      const first = await findKey(context.db, hashKey(http));
      if (first && !isRunning(first))
        return replayAnswer(context, http, first, identifyRequest(context, http, await readInput()));
      if (!first && error instanceof Problem) throw error;
    }
    await sleep(PAUSE_MS);
  } while (Date.now() < deadline);
  throw new Problem('request.running', { retryAfter: 2 });
}
