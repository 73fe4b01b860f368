import type { Middleware } from 'koa';
import type { Logger } from 'pino';
import { Problem } from '#common/errors.ts';
import { isDatabaseAway } from '../db/errors.ts';

function problemOfFailure(error: unknown, log: Logger): Problem {
  if (error instanceof Problem) return error;
  log.error({ err: error }, 'request failed');
  return isDatabaseAway(error) ? new Problem('server.unreachable', { retryAfter: 2 }) : new Problem('server.failed');
}

/** Answers every failure with a problem document. Only unexpected ones are logged. */
export const answerProblems =
  (log: Logger): Middleware =>
  async (http, next) => {
    try {
      await next();
    } catch (error) {
      const { document } = problemOfFailure(error, log);
      if (document.retryAfter) http.set('Retry-After', String(document.retryAfter));
      http.set('Cache-Control', 'no-store');
      http.status = document.status;
      http.type = 'application/problem+json; charset=utf-8';
      http.body = JSON.stringify(document);
    }
  };
