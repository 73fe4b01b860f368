/** The mail addresses whose bookings belong to a customer. */

import type { TenantDb } from '#backend/db/db.ts';
import { retryIfTaken } from '#backend/db/errors.ts';
import { groupBy, unique } from '#common/collections.ts';
import { fieldProblem } from '#common/errors.ts';
import { usersTable } from '../users/tables.ts';
import { customerIdOf, customerKeysTable, mailKeyOf, mailOfKey, userKeyOf } from './tables.ts';

export async function bookerMailsOf(db: TenantDb, pks: readonly number[]): Promise<Map<number, string[]>> {
  const keys = await db.from(customerKeysTable).whereIn('customerPk', pks);
  const mailKeys = keys.filter(({ lookupKey }) => mailOfKey(lookupKey));
  return new Map(
    [...groupBy(mailKeys, (key) => key.customerPk)].map(([pk, own]) => [
      pk,
      own.map(({ lookupKey }) => mailOfKey(lookupKey)).toSorted(),
    ]),
  );
}

export const isMailFree = async (db: TenantDb, mail: string): Promise<boolean> =>
  !(await db
    .from(customerKeysTable)
    .where({ lookupKey: mailKeyOf(mail) })
    .first());

export async function setBookerMails(
  db: TenantDb,
  customerPk: number,
  before: readonly string[],
  after: readonly string[],
): Promise<void> {
  const added = unique(after).filter((mail) => !before.includes(mail));
  const removed = before.filter((mail) => !after.includes(mail));
  const taken = await db.from(customerKeysTable).whereIn('lookupKey', added.map(mailKeyOf)).first();
  if (taken) {
    throw fieldProblem(
      'bookerMails',
      `${mailOfKey(taken.lookupKey)} gehört zum Kunden ${customerIdOf(taken.customerPk)}. Entfernen Sie die Adresse dort, oder führen Sie beide Kunden zusammen.`,
    );
  }
  // An account is matched before its address, and would keep leading to the old customer.
  const userPks = await db
    .shared(usersTable)
    .whereIn('mail', [...added, ...removed])
    .pluck('pk');
  await db
    .from(customerKeysTable)
    .whereIn('lookupKey', [...removed.map(mailKeyOf), ...userPks.map(userKeyOf)])
    .delete();
  // Someone may have just booked with one of them.
  await db
    .insert(
      customerKeysTable,
      added.map((mail) => ({ lookupKey: mailKeyOf(mail), customerPk })),
    )
    .catch(retryIfTaken);
}
