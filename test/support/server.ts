import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach } from 'vitest';
import { outboxJobs } from '#backend/app.ts';
import { prepareFirstRun } from '#backend/cli/first-run.ts';
import { startBatch } from '#backend/platform/jobs/worker.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { startServer } from '#backend/server.ts';
import { borrowDatabase } from './database.ts';
import { factoriesFor, OWNER, PASSWORD } from './factories.ts';
import { startSmtpServer } from './smtp.ts';

/** Works the outbox off only while a test waits for a mail, and leaves what it has not waited for unsent. */
function sendOnDemand(services, smtp) {
  const waitFor = smtp.waitFor.bind(smtp);
  smtp.waitFor = async (...wish) => {
    const wait = { isOver: false };
    const mail = waitFor(...wish).finally(() => (wait.isOver = true));
    mail.catch(() => {});
    while (!wait.isOver) await ((await startBatch(services, outboxJobs))?.ended ?? sleep(25));
    return mail;
  };
  afterEach(() => services.db.knex('outbox').where({ state: 'pending' }).update({ state: 'done' }));
}

/**
 * The real server in this process, on an empty database and a real SMTP server of its own, until the file's tests end.
 * Call it at the top of a test file; `env` holds further settings.
 *
 * `mailsOnDemand` runs no background job, and so typesets no PDF for a mail that nobody reads. It is not for a file that
 * asserts that a mail does not come.
 */
export async function startTestServer(env = {}, { mailsOnDemand = false, ...options } = {}) {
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
  const server = await startServer(readSettings(environment), {
    beforeListen: prepareFirstRun,
    runsJobs: !mailsOnDemand,
    ...options,
  });
  if (mailsOnDemand) sendOnDemand(server.services, smtp);
  afterAll(async () => {
    await server.close();
    await Promise.all([smtp.close(), database.drop(), rm(dataDir, { recursive: true })]);
  });
  const { url, services } = server;
  return { url, services, knex: services.db.knex, smtp, environment, ...(await factoriesFor(server)) };
}
