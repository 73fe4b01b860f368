/** What the form does to one customer, for the many of an import. The caller is in a transaction and has judged the rights. */

import { difference, pick } from 'es-toolkit';
import { IS_UNFINISHED } from '#backend/accounting/ledger/queries.ts';
import { sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { followCustomer } from '#backend/accounting/posting/accounts.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { changeBookerMails } from '#backend/people/customers/booker-mails.ts';
import { insertCustomers } from '#backend/people/customers/matching.ts';
import { raiseToAdmins, type Membership } from '#backend/people/customers/members.ts';
import { overwriteCustomers, unlistCustomers } from '#backend/people/customers/store.ts';
import { customerIdOf, customersTable, LISTED, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { billingAddressColumns, type CustomerFields } from '#common/api/people/customers.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { wishesTable } from '../seasons/tables.ts';
import { buildColumns, describeChanges } from './commands.ts';
import { handOverDates } from './handover.ts';
import { describeRoleChanges } from './members.ts';

export interface CustomerUpdate {
  /** As read under its lock. */
  stored: CustomerRow;
  before: CustomerFields;
  after: CustomerFields;
}

/** Answers their keys. */
export async function addCustomers(context: TenantContext, additions: readonly CustomerFields[]): Promise<number[]> {
  const { db } = context;
  const fresh = { ...LISTED, pk: 0, tenantId: db.tenantId, timeCreated: Date.now(), version: 1 };
  const added = additions.map((fields) => ({ fields, row: { ...fresh, ...buildColumns(null, fields) } }));
  await insertCustomers(
    db,
    added.map(({ row }) => row),
  );
  await changeBookerMails(
    db,
    added.map(({ row, fields }) => ({ customerPk: row.pk, before: [], after: fields.bookerMails })),
  );
  await recordHistory(
    context,
    added.map(({ row }) => ({ action: 'customer.created', subjectId: customerIdOf(row.pk) })),
  );
  return added.map(({ row }) => row.pk);
}

const concernsAccount = ({ before, after }: CustomerUpdate): boolean =>
  [...billingAddressColumns, 'billing' as const].some((name) => name !== 'phone' && before[name] !== after[name]);

export async function updateCustomers(context: TenantContext, updates: readonly CustomerUpdate[]): Promise<void> {
  const { db } = context;
  const catalogue = await catalogueOf(db);
  await overwriteCustomers(
    db,
    updates.map(({ stored, after }) => ({
      ...pick(stored, ['pk', 'timeCreated']),
      ...LISTED,
      ...buildColumns(stored, after),
      version: stored.version + 1,
    })),
  );
  await changeBookerMails(
    db,
    updates.map(({ stored, before, after }) => ({
      customerPk: stored.pk,
      before: before.bookerMails,
      after: after.bookerMails,
    })),
  );
  await handOverDates(
    context,
    updates.flatMap(({ stored, before, after }) =>
      difference(before.bookerMails, after.bookerMails).map((mail) => ({ customerPk: stored.pk, mail })),
    ),
  );
  const concerned = new Map(updates.filter(concernsAccount).map(({ stored }) => [stored.pk, stored.billing]));
  const charged = await db
    .from(sourcesTable)
    .whereIn('customerPk', [...concerned.keys()])
    .distinct()
    .orderBy('customerPk')
    .pluck('customerPk');
  for (const pk of charged) if (pk) await followCustomer(context, pk, concerned.get(pk));
  await recordHistory(
    context,
    updates.map(({ stored, before, after }) => ({
      action: 'customer.updated',
      subjectId: customerIdOf(stored.pk),
      changes: describeChanges(catalogue, before, after),
    })),
  );
}

/** Unlike the form it tells nobody, as an import sends no mail. */
export async function appointAdmins(
  context: TenantContext,
  members: readonly Pick<Membership, 'customerPk' | 'mail'>[],
): Promise<void> {
  await raiseToAdmins(context.db, members);
  await recordHistory(
    context,
    members.map(({ customerPk, mail }) => ({
      action: 'customer.updated',
      subjectId: customerIdOf(customerPk),
      changes: describeRoleChanges([], [{ mail, role: 'admin' }]),
    })),
  );
}

/** One of these locked customers that has a booking, money, a wish for a season or a calendar feed. */
export const findCustomerInUse = async (db: TenantDb, pks: readonly number[]): Promise<CustomerRow | undefined> =>
  db
    .from(customersTable)
    .whereIn('pk', pks)
    .where((used) => {
      used
        .whereExists(db.from(bookingsTable).whereRaw('customerPk = customers.pk'))
        .orWhereExists(db.from(sourcesTable).whereRaw(`customerPk = customers.pk AND ${IS_UNFINISHED}`))
        .orWhereExists(db.from(wishesTable).whereRaw('customerPk = customers.pk'))
        .orWhereExists(db.from(feedsTable).whereRaw('customerPk = customers.pk'));
    })
    .first();

export async function removeCustomers(context: TenantContext, pks: readonly number[]): Promise<void> {
  await unlistCustomers(context.db, pks);
  await recordHistory(
    context,
    pks.map((pk) => ({ action: 'customer.deleted', subjectId: customerIdOf(pk) })),
  );
}
