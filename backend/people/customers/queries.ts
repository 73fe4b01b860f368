import type { Knex } from 'knex';
import { anyMatches } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { notFound, fieldProblem } from '#common/errors.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from './tables.ts';

/** `field` is where the request named it. */
export async function getCustomer(db: TenantDb, id: string, field = 'id'): Promise<CustomerRow> {
  const customer = await db
    .from(customersTable)
    .where({ pk: customerPkOf(id), isListed: 1 })
    .first();
  if (customer) return customer;
  const message = 'Dieser Kunde existiert nicht. Vielleicht wurde er gelöscht oder mit einem anderen zusammengeführt.';
  throw field === 'id' ? notFound(message) : fieldProblem(field, message, 'request.notFound');
}

/** The key itself, or that of the customer which it was merged into. */
export const selectRemainingPk = (db: TenantDb, pk: number): Knex.QueryBuilder =>
  db.from(customersTable).where({ pk }).select(db.knex.raw('COALESCE(mergedIntoPk, pk)'));

/** Like `getCustomer`, but the number of a merged duplicate leads to the customer that remained. */
export async function getRemainingCustomer(db: TenantDb, id: string, field = 'id'): Promise<CustomerRow> {
  const [mergedIntoPk] = await db
    .from(customersTable)
    .where({ pk: customerPkOf(id) })
    .pluck('mergedIntoPk');
  return getCustomer(db, mergedIntoPk ? customerIdOf(mergedIntoPk) : id, field);
}

/** The keys of the customers whose name holds a word of a search, or whose number it is. */
export function selectCustomersCalled(db: TenantDb, pattern: string): Knex.QueryBuilder {
  const pk = customerPkOf(pattern.slice(1, -1).toUpperCase());
  if (pk) return selectRemainingPk(db, pk);
  return db
    .from(customersTable)
    .where(anyMatches(db.knex, ['name', 'company'], pattern))
    .select('pk');
}

/** For customers that were looked up before a lock. One that has been merged or deleted since has the transaction run again. */
export async function getListedCustomers(db: TenantDb, pks: readonly number[]): Promise<CustomerRow[]> {
  const customers = await db.from(customersTable).whereIn('pk', pks).where({ isListed: 1 });
  if (customers.length < pks.length) throw new RetryTransaction();
  return customers;
}
