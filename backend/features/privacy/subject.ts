/** Finds what is stored about one person. */

import { inTenant, type Context, type TenantContext } from '#backend/context.ts';
import { TenantDb } from '#backend/db/db.ts';
import type { Flag } from '#backend/db/table.ts';
import type { Holdings } from '#common/api/privacy.ts';
import { unique } from '#common/collections.ts';
import { bookingsTable } from '../bookings/tables.ts';
import {
  customerIdOf,
  customerKeysTable,
  customerPkOf,
  customersTable,
  mailKeyOf,
  userKeyOf,
  type CustomerRow,
} from '../customers/tables.ts';
import { linesTable } from '../documents/tables.ts';
import { tenantOfRow } from '../tenants/queries.ts';
import { tenantsTable, type TenantRecord } from '../tenants/tables.ts';
import { findUserByMail } from '../users/queries.ts';
import type { UserRow } from '../users/tables.ts';
import { isNamed, isUnsettled } from './anonymize.ts';

interface FoundBooking {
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

async function tracesIn(
  { db, tenant }: TenantContext,
  { mail, keys, userPk, customerPk }: Pick<Subject, 'mail' | 'keys'> & { userPk: number; customerPk: number },
): Promise<Traces> {
  const bookings = await db
    .from(bookingsTable)
    .where(
      (own) =>
        void (mail
          ? own.whereRaw(HAS_MAIL, [mail]).orWhere({ assignedUserPk: userPk })
          : own.where({ customerPk }).where(isNamed)),
    )
    .orderBy('pk')
    .select<FoundBooking[]>('pk', 'id', 'customerPk', db.knex.raw('? AS isUnsettled', [isUnsettled(db)]));
  const keyed = await db.from(customerKeysTable).whereIn('lookupKey', keys).pluck('customerPk');
  const pks = unique([customerPk, ...keyed, ...bookings.map((booking) => booking.customerPk)]);
  const customers = await db
    .from(customersTable)
    .where((own) => void (mail ? own.whereIn('pk', pks).orWhereRaw(HAS_MAIL, [mail]) : own.whereIn('pk', pks)))
    .where(isNamed)
    .orderBy('pk');
  return { tenant, bookings, customers };
}

/** Looks in the context's tenant, or without one in all. `person` is a mail address or a customer number. */
export async function findSubject(context: Context | TenantContext, person: string): Promise<Subject> {
  const { db } = context;
  const mail = person.includes('@') ? person : null;
  const user = mail ? await findUserByMail(db, mail) : undefined;
  const keys = [...(mail ? [mailKeyOf(mail)] : []), ...(user ? [userKeyOf(user.pk)] : [])];
  const sought = { mail, keys, userPk: user?.pk ?? 0, customerPk: mail ? 0 : customerPkOf(person.toUpperCase()) };

  const tenants =
    'tenant' in context ? [context.tenant] : (await db.shared(tenantsTable).orderBy('id')).map(tenantOfRow);
  const traces: Traces[] = [];
  for (const tenant of tenants) traces.push(await tracesIn(inTenant(context, tenant), sought));
  return {
    mail,
    keys,
    account: db instanceof TenantDb ? undefined : user,
    traces: traces.filter(({ bookings, customers }) => bookings.length + customers.length > 0),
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
    tenants: traces.map(({ tenant, bookings, customers }) => ({
      tenantId: tenant.id,
      name: tenant.name,
      customers: customers.map(({ pk, name }) => ({ id: customerIdOf(pk), name })),
      bookings: bookings.length,
      unsettledBookingIds: bookings.filter((booking) => booking.isUnsettled).map(({ id }) => id),
      documents: counts.find(({ tenantId }) => tenantId === tenant.id)?.documents ?? 0,
    })),
  };
}

/** For the history, which must not name the person. */
export const numbersOf = ({ customers }: Pick<Traces, 'customers'>): string =>
  customers.map(({ pk }) => customerIdOf(pk)).join(', ');
