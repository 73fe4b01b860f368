import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { matchCustomers } from './matching.ts';
import { customersTable } from './tables.ts';

const makeNameKey = ({ name, company }: Pick<Contact, 'name' | 'company'>): string => nameKeyOf(`${company} / ${name}`);

/** The customers for the rows of an import. Without a mail address, rows of the same name are one customer. */
export async function withCustomers<Booking extends Contact>(
  db: TenantDb,
  bookings: readonly Booking[],
): Promise<(Booking & { customerPk: number })[]> {
  const unmailedNames = bookings.filter(({ mail }) => !mail).map(({ name }) => name);
  const unmailed = await db.from(customersTable).where({ mail: '', isErased: 0 }).whereIn('name', unmailedNames);
  const pks = new Map(unmailed.map((customer) => [makeNameKey(customer), customer.pk]));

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
