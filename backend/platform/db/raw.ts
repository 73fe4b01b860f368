import type { Knex } from 'knex';

/** The rows of a statement that the query builder cannot say. */
export async function selectRows<Row>(knex: Knex, sql: string, bindings: Knex.RawBinding[] = []): Promise<Row[]> {
  const [rows] = await knex.raw(sql, bindings);
  return rows as Row[];
}
