import type { TenantDb } from '#backend/db/db.ts';
import { retryIfGone, retryIfTaken } from '#backend/db/errors.ts';
import type { Contact } from '#common/api/bookings.ts';
import { pick } from '#common/collections.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import type { Person } from '../users/person.ts';
import {
  customerKeysTable,
  customerRowOf,
  customersTable,
  mailKeyOf,
  userKeyOf,
  type CustomerKeyRow,
} from './tables.ts';

/** A user is matched by their account's address, so that typing someone else's never ties them to that customer. */
function lookupKeysOf({ mail }: Contact, booker: Person | null): CustomerKeyRow['lookupKey'][] {
  if (booker) return [userKeyOf(booker.pk), mailKeyOf(booker.user.id)];
  return mail ? [mailKeyOf(mail)] : [];
}

/** The contact is another person than the account's holder, such as a neighbour or a club that a clerk books for. */
export function isBookedForAnother({ mail, name }: Contact, { user }: Person): boolean {
  const given = foldedWordsOf(name);
  const isNamed = (part: string): boolean => foldedWordsOf(part).some((word) => given.includes(word));
  return mail !== user.id && ![user.firstName, user.lastName].every(isNamed);
}

/** The account's later bookings will find this customer, so it must not be made of another person's details. */
function billingContactOf(contact: Contact, booker: Person | null): Contact {
  if (!booker || !isBookedForAnother(contact, booker)) return contact;
  const { user } = booker;
  const { id: mail, address: street, city: location } = user;
  return {
    ...contact,
    ...pick(user, ['company', 'phone', 'zipCode']),
    name: fullNameOf(user) || mail,
    mail,
    street,
    location,
  };
}

/** Finds a booking's customer by its user, else by its mail address, or makes one. It never changes a customer. */
export async function customerPkFor(db: TenantDb, contact: Contact, booker: Person | null): Promise<number> {
  const keys = lookupKeysOf(contact, booker);
  const known = await db.from(customerKeysTable).whereIn('lookupKey', keys).orderBy('lookupKey', 'desc');
  const customerPk =
    known[0]?.customerPk ??
    (await db.insert(customersTable, [customerRowOf(billingContactOf(contact, booker), Date.now())]));

  const missing = keys.filter((key) => !known.some(({ lookupKey }) => lookupKey === key));
  // Another booking by the same new customer may be quicker, and so may a merge.
  await db
    .insert(
      customerKeysTable,
      missing.map((lookupKey) => ({ lookupKey, customerPk })),
    )
    .catch(retryIfTaken)
    .catch(retryIfGone);
  return customerPk;
}
