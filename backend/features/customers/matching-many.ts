import type { TenantDb } from '#backend/db/db.ts';
import { retryIfTaken } from '#backend/db/errors.ts';
import type { Contact } from '#common/api/bookings.ts';
import { defined } from '#common/collections.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { customerKeysTable, customerRowOf, customersTable, mailKeyOf, mailOfKey, type CustomerRow } from './tables.ts';

type Identity = Pick<Contact, 'mail' | 'name' | 'company'>;

/** Without a mail address, rows of the same name are one customer. */
const identityOf = ({ mail, name, company }: Identity): string => mail || nameKeyOf(`${company} / ${name}`);

async function knownCustomers(db: TenantDb, contacts: readonly Contact[]): Promise<Map<string, number>> {
  const keys = await db.from(customerKeysTable).whereIn(
    'lookupKey',
    contacts.filter(({ mail }) => mail).map(({ mail }) => mailKeyOf(mail)),
  );
  const unmailed = await db
    .from(customersTable)
    .where({ mail: '' })
    .whereIn(
      'name',
      contacts.filter(({ mail }) => !mail).map(({ name }) => name),
    );
  return new Map([
    ...keys.map(({ lookupKey, customerPk }): [string, number] => [mailOfKey(lookupKey), customerPk]),
    ...unmailed.map((customer): [string, number] => [identityOf(customer), customer.pk]),
  ]);
}

async function insertCustomers(db: TenantDb, contacts: readonly Contact[]): Promise<CustomerRow[]> {
  if (contacts.length === 0) return [];
  const timeCreated = Date.now();
  const firstPk = await db.insert(
    customersTable,
    contacts.map((contact) => customerRowOf(contact, timeCreated)),
  );
  const identities = new Set(contacts.map(identityOf));
  const inserted = (await db.from(customersTable).where('pk', '>=', firstPk).where({ timeCreated })).filter((row) =>
    identities.has(identityOf(row)),
  );
  // One of them may have just booked on the portal.
  await db
    .insert(
      customerKeysTable,
      inserted.filter(({ mail }) => mail).map(({ mail, pk }) => ({ lookupKey: mailKeyOf(mail), customerPk: pk })),
    )
    .catch(retryIfTaken);
  return inserted;
}

/** Finds or makes the customers of many bookings in a few queries. */
export async function withCustomers<Booking extends Contact>(
  db: TenantDb,
  bookings: readonly Booking[],
): Promise<(Booking & { customerPk: number })[]> {
  const distinct = [...new Map(bookings.toReversed().map((booking) => [identityOf(booking), booking])).values()];
  const pks = await knownCustomers(db, distinct);
  for (const customer of await insertCustomers(
    db,
    distinct.filter((contact) => !pks.has(identityOf(contact))),
  ))
    pks.set(identityOf(customer), customer.pk);
  return bookings.map((booking) => ({ ...booking, customerPk: defined(pks.get(identityOf(booking))) }));
}
