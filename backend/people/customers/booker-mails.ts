/** The mail addresses that book for a customer. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { usersTable } from '../users/tables.ts';
import { customerKeysTable, mailKeyOf, mailOfKey, userKeyOf } from './tables.ts';

export async function bookerMailsOf(db: TenantDb, pks: readonly number[]): Promise<Map<number, string[]>> {
  const keys = await db.from(customerKeysTable).whereIn('customerPk', pks);
  const mailKeys = keys.filter(({ lookupKey }) => mailOfKey(lookupKey));
  return new Map(
    [...groupBy(mailKeys, (key) => key.customerPk)].map(([pk, own]) => [
      pk,
      uniq(own.map(({ lookupKey }) => mailOfKey(lookupKey))).toSorted(),
    ]),
  );
}

export async function setBookerMails(
  db: TenantDb,
  customerPk: number,
  before: readonly string[],
  after: readonly string[],
): Promise<void> {
  const added = uniq(after).filter((mail) => !before.includes(mail));
  const removed = before.filter((mail) => !after.includes(mail));
  // The account of a removed address would keep leading to the customer.
  const userPks = await db.shared(usersTable).whereIn('mail', removed).pluck('pk');
  await db
    .from(customerKeysTable)
    .where({ customerPk })
    .whereIn('lookupKey', [...removed.map(mailKeyOf), ...userPks.map(userKeyOf)])
    .delete();
  await db.insert(
    customerKeysTable,
    added.map((mail) => ({ lookupKey: mailKeyOf(mail), companyKey: null, customerPk })),
  );
}

export const isMailFree = async (db: TenantDb, mail: string): Promise<boolean> =>
  !(await db
    .from(customerKeysTable)
    .where({ lookupKey: mailKeyOf(mail) })
    .first());
