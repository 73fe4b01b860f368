import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Knex } from 'knex';
import { connect } from './db/connection.ts';
import { Db } from './db/db.ts';
import { migrate } from './db/migrate.ts';
import { createApp } from './http/app.ts';
import { createMailer } from './integrations/mail/mailer.ts';
import { startJobs } from './jobs/index.ts';
import { createLog } from './log.ts';
import { Secrets } from './secrets.ts';
import type { Services } from './services.ts';
import type { ServerSettings } from './settings.ts';
import { StartupError } from './startup-error.ts';

export interface RunningServer {
  /** Where it listens. */
  url: string;
  services: Services;
  close(): Promise<void>;
}

const codeOf = (error: unknown): string => (error as { code?: string }).code ?? 'keine Antwort';

async function assertReachable(knex: Knex): Promise<void> {
  await knex.raw('SELECT 1').catch((error: unknown) => {
    throw new StartupError(
      `Die Datenbank ist nicht erreichbar (${codeOf(error)}). Prüfen Sie DATABASE_URL und ob der Datenbankserver läuft.`,
    );
  });
}

async function listen(server: Server, { host, port }: ServerSettings): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new StartupError(
      codeOf(error) === 'EADDRINUSE'
        ? `Der Port ${port} ist schon belegt. Beenden Sie das andere Programm oder wählen Sie mit PORT einen anderen.`
        : `Der Server kann ${host}:${port} nicht öffnen (${codeOf(error)}). Prüfen Sie HOST und PORT.`,
    );
  });
  const reachableHost = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${reachableHost.includes(':') ? `[${reachableHost}]` : reachableHost}:${(server.address() as AddressInfo).port}`;
}

/** Connects, migrates, serves and runs the background jobs. `beforeListen` runs before any request is answered. */
export async function startServer(
  settings: ServerSettings,
  { beforeListen }: { beforeListen?: (services: Services) => Promise<void> } = {},
): Promise<RunningServer> {
  const knex = connect(settings.databaseUrl);
  const mailer = createMailer(settings);
  // The port is taken first, so that a start that cannot serve does not use up the first run and its password.
  const server = createServer((_request, response) => response.writeHead(503, { 'Retry-After': 2 }).end());

  async function release(): Promise<void> {
    await new Promise((resolve) => server.close(resolve));
    mailer.close();
    await knex.destroy();
  }

  try {
    await assertReachable(knex);
    const url = await listen(server, settings);
    await migrate(knex);
    const services: Services = {
      settings,
      publicUrl: (settings.publicUrl ?? url).replace(/\/$/, ''),
      db: new Db(knex),
      secrets: new Secrets(settings.secretKey),
      mailer,
      log: createLog(settings.logLevel),
    };
    await beforeListen?.(services);

    const answer = createApp(services).callback();
    server.removeAllListeners('request').on('request', (request, response) => void answer(request, response));
    const jobs = startJobs(services);
    return { url, services, close: () => jobs.stop().then(release) };
  } catch (error) {
    await release();
    throw error;
  }
}
