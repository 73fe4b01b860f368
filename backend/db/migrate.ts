import type { Knex } from 'knex';
import { migrations } from './migrations/index.ts';

const migrationSource: Knex.MigrationSource<string> = {
  getMigrations: () => Promise.resolve(Object.keys(migrations)),
  getMigrationName: (name) => name,
  getMigration: (name) =>
    Promise.resolve({
      async up(knex: Knex): Promise<void> {
        for (const statement of migrations[name] ?? []) await knex.raw(statement);
      },
      down: () => Promise.reject(new Error('Migrations only run forward')),
    }),
};

/** Brings the schema up to date. */
export async function migrate(knex: Knex): Promise<void> {
  const config = { migrationSource, tableName: 'migrations', disableTransactions: true };
  // The transaction only pins a connection for the named lock, which unlike knex's own dies with its process.
  await knex.transaction(async (lock) => {
    await lock.raw("SELECT GET_LOCK(CONCAT('migrate.', MD5(DATABASE())), 3600)");
    try {
      if (await knex.schema.hasTable('migrations_lock')) await knex.migrate.forceFreeMigrationsLock(config);
      await knex.migrate.latest(config);
    } finally {
      await lock.raw("SELECT RELEASE_LOCK(CONCAT('migrate.', MD5(DATABASE())))");
    }
  });
}
