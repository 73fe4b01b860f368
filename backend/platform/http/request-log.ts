import { randomBytes } from 'node:crypto';
import type { Context, Middleware } from 'koa';
import type { Logger } from 'pino';

interface AnsweredRequest {
  method: string;
  /** The route's pattern. The address itself can hold tokens and names, and is never logged. */
  route: string;
  status: number;
  ms: number;
}

export type RequestObserver = (request: AnsweredRequest) => void;

const HEADER = 'X-Request-Id';
const SLOW_MS = 1000;

export const requestIdOf = (http: Context): string => String(http.response.get(HEADER));

/** Gives each request an id, keeping that of a proxy, and logs it. Reads that went well and fast are for `debug`. */
export const logRequests =
  (log: Logger, observe?: RequestObserver): Middleware =>
  async (http, next) => {
    const started = performance.now();
    const requestId = /^[\w-]{8,64}$/.test(http.get(HEADER)) ? http.get(HEADER) : randomBytes(6).toString('hex');
    http.set(HEADER, requestId);
    await next();

    const { method, status } = http;
    const route = String((http as { _matchedRoute?: string })._matchedRoute ?? 'other');
    const request = { method, route, status, ms: Math.round((performance.now() - started) * 10) / 10 };
    const isRoutine = ['GET', 'HEAD'].includes(method) && status < 400 && request.ms < SLOW_MS;
    log[isRoutine ? 'debug' : 'info']({ requestId, ...request }, 'request');
    observe?.(request);
  };
