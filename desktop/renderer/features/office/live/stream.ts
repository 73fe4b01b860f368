/** The server's event stream, held by one window for all: a browser opens only six connections to a server. */

import { PING_MS, type LiveChange } from '#common/api/office/live.ts';
import { pathOf } from '#common/client.ts';

/** `ready` follows each (re)connection, after which anything may have changed. */
export type LiveSignal = 'ready' | 'everything' | 'ping' | 'lost' | LiveChange[];

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 10_000;
/** A pulled cable sends no error. */
const SILENCE_MS = 2.5 * PING_MS;

/** Listens, and connects again whenever the stream ends, until `stop`. */
function holdStream(tenantId: string, tell: (signal: LiveSignal) => void, stop: AbortSignal): Promise<void> {
  let source: EventSource | undefined;
  let timer = 0;
  let retryMs = FIRST_RETRY_MS;

  function next(step: () => void, ms: number): void {
    clearTimeout(timer);
    timer = window.setTimeout(step, ms);
  }

  function lose(): void {
    source?.close();
    tell('lost');
    next(open, retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }

  function open(): void {
    source = new EventSource(pathOf('GET /api/{tenantId}/live', { params: { tenantId } }));
    source.addEventListener('error', lose);
    next(lose, SILENCE_MS);
    for (const event of ['ready', 'changes', 'everything', 'ping'] as const) {
      source.addEventListener(event, ({ data }: MessageEvent<string>) => {
        retryMs = FIRST_RETRY_MS;
        next(lose, SILENCE_MS);
        tell(event === 'changes' ? (JSON.parse(data) as LiveChange[]) : event);
      });
    }
  }

  if (stop.aborted) return Promise.resolve();
  open();
  return new Promise((resolve) =>
    stop.addEventListener('abort', () => {
      clearTimeout(timer);
      source?.close();
      resolve();
    }),
  );
}

/** Answers the function that ends it. When the window that holds the stream closes, the next one takes over. */
export function followTenant(tenantId: string, onSignal: (signal: LiveSignal) => void): () => void {
  const name = `live ${tenantId}`;
  const stopping = new AbortController();
  const channel = new BroadcastChannel(name);
  channel.addEventListener('message', ({ data }: MessageEvent<LiveSignal>) => onSignal(data));

  // Locks exist on HTTPS and on this computer only. Elsewhere each window listens for itself.
  if ('locks' in navigator) {
    const tellAll = (signal: LiveSignal): void => {
      channel.postMessage(signal);
      onSignal(signal);
    };
    navigator.locks
      .request(name, { signal: stopping.signal }, () => holdStream(tenantId, tellAll, stopping.signal))
      .catch((error: unknown) => stopping.signal.aborted || reportError(error));
  } else void holdStream(tenantId, onSignal, stopping.signal);

  return () => {
    stopping.abort();
    channel.close();
  };
}
