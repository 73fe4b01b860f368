import { migrate as migrateSchema } from '#backend/platform/db/migrate.ts';
import { version } from '#backend/platform/package-info.ts';
import { withDatabase } from '../database.ts';
import { loadSettings } from '../installation.ts';

export async function migrate(): Promise<void> {
  await withDatabase(loadSettings(), ({ knex }) =>
    migrateSchema(knex, { report: (name) => console.log(`Migration ${name} …`) }),
  );
  console.log(`Die Datenbank ist auf dem Stand von Version ${version}.`);
}
