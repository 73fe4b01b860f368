import { createServer, type Server } from 'node:http';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { RequestObserver } from '../http/request-log.ts';
import { readOutboxState } from '../jobs/outbox-state.ts';
import { version } from '../package-info.ts';
import type { Services } from '../services.ts';
import { isPaused } from '../system/pause.ts';

export interface Metrics {
  observe: RequestObserver;
  /** Answers `/metrics`. It listens on a port of its own, so that no proxy rule can make it public by accident. */
  server: Server;
}

export function createMetrics({ db }: Services): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `belegwerk_${name}`, help, labelNames, registers });

  collectDefaultMetrics({ register: registry });
  gauge('build_info', 'The running version', ['version']).set({ version }, 1);
  const databaseUp = gauge('database_up', '1 if the database answered this scrape');
  const paused = gauge('paused', '1 from a restore until it is resumed');
  const outboxEntries = gauge('outbox_entries', 'Mails and outside calls that wait or have failed for good', ['state']);
  const outboxWait = gauge('outbox_longest_wait_seconds', 'Age of the oldest waiting entry');
  const durations = new Histogram({
    name: 'belegwerk_http_request_duration_seconds',
    help: 'Time until the answer begins',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    registers,
  });

  async function scrape(): Promise<string> {
    try {
      const { pending, failed, longestWaitMs } = await readOutboxState(db);
      outboxEntries.set({ state: 'pending' }, pending);
      outboxEntries.set({ state: 'failed' }, failed);
      outboxWait.set(longestWaitMs / 1000);
      paused.set(Number(await isPaused(db)));
      databaseUp.set(1);
    } catch {
      databaseUp.set(0);
    }
    return registry.metrics();
  }

  return {
    observe: ({ method, route, status, ms }) => durations.observe({ method, route, status }, ms / 1000),
    server: createServer((request, response) => {
      if (request.url !== '/metrics') response.writeHead(404).end();
      else void scrape().then((text) => response.writeHead(200, { 'Content-Type': registry.contentType }).end(text));
    }),
  };
}
