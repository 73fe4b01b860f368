/** The writes to customers that later modules ask for. */

import { TenantDb, type NewRow } from '#backend/platform/db/db.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { getCustomer } from './queries.ts';
import { customerKeysTable, customersTable, LISTED, type CustomerRow } from './tables.ts';

/** Counts the version up, which locks the row, and answers the customer as it was under the lock. */
export async function lockCustomer(db: TenantDb, id: string, field?: string): Promise<CustomerRow> {
  const { pk } = await getCustomer(db, id, field);
  await db.from(customersTable).where({ pk }).increment('version');
  const locked = await getCustomer(db, id, field);
  return { ...locked, version: locked.version - 1 };
}

export const insertCustomer = (
  db: TenantDb,
  columns: Omit<NewRow<CustomerRow>, keyof typeof LISTED | 'timeCreated' | 'version'> & Pick<CustomerRow, 'isErased'>,
): Promise<number> => db.insert(customersTable, [{ ...columns, ...LISTED, timeCreated: Date.now(), version: 1 }]);

/** It leaves the version alone, which the lock has counted up. */
export async function updateCustomer(db: TenantDb, pk: number, columns: Partial<CustomerRow>): Promise<void> {
  await db.from(customersTable).where({ pk }).update(columns);
}

/** For customers that the caller has read under their locks. */
export const overwriteCustomers = (db: TenantDb, rows: readonly NewRow<CustomerRow, 'tenantId'>[]): Promise<void> =>
  db.overwrite(customersTable, rows);

/** Only a customer that a booking has made follows that booking's correction. Answers whether it did. */
export const correctTypedMail = async (db: TenantDb, pk: number, from: string, to: string): Promise<boolean> =>
  (await db
    .from(customersTable)
    .where({ pk, mail: from, isMaintained: 0 })
    .update({ mail: to, version: db.knex.raw('version + 1') })) > 0;

export async function moveCustomerKeys(db: TenantDb, fromPk: number, toPk: number): Promise<void> {
  await db.from(customerKeysTable).where({ customerPk: fromPk }).update({ customerPk: toPk });
}

/** These accounts and addresses no longer lead to the customers. Answers how many did. */
export const dropCustomerKeys = (
  db: TenantDb,
  pks: readonly number[],
  lookupKeys: readonly string[],
): Promise<number> => db.from(customerKeysTable).whereIn('customerPk', pks).whereIn('lookupKey', lookupKeys).delete();

/** For customers that stay for other people's sake. A club keeps its note. */
export async function eraseWaysToReach(db: TenantDb, pks: readonly number[]): Promise<void> {
  await db.from(customersTable).whereIn('pk', pks).update({ mail: '', phone: '' }).increment('version');
  await db.from(customersTable).whereIn('pk', pks).where({ company: '' }).update({ internalNote: '' });
}

/** `contact` takes the place of theirs. */
export async function markCustomersErased(
  db: TenantDb,
  pks: readonly number[],
  contact: Partial<CustomerRow>,
): Promise<void> {
  const cleared = {
    ...contact,
    debtorNumber: '',
    leitwegId: '',
    internalNote: '',
    hasBillingAddress: 0,
    isErased: 1,
  } as const;
  await db.from(customersTable).whereIn('pk', pks).update(cleared).increment('version');
  await db.from(customerKeysTable).whereIn('customerPk', pks).delete();
}

/** Takes customers out of every list and look-up, with all that is personal. */
export async function unlistCustomers(
  db: TenantDb,
  pks: readonly number[],
  mergedIntoPk: number | null = null,
): Promise<void> {
  const blank = Object.fromEntries(
    [...billingAddressColumns, 'debtorNumber', 'leitwegId', 'internalNote'].map((name) => [name, '']),
  );
  await db
    .from(customersTable)
    .whereIn('pk', pks)
    .update({ ...blank, isListed: 0, isErased: 1, hasBillingAddress: 0, mergedIntoPk });
  await db.from(customersTable).whereIn('mergedIntoPk', pks).update({ mergedIntoPk });
  await db.from(customerKeysTable).whereIn('customerPk', pks).delete();
}
