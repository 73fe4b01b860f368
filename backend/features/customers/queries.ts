import type { TenantDb } from '#backend/db/db.ts';
import { fieldProblem } from '#common/errors.ts';
import { customersTable, type CustomerRow } from './tables.ts';

/** `field` is where the request named it. */
export async function getCustomer(db: TenantDb, id: string, field = 'id'): Promise<CustomerRow> {
  const pk = Number(/^K-(\d{1,15})$/.exec(id)?.[1] ?? 0);
  const customer = await db.from(customersTable).where({ pk }).first();
  if (!customer) throw fieldProblem(field, 'Dieser Kunde existiert nicht.', 'request.notFound');
  return customer;
}
