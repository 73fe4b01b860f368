import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import { Problem, problemKinds } from '#common/errors.ts';
import { isDatabaseAway, isWorthRetrying } from '../db/errors.ts';
import { requestIdOf } from './request-log.ts';

function problemOfFailure(error: unknown, requestId: string, log: Logger): Problem {
  if (error instanceof Problem) return error;
  log.error({ err: error, requestId }, 'request failed');
  if (isWorthRetrying(error)) return new Problem('server.busy', { retryAfter: 1 });
  if (isDatabaseAway(error)) return new Problem('server.unreachable', { retryAfter: 2 });
  // In the text itself, so that it is on every screenshot that reaches support.
  return new Problem('server.failed', {
    detail: `${problemKinds['server.failed'].detail} Fehlerkennung: ${requestId}`,
  });
}

/** Answers every failure with a problem document. Only unexpected ones are logged. */
export const answerProblems =
  (log: Logger): Middleware =>
  async (http, next) => {
    try {
      await next();
    } catch (error) {
      const requestId = requestIdOf(http);
      const document = { ...problemOfFailure(error, requestId, log).document, requestId };
      if (document.retryAfter) http.set('Retry-After', String(document.retryAfter));
      http.set('Cache-Control', 'no-store');
      http.status = document.status;
      http.type = 'application/problem+json; charset=utf-8';
      http.body = JSON.stringify(document);
    }
  };
