/** Encrypts every stored secret anew, under another key. */

import { group as groupBy } from 'd3-array';
import { attempt, pick } from 'es-toolkit';
import type { Knex } from 'knex';
import { selectRows } from '#backend/platform/db/raw.ts';
import { SEALED_VALUE, type Secrets } from '#backend/platform/secrets.ts';

/** A column whose name begins with `sealed` is found by itself. These others hold sealed values too, some within JSON. */
const FURTHER_COLUMNS = new Set([
  'installation.keyProof',
  'instance.settings',
  'tenants.settings',
  'outbox.payload',
  'request_keys.answer',
  'sso_grants.signOutUrl',
  'sso_grants.refreshToken',
]);

const ROWS_PER_READ = 500;

interface Place {
  table: string;
  keys: string[];
  column: string;
}

type Row = Record<string, string | number>;

async function listPlaces(knex: Knex): Promise<Place[]> {
  const columns = await selectRows<{ owner: string; name: string; role: string }>(
    knex,
    `SELECT TABLE_NAME AS owner, COLUMN_NAME AS name, COLUMN_KEY AS role FROM information_schema.COLUMNS
     WHERE TABLE_SCHEMA = DATABASE() ORDER BY ORDINAL_POSITION`,
  );
  return [...groupBy(columns, ({ owner }) => owner)].flatMap(([table, own]) => {
    const keys = own.filter(({ role }) => role === 'PRI').map(({ name }) => name);
    return own
      .filter(({ name }) => name.startsWith('sealed') || FURTHER_COLUMNS.has(`${table}.${name}`))
      .map(({ name }) => ({ table, keys, column: name }));
  });
}

async function* readRows(knex: Knex, { table, keys, column }: Place): AsyncGenerator<Row> {
  const marks = (mark: string): string => keys.map(() => mark).join();
  let last: Row | undefined;
  do {
    const query = knex(table).whereNotNull(column).orderBy(keys).limit(ROWS_PER_READ);
    if (last) query.whereRaw(`(${marks('??')}) > (${marks('?')})`, [...keys, ...Object.values(pick(last, keys))]);
    const rows = await query.select<Row[]>(...keys, column);
    yield* rows;
    last = rows[ROWS_PER_READ - 1];
  } while (last);
}

/** In the caller's transaction. Answers how many secrets it were. What the previous key does not open stays as it is. */
export async function resealSecrets(knex: Knex, previous: Secrets, next: Secrets): Promise<number> {
  let count = 0;
  function reseal(sealed: string): string {
    const [, secret] = attempt(() => previous.open(sealed));
    if (secret === null) return sealed;
    count++;
    return next.seal(secret);
  }

  for (const place of await listPlaces(knex)) {
    const { table, keys, column } = place;
    for await (const row of readRows(knex, place)) {
      const stored = String(row[column]);
      const resealed = stored.replace(SEALED_VALUE, reseal);
      if (resealed !== stored) await knex(table).where(pick(row, keys)).update(column, resealed);
    }
  }
  return count;
}
