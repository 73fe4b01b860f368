import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '#backend/platform/db/connection.ts';
import { Db } from '#backend/platform/db/db.ts';
import { pendingMigrations } from '#backend/platform/db/migrate.ts';
import { assertReachable } from '#backend/platform/db/reachable.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { withDatabaseUrl } from './installation.ts';

type Work<Result> = (db: Db, url: string) => Promise<Result>;

/** Does some work on the installation's database, which may be empty. */
export function withDatabase<Result>(settings: Settings, work: Work<Result>): Promise<Result> {
  return withDatabaseUrl(settings, async (url) => {
    const knex = connect(url);
    try {
      await assertReachable(knex);
      return await work(new Db(knex), url);
    } finally {
      await knex.destroy();
    }
  });
}

/** Like `withDatabase`, but a command that is run in the wrong folder does not create an embedded database there. */
export function withExistingDatabase<Result>(settings: Settings, work: Work<Result>): Promise<Result> {
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'database'))) {
    const message = `In ${settings.dataDir} liegt keine Datenbank. Setzen Sie DATA_DIR oder DATABASE_URL wie für den Server.`;
    return Promise.reject(new StartupError(message));
  }
  return withDatabase(settings, work);
}

export async function assertMigrated({ knex }: Db): Promise<void> {
  if ((await pendingMigrations(knex)).length > 0) {
    throw new StartupError('Die Datenbank ist nicht auf dem Stand dieser Version. Führen Sie „belegwerk migrate“ aus.');
  }
}
