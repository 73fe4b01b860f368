import { group } from 'd3-array';
import { uniq, uniqBy } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { matchCustomers } from './matching.ts';
import { customersTable } from './tables.ts';
import { listSpellings, makeTitleKey } from './titles.ts';

const makeNameKey = ({ name, company }: Pick<Contact, 'name' | 'company'>): string => nameKeyOf(`${company} / ${name}`);

/** The customers for the rows of an import. Without a mail address, rows of the same name are one customer. */
export async function withCustomers<Booking extends Contact>(
  db: TenantDb,
  bookings: readonly Booking[],
): Promise<(Booking & { customerPk: number })[]> {
  const unmailedNames = bookings.filter(({ mail }) => !mail).map(({ name }) => name);
  const unmailed = await db.from(customersTable).where({ mail: '', isErased: 0 }).whereIn('name', unmailedNames);
  const pks = new Map(unmailed.map((customer) => [makeNameKey(customer), customer.pk]));

  // A plan names a club without its address, and means the one that staff keep under that name.
  const unaddressed = bookings.filter(({ mail }) => !mail);
  const titles = uniq(uniqBy(unaddressed, bookerNameOf).flatMap(listSpellings));
  const maintained = await db.from(customersTable).where({ isMaintained: 1, isErased: 0 }).whereIn('sortName', titles);
  const byTitle = group(maintained, makeTitleKey);
  for (const booking of uniqBy(unaddressed, makeNameKey)) {
    const [customer, namesake] = byTitle.get(makeTitleKey(booking)) ?? [];
    if (customer && !namesake) pks.set(makeNameKey(booking), customer.pk);
  }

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
