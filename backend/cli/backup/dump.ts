import type { Knex } from 'knex';
import { createConnection, type Connection } from 'mysql2';
import { buildConnectionOptions } from '#backend/platform/db/connection.ts';
import { LEDGER, pendingMigrations, withSchemaLock } from '#backend/platform/db/migrate.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { version } from '#backend/platform/package-info.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { toCell, writeArchive, type Cell, type Entry, type TableEntry } from './archive.ts';
import { describeTable, listTables } from './schema.ts';

/** One entry may become one INSERT, which must fit into the smallest packet limit in use. */
const BATCH_BYTES = 512 * 1024;

/** Every table is read as it stood at one instant, and no writer waits for it. */
const SNAPSHOT = [
  "SET time_zone = '+00:00', net_write_timeout = 3600",
  'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ',
  'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
];

/** Values that JavaScript would round or reformat stay text. */
const EXACT_VALUES = { supportBigNumbers: true, dateStrings: true, jsonStrings: true, rowsAsArray: true };

const sizeOf = (value: unknown): number =>
  typeof value === 'string' || Buffer.isBuffer(value) ? value.length + 4 : 12;

async function* batchesOf(snapshot: Connection, { name, columns }: TableEntry): AsyncGenerator<Cell[][]> {
  // Without another index the rows come in their key's order, in which they are quickest to restore.
  const rows: AsyncIterable<unknown[]> = snapshot
    .query('SELECT ?? FROM ?? USE INDEX ()', [columns, name])
    .stream({ highWaterMark: 16 });
  let batch: Cell[][] = [];
  let bytes = 0;
  for await (const row of rows) {
    batch.push(row.map(toCell));
    for (const value of row) bytes += sizeOf(value);
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

async function finishedMigrations(session: Knex): Promise<string[]> {
  const pending = await pendingMigrations(session);
  const finished = Object.keys(migrations).filter((name) => !pending.includes(name));
  if (finished.length === 0)
    throw new StartupError('Die Datenbank ist leer. Setzen Sie DATABASE_URL wie für den Server.');
  if (await session(LEDGER).whereNull('timeFinished').first()) {
    throw new StartupError('Eine Migration wurde unterbrochen. Führen Sie zuerst „belegwerk migrate“ aus.');
  }
  return finished;
}

/** Writes every table of the database into one file, and answers the number of rows. */
export function dump(
  knex: Knex,
  url: string,
  file: string,
  onRows: (table: string, rows: number) => void,
): Promise<number> {
  return withSchemaLock(knex, async (session) => {
    const applied = await finishedMigrations(session);
    const snapshot = createConnection({
      ...buildConnectionOptions(url),
      charset: 'utf8mb4_unicode_ci',
      ...EXACT_VALUES,
    });
    let total = 0;

    async function* entries(): AsyncGenerator<Entry> {
      yield { type: 'belegwerk-backup', version, time: Date.now(), migrations: applied };
      for (const name of await listTables(session)) {
        const table = await describeTable(session, name);
        yield table;
        for await (const rows of batchesOf(snapshot, table)) {
          onRows(name, (total += rows.length));
          yield { type: 'rows', rows };
        }
      }
    }

    try {
      // Before the file is opened: its refusal would close the connection in its handshake, which ends the process.
      for (const statement of SNAPSHOT) await snapshot.promise().query(statement);
      await writeArchive(file, entries());
      return total;
    } finally {
      snapshot.destroy();
    }
  });
}
