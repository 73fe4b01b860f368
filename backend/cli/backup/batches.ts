/** From a backup's rows to the statements that insert them. */

import { PassThrough, pipeline } from 'node:stream';
import { chunk } from 'es-toolkit';
import type { Knex } from 'knex';
import { escape } from 'mysql2';
import { fromCell, readArchive, type Cell, type TableEntry } from './archive.ts';

export interface Batch {
  table: TableEntry;
  rowCount: number;
  /** The rows of each statement, as SQL. */
  values: string[];
}

/** MySQL makes an object of each value and walks through them several times. So many still fit the processor's cache. */
const VALUES_PER_INSERT = 8000;

/** As bytes a text is twice as long, and a batch has to fit into a packet. */
const LONGEST_AS_BYTES = 16_000;

/** Some tables are slow to read and others slow to store, so reading runs ahead by so many batches of up to a megabyte. */
const BATCHES_AHEAD = 48;

/** Stored JSON goes as bytes, which spares escaping each of its many quotes. */
const toValue = (cell: Cell): ReturnType<typeof fromCell> =>
  typeof cell === 'string' && cell.length <= LONGEST_AS_BYTES && cell.includes('"')
    ? Buffer.from(cell)
    : fromCell(cell);

const writeRow = (row: readonly Cell[]): string => `(${row.map((cell) => escape(toValue(cell))).join()})`;

async function* readBatches(file: string): AsyncGenerator<Batch> {
  let table: TableEntry | undefined;
  for await (const entry of readArchive(file)) {
    if (entry.type === 'table') table = entry;
    if (entry.type !== 'rows' || !table) continue;
    const parts = chunk(entry.rows, Math.ceil(VALUES_PER_INSERT / table.columns.length));
    yield { table, rowCount: entry.rows.length, values: parts.map((rows) => rows.map(writeRow).join()) };
  }
}

/** It starts at once. Whoever takes the batches meets any failure. */
export const readBatchesAhead = (file: string): AsyncIterable<Batch> =>
  pipeline(
    readBatches(file),
    new PassThrough({ objectMode: true, readableHighWaterMark: BATCHES_AHEAD, writableHighWaterMark: 1 }),
    () => {},
  );

export async function insertBatch(session: Knex, { table: { name, columns }, values }: Batch): Promise<void> {
  await session.raw('BEGIN');
  for (const sql of values) {
    // As a raw part, the query builder would search the rows for placeholders.
    const rows = { toSqlString: (): string => sql } as unknown as Knex.Value;
    await session.raw('INSERT INTO ?? (??) VALUES ?', [name, columns, rows]);
  }
  await session.raw('COMMIT');
}
