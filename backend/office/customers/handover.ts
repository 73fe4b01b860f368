/** Whoever is out of a club must no longer be able to cancel its training, or get the mails and door codes for it. */

import { group as groupBy } from 'd3-array';
import { pick, uniq } from 'es-toolkit';
import { lockBookings } from '#backend/booking/records/lock.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { getListedCustomers } from '#backend/people/customers/queries.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { bookerNameOf } from '#common/domain/names.ts';

/** An address that no longer belongs to a customer. */
export interface Departure {
  customerPk: number;
  mail: string;
}

type Heir = Pick<CustomerRow, (typeof billingAddressColumns)[number]>;

/** The dates to come that are in these people's names. An order that is still being proved or paid stays theirs. */
async function lockDates(db: TenantDb, departures: readonly Departure[]): ReturnType<typeof lockBookings> {
  const mails = uniq(departures.map(({ mail }) => mail));
  const users = await db.shared(usersTable).whereIn('mail', mails).select('pk', 'mail');
  const accountMails = new Map<number | null, string>(users.map(({ pk, mail }) => [pk, mail]));
  const departed = new Set(departures.map(({ customerPk, mail }) => `${customerPk} ${mail}`));
  const isTheirs = (date: Pick<BookingRecord, 'customerPk' | 'mail' | 'assignedUserPk'>): boolean =>
    [date.mail, accountMails.get(date.assignedUserPk)].some((mail) => departed.has(`${date.customerPk} ${mail}`));
  const userPks = users.map(({ pk }) => pk);
  const seen = await db
    .from(bookingsTable)
    .where({ isUnproved: 0, holdUntil: null })
    .whereIn('customerPk', uniq(departures.map(({ customerPk }) => customerPk)))
    .whereIn('state', occupyingStates)
    .where('timeBegin', '>', Date.now())
    .where((own) => void own.whereIn('mail', mails).orWhereIn('assignedUserPk', userPks))
    .select('id', 'customerPk', 'mail', 'assignedUserPk');
  const { catalogue, bookings } = await lockBookings(
    db,
    seen.filter(isTheirs).map(({ id }) => id),
  );
  return { catalogue, bookings: bookings.filter(isTheirs) };
}

/** An admin, or else the customer's own contact. A customer without an admin whose own address has left has no heir. */
async function findHeirs(
  db: TenantDb,
  pks: readonly number[],
  departures: readonly Departure[],
  actorMail?: string,
): Promise<Map<number, Heir | null>> {
  const memberships = groupBy(await findMemberships(db, pks), ({ customerPk }) => customerPk);
  function chooseHeir(customer: CustomerRow): Heir | null {
    const own = pick(customer, billingAddressColumns);
    const admins = listMembers(memberships.get(customer.pk) ?? []).filter(({ role }) => role === 'admin');
    const admin = admins.find(({ mail }) => mail === actorMail) ?? admins[0];
    if (admin) return { ...own, name: '', company: bookerNameOf(customer), mail: admin.mail };
    return departures.some(({ customerPk, mail }) => customerPk === customer.pk && mail === own.mail) ? null : own;
  }
  return new Map((await getListedCustomers(db, pks)).map((customer) => [customer.pk, chooseHeir(customer)]));
}

/**
 * Times, prices and issued documents stay as they are. The caller has locked the customers and changed their members.
 *
 * The dates are looked for only under that lock, so that none is missed which was stored a moment before. That breaks the
 * order of locks; the rare deadlock has the transaction run again.
 */
export async function handOverDates(context: TenantContext, departures: readonly Departure[]): Promise<void> {
  const { db, viewer } = context;
  if (departures.length === 0) return;
  const { catalogue, bookings } = await lockDates(db, departures);
  const heirs = await findHeirs(db, uniq(bookings.map(({ customerPk }) => customerPk)), departures, viewer?.user.id);
  const changes = bookings.flatMap((before) => {
    const heir = heirs.get(before.customerPk);
    if (!heir) return [];
    const after = { ...before, ...heir, assignedUserPk: null, isProved: true };
    return { before, after, note: 'Übergeben, weil die Person nicht mehr zum Kunden gehört', isQuiet: true };
  });
  if (changes.length > 0) await storeChanges(context, catalogue, changes);
}
