import { rollup } from 'd3-array';
import { pick } from 'es-toolkit';
import { openItemsTable } from '#backend/accounting/open-items/tables.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { billingAddressColumns, type Customer } from '#common/api/people/customers.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';

interface Totals {
  customerPk: number;
  bookingCount: number;
}

export async function presentCustomers(db: TenantDb, customers: readonly CustomerRow[]): Promise<Customer[]> {
  const pks = customers.map(({ pk }) => pk);
  const members = rollup(await findMemberships(db, pks), listMembers, ({ customerPk }) => customerPk);
  const totals = await db
    .through(bookingsTable, 'byCustomer')
    .whereIn('customerPk', pks)
    .groupBy('customerPk')
    .select<Totals[]>('customerPk', db.knex.raw('COUNT(*) AS bookingCount'));
  const totalsOf = new Map(totals.map((row) => [row.customerPk, row]));
  const open = await db
    .from(openItemsTable)
    .whereIn('customerPk', pks)
    .whereNot({ kind: 'refund' })
    .groupBy('customerPk')
    .select<{ customerPk: number; cents: number }[]>('customerPk', db.knex.raw('CAST(SUM(cents) AS SIGNED) AS cents'));
  const openCents = new Map(open.map(({ customerPk, cents }) => [customerPk, cents]));
  return customers.map((customer) => ({
    id: customerIdOf(customer.pk),
    ...pick(customer, [
      ...billingAddressColumns,
      'debtorNumber',
      'leitwegId',
      'billing',
      'feeGroupId',
      'internalNote',
      'timeCreated',
      'version',
    ]),
    hasBillingAddress: Boolean(customer.hasBillingAddress),
    bookerMails: (members.get(customer.pk) ?? []).map(({ mail }) => mail).toSorted(),
    members: members.get(customer.pk) ?? [],
    bookingCount: totalsOf.get(customer.pk)?.bookingCount ?? 0,
    openEur: toEuros(openCents.get(customer.pk) ?? 0),
  }));
}

export const presentCustomer = async (db: TenantDb, customer: CustomerRow): Promise<Customer> =>
  defined((await presentCustomers(db, [customer]))[0]);
