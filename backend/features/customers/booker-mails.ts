/** The mail addresses whose bookings belong to a customer. */

import type { TenantDb } from '#backend/db/db.ts';
import { retryIfTaken } from '#backend/db/errors.ts';
import { groupBy, unique } from '#common/collections.ts';
import { fieldProblem } from '#common/errors.ts';
import { usersTable } from '../users/tables.ts';
import { customerIdOf, customerKeysTable } from './tables.ts';

const keyOf = (mail: string): `mail:${string}` => `mail:${mail}`;
const mailOf = (lookupKey: string): string => lookupKey.slice('mail:'.length);

export async function bookerMailsOf(db: TenantDb, pks: readonly number[]): Promise<Map<number, string[]>> {
  const keys = await db.from(customerKeysTable).whereIn('customerPk', pks);
  const mailKeys = keys.filter(({ lookupKey }) => lookupKey.startsWith('mail:'));
  return new Map(
    [...groupBy(mailKeys, (key) => key.customerPk)].map(([pk, own]) => [
      pk,
      own.map(({ lookupKey }) => mailOf(lookupKey)).toSorted(),
    ]),
  );
}

export const isMailFree = async (db: TenantDb, mail: string): Promise<boolean> =>
  !(await db
    .from(customerKeysTable)
    .where({ lookupKey: keyOf(mail) })
    .first());

export async function setBookerMails(
  db: TenantDb,
  customerPk: number,
  before: readonly string[],
  after: readonly string[],
): Promise<void> {
  const added = unique(after).filter((mail) => !before.includes(mail));
  const removed = before.filter((mail) => !after.includes(mail));
  const taken = await db.from(customerKeysTable).whereIn('lookupKey', added.map(keyOf)).first();
  if (taken) {
    throw fieldProblem(
      'bookerMails',
      `${mailOf(taken.lookupKey)} gehört zum Kunden ${customerIdOf(taken.customerPk)}. Entfernen Sie die Adresse dort, oder führen Sie beide Kunden zusammen.`,
    );
  }
  // An account is matched before its address, and would keep leading to the old customer.
  const userPks = await db
    .shared(usersTable)
    .whereIn('mail', [...added, ...removed])
    .pluck('pk');
  await db
    .from(customerKeysTable)
    .whereIn('lookupKey', [...removed.map(keyOf), ...userPks.map((pk) => `user:${pk}`)])
    .delete();
  // Someone may have just booked with one of them.
  await db
    .insert(
      customerKeysTable,
      added.map((mail) => ({ lookupKey: keyOf(mail), customerPk })),
    )
    .catch(retryIfTaken);
}
