import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { StartupError } from '../startup-error.ts';

export interface Listener {
  url: string;
  /** Takes no new connection, and ends once the running requests are answered. */
  close(): Promise<void>;
}

/** Below the 30 seconds after which container platforms kill. */
const DRAIN_PATIENCE_MS = 25_000;

/** Longer than the minute for which proxies keep a connection, or a request could meet one that is just being closed. */
const KEEP_ALIVE_MS = 65_000;

/** An event stream never finishes; its client reconnects. */
const isEventStream = (response: ServerResponse): boolean =>
  String(response.getHeader('Content-Type')).startsWith('text/event-stream') ||
  response.req.headers.accept === 'text/event-stream';

function urlOf(server: Server, host: string): string {
  const reachable = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

/** Opens a port. `prefix` is that of the two settings which a failure names. */
export async function listen(server: Server, host: string, port: number, prefix = ''): Promise<Listener> {
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const running = new Set<ServerResponse>();
  server.prependListener('request', (_request, response) => {
    if (!server.listening) response.setHeader('Connection', 'close');
    running.add(response.once('close', () => running.delete(response)));
  });

  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new StartupError(
      code === 'EADDRINUSE'
        ? `Der Port ${port} ist schon belegt. Beenden Sie das andere Programm oder wählen Sie mit ${prefix}PORT einen anderen.`
        : `Der Server kann ${host}:${port} nicht öffnen (${code}). Prüfen Sie ${prefix}HOST und ${prefix}PORT.`,
    );
  });

  return {
    url: urlOf(server, host),
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      const deadline = performance.now() + DRAIN_PATIENCE_MS;
      while (![...running].every(isEventStream) && performance.now() < deadline) await sleep(20);
      server.closeAllConnections();
      await closed;
    },
  };
}
