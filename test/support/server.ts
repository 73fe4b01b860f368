import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { prepareFirstRun } from '#backend/cli/first-run.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { startServer } from '#backend/server.ts';
import { borrowDatabase } from './database.ts';
import { factoriesFor, OWNER, PASSWORD } from './factories.ts';
import { startSmtpServer } from './smtp.ts';

/**
 * The real server in this process, on an empty database and a real SMTP server of its own, until the file's tests end.
 * Call it at the top of a test file; `env` holds further settings.
 */
export async function startTestServer(env = {}, options = {}) {
  const [database, smtp, dataDir] = await Promise.all([
    borrowDatabase(),
    startSmtpServer(),
    mkdtemp(join(tmpdir(), 'belegwerk-')),
  ]);
  const environment = {
    PORT: '0',
    DATA_DIR: dataDir,
    DATABASE_URL: database.url,
    SECRET_KEY: 'a key that only tests use',
    ADMIN_EMAIL: OWNER,
    ADMIN_PASSWORD: PASSWORD,
    DEMO_DATA: '0',
    RATE_LIMIT_PER_MINUTE: '0',
    SMTP_URL: smtp.url,
    LOG_LEVEL: 'error',
    ...env,
  };
  const server = await startServer(readSettings(environment), { beforeListen: prepareFirstRun, ...options });
  afterAll(async () => {
    await server.close();
    await Promise.all([smtp.close(), database.drop(), rm(dataDir, { recursive: true })]);
  });
  const { url, services } = server;
  return { url, services, knex: services.db.knex, smtp, environment, ...(await factoriesFor(server)) };
}
