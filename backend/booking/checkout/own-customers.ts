import { accountKeys, findMatches } from '#backend/people/customers/matching.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { vouchedBookings } from '../records/proof.ts';
import { bookingsTable } from '../records/tables.ts';

/** The customers that an account books for, oldest first. One that only a stranger's order has made is not among them. */
export async function findCustomersOfAccount(db: TenantDb, account: Person): Promise<CustomerRow[]> {
  const matches = await findMatches(db, accountKeys(account));
  const customers = new Map(matches.map(({ customer }) => [customer.pk, customer]));
  const vouchedPks = await db
    .from(bookingsTable)
    .whereIn('customerPk', [...customers.keys()])
    .where(vouchedBookings)
    .distinct()
    .pluck('customerPk');
  return [...customers.values()].filter(({ pk, isMaintained }) => isMaintained || vouchedPks.includes(pk));
}
