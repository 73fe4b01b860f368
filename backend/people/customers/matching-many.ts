import { group } from 'd3-array';
import { uniq, uniqBy } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { findCustomers, matchCustomers } from './matching.ts';
import { customersTable, type CustomerRow } from './tables.ts';
import { listSpellings, makeTitleKey } from './titles.ts';

const makeNameKey = ({ name, company }: Pick<Contact, 'name' | 'company'>): string => nameKeyOf(`${company} / ${name}`);

async function findUnmailed(db: TenantDb, contacts: readonly Contact[]): Promise<Map<string, CustomerRow>> {
  const unaddressed = contacts.filter(({ mail }) => !mail);
  const names = unaddressed.map(({ name }) => name);
  const customers = await db.from(customersTable).where({ mail: '', isErased: 0 }).whereIn('name', names);
  const found = new Map(customers.map((customer) => [makeNameKey(customer), customer]));

  // A plan names a club without its address, and means the one that staff keep under that name.
  const titles = uniq(uniqBy(unaddressed, bookerNameOf).flatMap(listSpellings));
  const maintained = await db.from(customersTable).where({ isMaintained: 1, isErased: 0 }).whereIn('sortName', titles);
  const byTitle = group(maintained, makeTitleKey);
  for (const contact of uniqBy(unaddressed, makeNameKey)) {
    const [customer, namesake] = byTitle.get(makeTitleKey(contact)) ?? [];
    if (customer && !namesake) found.set(makeNameKey(contact), customer);
  }
  return found;
}

/** The stored customers that `withCustomers` would give these rows. It changes nothing. */
export async function findKnownCustomers(
  db: TenantDb,
  contacts: readonly Contact[],
): Promise<(CustomerRow | undefined)[]> {
  const unmailed = await findUnmailed(db, contacts);
  const mailed = await findCustomers(
    db,
    contacts.map((contact) => ({ contact, account: null })),
  );
  return contacts.map((contact, index) => (contact.mail ? mailed[index] : unmailed.get(makeNameKey(contact))));
}

/** The customers for the rows of an import. Without a mail address, rows of the same name are one customer. */
export async function withCustomers<Booking extends Contact>(
  db: TenantDb,
  bookings: readonly Booking[],
): Promise<(Booking & { customerPk: number })[]> {
  const unmailed = await findUnmailed(db, bookings);
  const pks = new Map([...unmailed].map(([key, { pk }]) => [key, pk]));

  const identify = (booking: Booking): string => (booking.mail && `${booking.mail} `) + makeNameKey(booking);
  const open = new Map<string, Booking>();
  for (const booking of bookings)
    if (!pks.has(identify(booking)) && !open.has(identify(booking))) open.set(identify(booking), booking);
  const contacts = [...open.values()];
  const customers = await matchCustomers(
    db,
    contacts.map((contact) => ({ contact, account: null })),
  );
  contacts.forEach((contact, index) => pks.set(identify(contact), defined(customers[index]).pk));
  return bookings.map((booking) => ({ ...booking, customerPk: defined(pks.get(identify(booking))) }));
}
