/** The clubs behind a round's wishes: where their mail goes, and in whose name a group's dates are booked. */

import { group as groupBy } from 'd3-array';
import { compact, pick, uniq } from 'es-toolkit';
import { findMemberships, listMembers } from '#backend/people/customers/members.ts';
import {
  customerIdOf,
  customerKeysTable,
  customerPkOf,
  customersTable,
  mailKeyOf,
  mailOfKey,
  type CustomerKeyRow,
  type CustomerRow,
} from '#backend/people/customers/tables.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Wish } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { bookerNameOf, fullNameOf } from '#common/domain/names.ts';
import { coachesTable } from './tables.ts';

type Asking = Pick<Wish, 'id' | 'customerId'>;

/** By wish. A coach counts only while they belong to the wish's customer. */
export async function findCoachMails(db: TenantDb, wishes: readonly Asking[]): Promise<Map<string, string>> {
  const customerIds = new Map(wishes.map(({ id, customerId }) => [id, customerId]));
  const rows = await db
    .from(coachesTable)
    .join('customer_keys', 'customer_keys.pk', 'keyPk')
    .whereIn('wishId', [...customerIds.keys()])
    .select<(CustomerKeyRow & { wishId: string })[]>('wishId', 'lookupKey', 'customerPk');
  const own = rows.filter(({ wishId, customerPk }) => customerIds.get(wishId) === customerIdOf(customerPk));
  return new Map(own.map(({ wishId, lookupKey }) => [wishId, mailOfKey(lookupKey)]));
}

/** An address that is no member's leaves its wish without a coach. */
export async function storeCoaches(
  db: TenantDb,
  customerPk: number,
  mails: ReadonlyMap<string, string>,
): Promise<void> {
  const keys = await db.from(customerKeysTable).where({ customerPk });
  await db
    .from(coachesTable)
    .whereIn('wishId', [...mails.keys()])
    .delete();
  await db.insert(
    coachesTable,
    [...mails].flatMap(([wishId, mail]) => {
      const key = keys.find(({ lookupKey }) => lookupKey === mailKeyOf(mail));
      return key ? { wishId, keyPk: key.pk } : [];
    }),
  );
}

export interface Applicant {
  customer: CustomerRow;
  /** Its own address and those of its admins. */
  mails: string[];
  /** It has an admin, who can answer on the portal. */
  hasAccount: boolean;
}

export interface Applicants {
  get(customerId: string): Applicant;
  /** The group's coach, or else the club's contact, or else its first admin. */
  findBooker(wish: Asking): Pick<CustomerRow, 'name' | 'company' | 'mail'>;
}

export async function loadApplicants(db: TenantDb, wishes: readonly Asking[]): Promise<Applicants> {
  const pks = uniq(wishes.map(({ customerId }) => customerPkOf(customerId)));
  const memberships = groupBy(await findMemberships(db, pks), ({ customerPk }) => customerPk);
  const applicants = new Map(
    (await db.from(customersTable).whereIn('pk', pks)).map((customer) => {
      const admins = listMembers(memberships.get(customer.pk) ?? []).filter(({ role }) => role === 'admin');
      const mails = uniq(compact([customer.mail, ...admins.map(({ mail }) => mail)]));
      return [customerIdOf(customer.pk), { customer, mails, hasAccount: admins.length > 0 }];
    }),
  );
  const coachMails = await findCoachMails(db, wishes);
  const users = await db
    .shared(usersTable)
    .whereIn('mail', uniq([...coachMails.values()]))
    .where({ isVerified: 1 })
    .select('mail', 'firstName', 'lastName');
  const names = new Map(users.map((user) => [user.mail, fullNameOf(user)]));
  const get = (customerId: string): Applicant => defined(applicants.get(customerId));
  return {
    get,
    findBooker({ id, customerId }) {
      const { customer, mails } = get(customerId);
      const mail = coachMails.get(id) ?? (customer.mail ? undefined : mails[0]);
      if (!mail) return pick(customer, ['name', 'company', 'mail']);
      // Under the name of the club's contact, an erasure would take that contact for the coach.
      return { mail, name: names.get(mail) ?? '', company: bookerNameOf(customer) };
    },
  };
}
