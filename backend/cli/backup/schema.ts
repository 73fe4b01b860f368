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

async function readDefinition(knex: Knex, name: string): Promise<string> {
  const [row] = await selectRows<{ 'Create Table': string }>(knex, 'SHOW CREATE TABLE ??', [name]);
  return row?.['Create Table'] ?? '';
}

/** Leaves out the columns that the database computes. */
export async function describeTable(knex: Knex, name: string): Promise<TableEntry> {
  const columns = await selectRows<{ Field: string; Extra: string }>(knex, 'SHOW COLUMNS FROM ??', [name]);
  // MySQL's information_schema would give the next key as it was up to a day ago.
  const nextKey = /^\).* AUTO_INCREMENT=(\d+)/m.exec(await readDefinition(knex, name))?.[1];
  return {
    type: 'table',
    name,
    columns: columns.filter(({ Extra }) => !/(VIRTUAL|STORED) GENERATED/.test(Extra)).map(({ Field }) => Field),
    nextKey: nextKey ? Number(nextKey) : null,
  };
}

export async function alterTable(knex: Knex, name: string, clauses: string[]): Promise<void> {
  if (clauses.length > 0) await knex.raw(`ALTER TABLE ?? ${clauses.join(', ')}`, [name]);
}

/** The clauses that give a table back what `dropIndexes` has taken. */
export interface DroppedIndexes {
  table: string;
  indexes: string[];
  references: string[];
}

/** Leaves the primary and the unique keys. The foreign keys go too, since each needs an index. */
export async function dropIndexes(knex: Knex, table: string): Promise<DroppedIndexes> {
  const definition = await readDefinition(knex, table);
  const indexes = [...definition.matchAll(/^ +(KEY (`\w+`) .*?),?$/gm)];
  const references = [...definition.matchAll(/^ +(CONSTRAINT (`\w+`) FOREIGN KEY .*?),?$/gm)];
  await alterTable(knex, table, [
    ...references.map(([, , name]) => `DROP FOREIGN KEY ${name}`),
    ...indexes.map(([, , name]) => `DROP KEY ${name}`),
  ]);
  const writeAddition = ([, clause]: RegExpMatchArray): string => `ADD ${clause}`;
  return { table, indexes: indexes.map(writeAddition), references: references.map(writeAddition) };
}
