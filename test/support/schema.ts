import { createHash } from 'node:crypto';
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
