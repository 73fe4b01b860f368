import { partition, sumBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { Db } from '#backend/platform/db/db.ts';
import { applyMigration, RESTORE_MARK, withSchemaLock, withSession } from '#backend/platform/db/migrate.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { createTable } from '#backend/platform/db/migrations/sql.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { setPaused } from '#backend/platform/system/pause.ts';
import type { Contents, Header, TableEntry } from './archive.ts';
import { insertBatch, readBatchesAhead, type Batch } from './batches.ts';
import { alterTable, dropIndexes, listTables, type DroppedIndexes } from './schema.ts';

/** The database does one statement on one core. With three, two go on while this process reads the next rows. */
const CONNECTIONS = 3;

/** The last settings are MySQL's alone. By default it sorts an index in hundreds of small files, with four threads for each connection. */
const LOADING = `SET foreign_key_checks = 0, sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO')
  /*!80027 , innodb_ddl_buffer_size = ${16 * 2 ** 20}, innodb_ddl_threads = 1, innodb_parallel_read_threads = 1 */`;

interface LoadObserver {
  /** `share` runs from 0 to 1 over all tables. */
  onRows: (table: string, share: number) => void;
  onIndexes?: (table: string) => void;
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
  await session.raw('SET foreign_key_checks = 0');
  for (const name of tables.filter((table) => table !== RESTORE_MARK)) await session.schema.dropTable(name);
}

async function prepareTable(session: Knex, { name, nextKey }: TableEntry): Promise<void> {
  // A migration may have put in rows, which the backup holds as well.
  await session(name).delete();
  if (nextKey) await session.raw('ALTER TABLE ?? AUTO_INCREMENT = ?', [name, nextKey]);
}

/** Runs `work` on several connections at once. The first failure tells the others to stop, and is thrown once they have. */
async function sideBySide(knex: Knex, work: (session: Knex, signal: AbortSignal) => Promise<void>): Promise<void> {
  const failure = new AbortController();
  async function workUnchecked(session: Knex): Promise<void> {
    await session.raw(LOADING);
    await work(session, failure.signal);
    await session.raw('SET foreign_key_checks = 1');
  }
  await Promise.all(
    Array.from({ length: CONNECTIONS }, () =>
      withSession(knex, workUnchecked).catch((error: unknown) => failure.abort(error)),
    ),
  );
  failure.signal.throwIfAborted();
}

/** Answers the number of rows by table. */
async function loadRows(
  knex: Knex,
  batches: AsyncIterable<Batch>,
  tables: Contents['tables'],
  { onRows }: LoadObserver,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const waiting = (async function* () {
    for await (const batch of batches) if (tables.some(({ name }) => name === batch.table.name)) yield batch;
  })();
  const total = sumBy(tables, (table) => table.batches);
  let loaded = 0;
  await sideBySide(knex, async (session, signal) => {
    for await (const batch of waiting) {
      signal.throwIfAborted();
      await insertBatch(session, batch);
      const { name } = batch.table;
      counts.set(name, (counts.get(name) ?? 0) + batch.rowCount);
      onRows(name, ++loaded / total);
    }
  });
  return counts;
}

/** The longest work starts first, so that no connection is left with it at the end. */
function buildIndexes(
  knex: Knex,
  dropped: DroppedIndexes[],
  rowCounts: Map<string, number>,
  { onIndexes }: LoadObserver,
): Promise<void> {
  const countEntries = ({ table, indexes }: DroppedIndexes): number => (rowCounts.get(table) ?? 0) * indexes.length;
  const waiting = dropped.toSorted((a, b) => countEntries(b) - countEntries(a)).values();
  return sideBySide(knex, async (session, signal) => {
    for (const { table, indexes } of waiting) {
      signal.throwIfAborted();
      onIndexes?.(table);
      await alterTable(session, table, indexes);
    }
  });
}

/** Brings a verified backup into an empty database, at the schema it was made with, and pauses that database. */
export function load(knex: Knex, file: string, contents: Contents, observer: LoadObserver): Promise<void> {
  return withSchemaLock(knex, async (session) => {
    await claimEmptyDatabase(session);
    const batches = readBatchesAhead(file);
    // Without the checks MariaDB names a foreign key that a migration adds wrongly, and refuses it.
    await session.raw('SET foreign_key_checks = 1');
    for (const name of contents.migrations) await applyMigration(session, name, migrations[name] ?? []);
    await session.raw('SET foreign_key_checks = 0');

    const known = await listTables(session);
    const [tables, foreign] = partition(contents.tables, ({ name }) => known.includes(name));
    for (const { name } of foreign) observer.onForeignTable(name);
    for (const table of tables) await prepareTable(session, table);
    // Sorting a large table's index once is quicker than keeping it in order row by row.
    const dropped: DroppedIndexes[] = [];
    for (const table of tables) if (table.batches > 1) dropped.push(await dropIndexes(session, table.name));

    // The steps do not overlap, since on a cluster a change of the schema aborts the writes that are under way.
    const rowCounts = await loadRows(knex, batches, tables, observer);
    await buildIndexes(knex, dropped, rowCounts, observer);
    for (const { table, references } of dropped) await alterTable(session, table, references);

    await setPaused(new Db(session), true);
    await session.raw('SET foreign_key_checks = 1');
    await session.schema.dropTable(RESTORE_MARK);
  });
}
