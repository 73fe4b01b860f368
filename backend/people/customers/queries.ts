import type { TenantDb } from '#backend/platform/db/db.ts';
import { fieldProblem } from '#common/errors.ts';
import { customerPkOf, customersTable, type CustomerRow } from './tables.ts';

/** `field` is where the request named it. */
export async function getCustomer(db: TenantDb, id: string, field = 'id'): Promise<CustomerRow> {
  const customer = await db
    .from(customersTable)
    .where({ pk: customerPkOf(id) })
    .first();
  if (!customer) throw fieldProblem(field, 'Dieser Kunde existiert nicht.', 'request.notFound');
  return customer;
}
