/** Finds what is stored about one person. */

import { uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { linesTable } from '#backend/accounting/documents/tables.ts';
import { contactFields } from '#backend/booking/records/record.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { hasLastName } from '#backend/booking/self-service/rules.ts';
import { waitingTable, type WaitingRow } from '#backend/booking/waiting-tables.ts';
import { isBookedForAnother } from '#backend/people/customers/matching.ts';
import {
  customerIdOf,
  customerKeysTable,
  customerPkOf,
  customersTable,
  mailKeyOf,
  makeInvitationKey,
  userKeyOf,
  type CustomerRow,
} from '#backend/people/customers/tables.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { findUserByMail } from '#backend/people/users/queries.ts';
import type { UserRow } from '#backend/people/users/tables.ts';
import type { Person, TenantRecord } from '#backend/platform/actors.ts';
import { inTenant, type Context, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Flag } from '#backend/platform/db/table.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import type { ClubRequest } from '#common/api/office/clubs.ts';
import type { Holdings } from '#common/api/office/privacy.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { caretakerMailsTable, type CaretakerMailRow } from '../caretaker/tables.ts';
import { findClubRequests } from '../clubs/requests.ts';
import { isNamed, isUnsettled } from './anonymize.ts';

interface FoundBooking extends Contact {
  pk: number;
  id: string;
  customerPk: number;
  isUnsettled: Flag;
}

export interface Traces {
  tenant: TenantRecord;
  bookings: FoundBooking[];
  /** Those that the person's address or account leads to, and those that they have booked for. */
  customers: CustomerRow[];
  /** Where the caretaker's sheet goes to their address. */
  sheetMails: CaretakerMailRow[];
  clubRequests: ClubRequest[];
  waitingEntries: WaitingRow[];
}

export interface Subject {
  /** Null for a person who is named by their customer number. */
  mail: string | null;
  /** Their `customer_keys`. */
  keys: string[];
  /** Only for a request to the whole instance. */
  account: UserRow | undefined;
  traces: Traces[];
}

/** The column's own collation would take `muller@` for `müller@`. */
const HAS_MAIL = 'mail = ? COLLATE utf8mb4_bin';

type Sought = Pick<Subject, 'mail' | 'keys'> & { holder: Person | null; customerPk: number };

/** Each part names its index. For a club with many bookings the database would read all of the tenant's. */
function selectKeys(db: TenantDb, { mail, holder, customerPk }: Sought): Knex.QueryBuilder {
  const selectBy = (index: string): Knex.QueryBuilder => db.through(bookingsTable, index).select({ ownPk: 'pk' });
  if (!mail) return selectBy('byCustomer').where({ customerPk }).where(isNamed);
  return db.knex.union([
    selectBy('byMail').where({ mail }).whereRaw(HAS_MAIL, [mail]),
    selectBy('byBooker').where({ assignedUserPk: holder?.pk ?? 0 }),
  ]);
}

async function tracesIn({ db, tenant }: TenantContext, sought: Sought): Promise<Traces> {
  const { mail, keys, holder, customerPk } = sought;
  const found = await db
    .from(bookingsTable)
    .fromRaw(
      db.knex.raw('? AS own STRAIGHT_JOIN bookings FORCE INDEX (PRIMARY) ON pk = ownPk', [selectKeys(db, sought)]),
    )
    .orderBy('pk')
    .select<FoundBooking[]>(
      'pk',
      'id',
      ...contactFields,
      'customerPk',
      db.knex.raw('? AS isUnsettled', [isUnsettled(db)]),
    );
  // A clerk's account also stands on the bookings that she made for citizens, and those are the citizens' data.
  const isOwn = (booking: FoundBooking): boolean =>
    !holder ||
    !isBookedForAnother(booking, holder) ||
    (!hasAdminAccess(holder.permissions, tenant.id) && hasLastName(booking, holder.user.lastName));
  const bookings = found.filter(isOwn);
  const keyed = await db.from(customerKeysTable).whereIn('lookupKey', keys).pluck('customerPk');
  const pks = uniq([customerPk, ...keyed, ...bookings.map((booking) => booking.customerPk)]);
  const customers = await db
    .from(customersTable)
    .where((own) => void (mail ? own.whereIn('pk', pks).orWhereRaw(HAS_MAIL, [mail]) : own.whereIn('pk', pks)))
    .where(isNamed)
    .orderBy('pk');
  const sheetMails = mail ? await db.from(caretakerMailsTable).whereRaw(HAS_MAIL, [mail]) : [];
  const clubRequests = mail ? await findClubRequests(db, { 'users.mail': mail }) : [];
  const waitingEntries = mail ? await db.from(waitingTable).where({ mail }).orderBy('pk') : [];
  return { tenant, bookings, customers, sheetMails, clubRequests, waitingEntries };
}

/** False for a customer that the person only books for, and whose record names someone else, such as a treasurer. */
export const isOwnRecord = (customer: CustomerRow, { mail }: Pick<Subject, 'mail'>, { bookings }: Traces): boolean =>
  mail === null || customer.mail === mail || bookings.some(({ name }) => name !== '' && name === customer.name);

/** Looks in the context's tenant, or without one in all. `person` is a mail address or a customer number. */
export async function findSubject(context: Context | TenantContext, person: string): Promise<Subject> {
  const { db } = context;
  const mail = person.includes('@') ? person : null;
  const user = mail ? await findUserByMail(db, mail) : undefined;
  const keys = [...(mail ? [mailKeyOf(mail), makeInvitationKey(mail)] : []), ...(user ? [userKeyOf(user.pk)] : [])];
  const holder = user ? await findPersonByPk(db, user.pk) : null;
  const sought = { mail, keys, holder, customerPk: mail ? 0 : customerPkOf(person.toUpperCase()) };

  const tenants =
    'tenant' in context ? [context.tenant] : (await db.shared(tenantsTable).orderBy('id')).map(tenantOfRow);
  const traces: Traces[] = [];
  for (const tenant of tenants) traces.push(await tracesIn(inTenant(context, tenant), sought));
  return {
    mail,
    keys,
    account: db instanceof TenantDb ? undefined : user,
    traces: traces.filter(({ bookings, customers, sheetMails, clubRequests, waitingEntries }) =>
      [bookings, customers, sheetMails, clubRequests, waitingEntries].some(({ length }) => length > 0),
    ),
  };
}

export async function presentHoldings({ db }: Context, { account, traces }: Subject): Promise<Holdings> {
  const counts = await db
    .acrossTenants(linesTable)
    .whereIn(
      'bookingPk',
      traces.flatMap(({ bookings }) => bookings.map(({ pk }) => pk)),
    )
    .groupBy('tenantId')
    .select<{ tenantId: string; documents: number }[]>(
      'tenantId',
      db.knex.raw('COUNT(DISTINCT documentPk) AS documents'),
    );
  return {
    hasAccount: account !== undefined,
    tenants: traces.map(({ tenant, bookings, customers, sheetMails, waitingEntries }) => ({
      tenantId: tenant.id,
      name: tenant.name,
      customers: customers.map(({ pk, name }) => ({ id: customerIdOf(pk), name })),
      bookings: bookings.length,
      unsettledBookingIds: bookings.filter((booking) => booking.isUnsettled).map(({ id }) => id),
      documents: counts.find(({ tenantId }) => tenantId === tenant.id)?.documents ?? 0,
      getsCaretakerSheet: sheetMails.length > 0,
      waitingEntries: waitingEntries.length,
    })),
  };
}

/** For the history, which must not name the person. */
export const numbersOf = ({ customers }: Pick<Traces, 'customers'>): string =>
  customers.map(({ pk }) => customerIdOf(pk)).join(', ');
