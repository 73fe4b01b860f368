import type { Knex } from 'knex';
import { selectRows } from '#backend/platform/db/raw.ts';
import type { TableEntry } from './archive.ts';

export async function listTables(knex: Knex): Promise<string[]> {
  const rows = await selectRows<{ name: string }>(
    knex,
    "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' ORDER BY 1",
  );
  return rows.map(({ name }) => name);
}

/** Leaves out the columns that the database computes. */
export async function describeTable(knex: Knex, name: string): Promise<TableEntry> {
  const columns = await selectRows<{ Field: string; Extra: string }>(knex, 'SHOW COLUMNS FROM ??', [name]);
  // MySQL's information_schema would give the next key as it was up to a day ago.
  const [definition] = await selectRows<{ 'Create Table': string }>(knex, 'SHOW CREATE TABLE ??', [name]);
  const nextKey = /^\).* AUTO_INCREMENT=(\d+)/m.exec(definition?.['Create Table'] ?? '')?.[1];
  return {
    type: 'table',
    name,
    columns: columns.filter(({ Extra }) => !/(VIRTUAL|STORED) GENERATED/.test(Extra)).map(({ Field }) => Field),
    nextKey: nextKey ? Number(nextKey) : null,
  };
}
