/** The mail addresses that book for a customer. */

import { group as groupBy } from 'd3-array';
import { compact, difference, uniq } from 'es-toolkit';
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

export async function changeBookerMails(
  db: TenantDb,
  changes: readonly { customerPk: number; before: readonly string[]; after: readonly string[] }[],
): Promise<void> {
  const removed = changes.flatMap(({ customerPk, before, after }) =>
    difference(before, after).map((mail) => ({ customerPk, mail })),
  );
  if (removed.length > 0) {
    // The account of a removed address would keep leading to the customer.
    const users = await db
      .shared(usersTable)
      .whereIn(
        'mail',
        removed.map(({ mail }) => mail),
      )
      .select('pk', 'mail');
    const accountKeys = new Map(users.map(({ pk, mail }) => [mail, userKeyOf(pk)]));
    const pairs = removed.flatMap(({ customerPk, mail }) =>
      compact([mailKeyOf(mail), accountKeys.get(mail)]).map((key) => [customerPk, key]),
    );
    await db.from(customerKeysTable).whereIn(['customerPk', 'lookupKey'], pairs).delete();
  }
  await db.insert(
    customerKeysTable,
    changes.flatMap(({ customerPk, before, after }) =>
      difference(uniq(after), before).map((mail) => ({ lookupKey: mailKeyOf(mail), companyKey: null, customerPk })),
    ),
  );
}

/** Those of the addresses that book for some customer. */
export async function findBookerMailsInUse(db: TenantDb, mails: readonly string[]): Promise<Set<string>> {
  const keys = await db.from(customerKeysTable).whereIn('lookupKey', mails.map(mailKeyOf)).pluck('lookupKey');
  return new Set(keys.map(mailOfKey));
}
