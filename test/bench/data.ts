import { rm } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { prepareFirstRun } from '#backend/cli/first-run.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { startServer } from '#backend/server.ts';
import { owner } from '#test/support/server-process.ts';
import { generate, TENANT } from './generator.ts';

async function fill(environment, size) {
  const server = await startServer(readSettings(environment), { beforeListen: prepareFirstRun });
  let [count, reported] = [0, 0];
  await generate(server.services, size, (stored) => {
    count += stored;
    if (count - reported >= size / 10) console.log(`  ${(reported = count)} bookings`);
  });
  const { knex } = server.services.db;
  await knex.raw(
    'ANALYZE TABLE bookings, booking_items, booking_words, occupancy, customers, history, charge_sources, charges, open_items',
  );
  await server.close();
}

/** Generating takes three times as long once the indexes outgrow the buffer pool. Nothing is measured meanwhile. */
async function inAHurry(knex, work) {
  const [[{ usual }]] = await knex.raw('SELECT @@innodb_buffer_pool_size AS usual');
  const set = (pool, flush) =>
    knex.raw('SET GLOBAL innodb_buffer_pool_size = ?, GLOBAL innodb_flush_log_at_trx_commit = ?', [pool, flush]);
  await set(Math.max(usual, Math.min(6 * 2 ** 30, Math.floor(totalmem() / 3))), 0);
  await work();
  await set(usual, 1);
}

/** Their bookings would add to the size, their concerts to the catalogue, and their unsent mails would compete with the first measurements. */
async function forgetEarlierRuns(knex, schema, timeMade = Date.now()) {
  await knex(`${schema}.outbox`).delete();
  // Each run leaves 30,000 keys, and would slow the checkouts of all later ones.
  await knex(`${schema}.request_keys`).truncate();
  for (const table of ['bookables', 'events'])
    await knex(`${schema}.${table}`).whereNot({ tenantId: TENANT }).update({ isPublic: 0 });
  await knex(`${schema}.bookings`).where({ tenantId: TENANT }).where('timeCreated', '>', timeMade).delete();
  await knex.raw(
    `UPDATE ?? AS sums JOIN (SELECT bookableId, COUNT(*) AS total FROM ?? GROUP BY bookableId) AS kept USING (bookableId)
     SET bookings = total WHERE month = ''`,
    [`${schema}.booking_sums`, `${schema}.booking_items`],
  );
}

/** The database clears deleted rows away in the background, which would take a core from the first measurements. */
async function awaitRest(knex) {
  const countPageReads = async () =>
    Number((await knex.raw("SHOW GLOBAL STATUS LIKE 'Innodb_buffer_pool_read_requests'"))[0][0].Value);
  for (let before = -Infinity, now = await countPageReads(); now - before > 1000; now = await countPageReads()) {
    before = now;
    await sleep(2000);
  }
}

/**
 * The settings of an installation with `size` bookings. Its data is made once and reused, until the schema changes or
 * a week has passed, since the bookings lie around today.
 */
export async function provideData(serverUrl, folder, size, { isKept = false } = {}) {
  const schema = `bench_${size}`;
  const environment = {
    PORT: '0',
    DATA_DIR: join(folder, schema),
    DATABASE_URL: Object.assign(new URL(serverUrl), { pathname: schema }).href,
    SECRET_KEY: 'a key for the benchmark and nothing else',
    ADMIN_EMAIL: owner.mail,
    ADMIN_PASSWORD: owner.password,
    DEMO_DATA: '0',
    RATE_LIMIT_PER_MINUTE: '0',
    LOG_LEVEL: 'warn',
  };
  const knex = connect(serverUrl);
  const digest = digestOf(JSON.stringify(migrations));
  await knex.raw('CREATE TABLE IF NOT EXISTS bench_data (size INT PRIMARY KEY, digest VARCHAR(64), time BIGINT)');
  const made = await knex('bench_data').where({ size }).first();
  if (!made || (!isKept && (made.digest !== digest || made.time < Date.now() - 7 * 86_400_000))) {
    console.log(`Generating ${size} bookings …`);
    await knex('bench_data').where({ size }).delete();
    await knex.raw('DROP DATABASE IF EXISTS ??', [schema]);
    await knex.raw('CREATE DATABASE ??', [schema]);
    await inAHurry(knex, () => fill(environment, size));
    await knex('bench_data').insert({ size, digest, time: Date.now() });
  }
  await forgetEarlierRuns(knex, schema, made?.time);
  await awaitRest(knex);
  await knex.destroy();
  await rm(environment.DATA_DIR, { recursive: true, force: true });
  return environment;
}
