import type { Knex } from 'knex';
import { Db } from '#backend/platform/db/db.ts';
import { applyMigration, RESTORE_MARK, withSchemaLock } from '#backend/platform/db/migrate.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { createTable } from '#backend/platform/db/migrations/sql.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { setPaused } from '#backend/platform/system/pause.ts';
import { fromCell, readArchive, type Header, type TableEntry } from './archive.ts';
import { listTables } from './schema.ts';

interface LoadObserver {
  onRows: (table: string, rows: number) => void;
  /** A table that someone added to the database by hand, and that no migration creates. */
  onForeignTable: (table: string) => void;
}

export function assertKnownVersion(header: Header): void {
  if (header.migrations.some((name) => !(name in migrations))) {
    throw new StartupError(
      `Die Sicherung stammt von der neueren Version ${header.version}. Aktualisieren Sie Belegwerk.`,
    );
  }
}

/** Only what an interrupted restore has left behind is ever dropped. */
async function claimEmptyDatabase(session: Knex): Promise<void> {
  const tables = await listTables(session);
  if (tables.length > 0 && !tables.includes(RESTORE_MARK)) {
    throw new StartupError(
      'Die Datenbank ist in Gebrauch und bleibt unverändert. Nennen Sie eine leere mit DATABASE_URL oder ein neues DATA_DIR.',
    );
  }
  await session.raw(createTable(RESTORE_MARK, 'id TINYINT NOT NULL PRIMARY KEY'));
  await session.raw("SET foreign_key_checks = 0, sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')");
  for (const name of tables.filter((table) => table !== RESTORE_MARK)) await session.schema.dropTable(name);
}

async function prepareTable(session: Knex, { name, nextKey }: TableEntry): Promise<void> {
  // A migration may have put in rows, which the backup holds as well.
  await session(name).delete();
  if (nextKey) await session.raw('ALTER TABLE ?? AUTO_INCREMENT = ?', [name, nextKey]);
}

async function loadRows(session: Knex, file: string, { onRows, onForeignTable }: LoadObserver): Promise<void> {
  const ownTables = await listTables(session);
  let table: TableEntry | null = null;
  let total = 0;
  for await (const entry of readArchive(file)) {
    if (entry.type === 'table') {
      table = ownTables.includes(entry.name) ? entry : null;
      if (table) await prepareTable(session, table);
      else onForeignTable(entry.name);
    } else if (entry.type === 'rows' && table) {
      const rows = entry.rows.map((row) => row.map(fromCell));
      // The driver spells out nested arrays as a list of rows, several times faster than the query builder.
      await session.raw('INSERT INTO ?? (??) VALUES ?', [table.name, table.columns, rows as unknown as Knex.Value]);
      onRows(table.name, (total += rows.length));
    }
  }
}

/** Brings a verified backup into an empty database, at the schema it was made with, and pauses that database. */
export function load(knex: Knex, file: string, header: Header, observer: LoadObserver): Promise<void> {
  return withSchemaLock(knex, async (session) => {
    await claimEmptyDatabase(session);
    // Without the checks MariaDB names a foreign key that a migration adds wrongly, and refuses it.
    await session.raw('SET foreign_key_checks = 1');
    for (const name of header.migrations) await applyMigration(session, name, migrations[name] ?? []);
    await session.raw('SET foreign_key_checks = 0');
    await loadRows(session, file, observer);
    await setPaused(new Db(session), true);
    await session.raw('SET foreign_key_checks = 1');
    await session.schema.dropTable(RESTORE_MARK);
  });
}
