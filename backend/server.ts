import { createServer, type RequestListener } from 'node:http';
import { handlers, outboxJobs, timedJobs } from './app.ts';
import { createServices } from './create-services.ts';
import { connect } from './platform/db/connection.ts';
import { migrate } from './platform/db/migrate.ts';
import { assertReachable } from './platform/db/reachable.ts';
import { DatabaseWatch } from './platform/db/watch.ts';
import { listen, type Listener } from './platform/http/listener.ts';
import type { RequestObserver } from './platform/http/request-log.ts';
import { startJobs } from './platform/jobs/start.ts';
import { createApp } from './platform/server/koa.ts';
import type { Services } from './platform/services.ts';
import type { ServerSettings } from './platform/settings.ts';
import { assertKeyFits } from './platform/system/key-check.ts';

export interface RunningServer {
  /** Where it listens. */
  url: string;
  services: Services;
  /** Ends once the running requests and jobs have. */
  close(): Promise<void>;
}

/** Alive but not ready: a long migration must not get the process restarted. */
const answerWhileStarting: RequestListener = ({ url }, response) => {
  if (url === '/health/live') response.writeHead(200, { 'Content-Type': 'application/json' }).end('{"status":"ok"}');
  else response.writeHead(503, { 'Retry-After': 2 }).end();
};

async function serveMetrics(services: Services): Promise<(Listener & { observe: RequestObserver }) | undefined> {
  const { metricsHost, metricsPort } = services.settings;
  if (metricsPort === null) return undefined;
  const { server, observe } = (await import('./platform/server/metrics.ts')).createMetrics(services);
  return { ...(await listen(server, metricsHost, metricsPort, 'METRICS_')), observe };
}

interface StartOptions {
  /** Runs before any request is answered. */
  beforeListen?: (services: Services) => Promise<void>;
  /** Where the database keeps its files, if it is the embedded one. */
  databaseFolder?: string;
  /** False leaves the outbox and the timed jobs to other servers. */
  runsJobs?: boolean;
}

/** Connects, migrates, serves and runs the background jobs. */
export async function startServer(
  settings: ServerSettings,
  { beforeListen, databaseFolder, runsJobs = true }: StartOptions = {},
): Promise<RunningServer> {
  const watch = new DatabaseWatch(databaseFolder);
  const knex = connect(settings.databaseUrl, watch.track);
  let services: Services | undefined;
  const running: { close(): Promise<void> }[] = [];

  async function close(): Promise<void> {
    await Promise.all(running.map((part) => part.close()));
    services?.mailer.close();
    // The watch ends last, since only it can free what waits for a stalled database.
    await knex.destroy();
    watch.stop();
  }

  try {
    await assertReachable(knex);
    // The port is taken first, so that a start that cannot serve does not use up the first run and its password.
    const server = createServer(answerWhileStarting);
    const listener = await listen(server, settings.host, settings.port);
    running.push(listener);
    await migrate(knex);
    services = createServices(settings, knex, listener.url, watch);
    running.push(services.live);
    await assertKeyFits(services.db, services.secrets);
    const metrics = await serveMetrics(services);
    if (metrics) running.push(metrics);
    await beforeListen?.(services);

    watch.start(knex, settings.databaseUrl, services.log);
    const answer = createApp(services, handlers, metrics?.observe).callback();
    server.off('request', answerWhileStarting).on('request', (request, response) => void answer(request, response));
    const jobs = runsJobs && startJobs(services, outboxJobs, timedJobs);
    if (jobs) running.push({ close: () => jobs.stop() });
    return { url: listener.url, services, close };
  } catch (error) {
    await close();
    throw error;
  }
}
