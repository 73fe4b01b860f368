import { createHash } from 'node:crypto';
import { group } from 'd3-array';
import { createConnection } from 'mysql2/promise';

/** Runs one statement on a connection of its own, and answers its rows. */
export async function query(url: string, sql: string, values: unknown[] = []): Promise<Record<string, unknown>[]> {
  const connection = await createConnection({ uri: url, supportBigNumbers: true, dateStrings: true });
  try {
    return (await connection.query(sql, values))[0] as Record<string, unknown>[];
  } finally {
    await connection.end();
  }
}

export async function tableNames(url: string): Promise<string[]> {
  return (await query(url, 'SHOW TABLES')).map((row) => String(Object.values(row)[0]));
}

/** For each table the number of its rows and a hash of their every byte, whatever their order. */
export async function tableDigests(url: string): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const name of await tableNames(url)) {
    const rows = (await query(url, 'SELECT * FROM ??', [name])).map((row) =>
      JSON.stringify(Object.values(row).map((value) => (Buffer.isBuffer(value) ? value.toString('base64') : value))),
    );
    digests[name] = `${rows.length} rows, ${createHash('sha256').update(rows.sort().join('\n')).digest('hex')}`;
  }
  return digests;
}

/** Answers a function that reads a checksum of each table in one query. `narrow` chooses a table's rows, or with null leaves it out. */
export async function prepareChecksums(knex, ignoredColumns, narrow = (rows) => rows) {
  const columns = await knex('information_schema.columns')
    .whereRaw('table_schema = DATABASE()')
    .whereNotIn('column_name', ignoredColumns)
    .select('table_name as table', 'column_name as column');
  const sums = [...group(columns, ({ table }) => table)].flatMap(([table, own]) => {
    const names = own.map(({ column }) => column);
    const sum = knex.raw("? AS name, SUM(CRC32(CONCAT_WS('|', ??))) AS sum", [table, names]);
    return narrow(knex(table).select(sum), table, names) ?? [];
  });
  const sql = knex.unionAll(sums).toString();
  return async () => (await knex.raw(sql))[0];
}
