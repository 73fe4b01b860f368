import { expect, onTestFinished, test } from 'vitest';
import { connect } from '#backend/platform/db/connection.ts';
import { migrate, pendingMigrations } from '#backend/platform/db/migrate.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { createDatabase } from '#test/support/database.ts';
import { query, tableDigests } from '#test/support/schema.ts';
import { belegwerk, launchBelegwerk } from '#test/support/server-process.ts';

async function emptyDatabase() {
  const { url, drop } = await createDatabase();
  const knex = connect(url);
  onTestFinished(() => knex.destroy().then(drop));
  return { url, knex };
}

test('servers that start at once run each migration once, and a second run does nothing', async () => {
  const { url, knex } = await emptyDatabase();
  const ran: string[] = [];
  const report = (name) => ran.push(name);
  await Promise.all([1, 2, 3].map(() => migrate(knex, { report })));
  const migrated = await tableDigests(url);
  await migrate(knex, { report });

  expect(ran).toEqual(Object.keys(migrations));
  expect(await tableDigests(url)).toEqual(migrated);
});

test('every migration can run again after an interruption just before its end', async () => {
  const { url, knex } = await emptyDatabase();
  await migrate(knex);
  const before = await tableDigests(url);
  await query(url, 'UPDATE schema_migrations SET timeFinished = NULL');
  await migrate(knex);

  expect(await tableDigests(url)).toEqual({ ...before, schema_migrations: expect.any(String) });
  expect(await pendingMigrations(knex)).toEqual([]);
});

test('a killed migration leaves no lock behind', async () => {
  const { url, knex } = await emptyDatabase();
  const run = launchBelegwerk(['migrate'], { DATABASE_URL: url });
  run.child.stdout.once('data', () => run.child.kill('SIGKILL'));
  await run.ended;

  expect((await belegwerk(['migrate'], { DATABASE_URL: url })).code).toBe(0);
  expect(await pendingMigrations(knex)).toEqual([]);
});

test('a column that an interrupted run added is accepted, but a clash on the first run is not', async () => {
  const { knex } = await emptyDatabase();
  const known = { first: ['CREATE TABLE a (x INT)', 'ALTER TABLE a ADD y INT', 'INSERT INTO b VALUES (1)'] };
  await expect(migrate(knex, { known })).rejects.toThrow(/doesn't exist/);
  await knex.raw('CREATE TABLE b (x INT)');
  await migrate(knex, { known });
  expect(await knex('b')).toEqual([{ x: 1 }]);

  await expect(migrate(knex, { known: { ...known, second: ['ALTER TABLE a ADD y INT'] } })).rejects.toThrow(
    /Duplicate/,
  );
});

test('a database of a newer version is refused', async () => {
  const { url, knex } = await emptyDatabase();
  await migrate(knex, { known: { '999-future': [] } });

  for (const command of ['migrate', 'backup']) {
    expect(await belegwerk([command], { DATABASE_URL: url })).toEqual({
      code: 1,
      output: expect.stringMatching(
        /^Die Datenbank stammt von einer neueren Version.*Aktualisieren Sie Belegwerk\.\n$/,
      ),
    });
  }
});
