/** The bank details of a person: in their customer's record, in SEPA runs and in the entries that were booked for them. */

import { pick } from 'es-toolkit';
import type { Knex } from 'knex';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toEuros } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { readBankAccounts } from '../bank-accounts/mandates.ts';
import { openSealed, openText } from '../bank-accounts/sealing.ts';
import { bankAccountsTable } from '../bank-accounts/tables.ts';
import { allocationsTable, paymentsTable, sourcesTable } from '../ledger/tables.ts';
import { presentOrder } from '../sepa/presenter.ts';
import { ordersTable } from '../sepa/tables.ts';
import { entriesTable, entryPaymentsTable, WAITING } from './tables.ts';

interface Owners {
  customerPks?: readonly number[];
  bookingIds?: readonly string[];
}

const ERASED = { sealedName: '', sealedIban: '', sealedPurpose: '', endToEndId: '', isErased: 1 } as const;

async function findPaymentPks(db: TenantDb, { customerPks = [], bookingIds = [] }: Owners): Promise<number[]> {
  // A club's account is nobody's own, and stays for as long as its record does.
  const sources = db
    .from(sourcesTable)
    .join('customers', 'customers.pk', 'customerPk')
    .whereIn('sourceKey', bookingIds)
    .where({ kind: 'booking', 'customers.company': '' })
    .select('charge_sources.pk');
  return [
    ...(await db.from(paymentsTable).whereIn('customerPk', customerPks).pluck('pk')),
    ...(await db.from(allocationsTable).whereIn('sourcePk', sources).pluck('sharePk')).flatMap((pk) => pk ?? []),
  ];
}

const findEntryPks = (db: TenantDb, paymentPks: readonly number[]): Promise<number[]> =>
  db.from(entryPaymentsTable).whereIn('paymentPk', paymentPks).pluck('entryPk');

/** One that is still on its way is needed for its run's file. */
const selectOrders = (db: TenantDb, { customerPks = [] }: Owners, paymentPks: readonly number[]): Knex.QueryBuilder =>
  db
    .from(ordersTable)
    .whereNot({ state: 'sent' })
    .where((either) => void either.whereIn('customerPk', customerPks).orWhereIn('paymentPk', paymentPks));

/** Days and amounts stay, so the books still add up and the statement is still known if it is read again. */
export async function eraseBankDetails(db: TenantDb, owners: Owners): Promise<void> {
  const paymentPks = await findPaymentPks(db, owners);
  const orderIds = (await selectOrders(db, owners, paymentPks).pluck('id')) as string[];
  // The return of a debit that was never booked has no payment.
  await db.from(entriesTable).whereIn('endToEndId', orderIds).update(ERASED);
  await db
    .from(entriesTable)
    .whereIn('pk', await findEntryPks(db, paymentPks))
    // The sum of a run names nobody.
    .where((named) => void named.whereNot({ sealedName: '' }).orWhereNot({ sealedIban: '' }))
    .update(ERASED);
  await db.from(ordersTable).whereIn('id', orderIds).update({ sealedAccount: '' });
  await db
    .from(bankAccountsTable)
    .whereIn('customerPk', owners.customerPks ?? [])
    .delete();
}

/** Entries that belong to no customer name people too, so they all go with the tenant's period of retention. */
export async function eraseOldEntries(db: TenantDb, before: LocalDate): Promise<void> {
  await db
    .from(entriesTable)
    .where('date', '<', before)
    .where({ isErased: 0 })
    .whereNotIn('state', WAITING)
    .update({ ...ERASED, reason: db.knex.raw("IF(state = 'setAside', '', reason)") });
}

/** For the copy that a person may ask for. */
export async function exportBankDetails(
  context: Pick<TenantContext, 'db' | 'services'>,
  customerPks: readonly number[],
): Promise<Record<'accounts' | 'orders' | 'entries', object[]>> {
  const { db, services } = context;
  const accounts = await readBankAccounts(context, customerPks);
  const orders = await db.from(ordersTable).whereIn('customerPk', customerPks).orderBy('pk');
  const entries = await db
    .from(entriesTable)
    .whereIn('pk', await findEntryPks(db, await findPaymentPks(db, { customerPks })))
    .whereNot({ sealedName: '' })
    .orderBy('pk');
  return {
    accounts: [...accounts.values()].map((account) => ({
      customerId: customerIdOf(account.customerPk),
      ...pick(account, ['holder', 'iban', 'mandateReference', 'mandateDate', 'lastDebitDate']),
    })),
    orders: orders.map((order) => presentOrder(services.secrets, order)),
    entries: entries.map((entry) => ({
      date: entry.date,
      name: openText(services.secrets, entry.sealedName),
      purpose: openText(services.secrets, entry.sealedPurpose),
      iban: openSealed(services.secrets, entry.sealedIban),
      amountEur: toEuros(entry.cents),
    })),
  };
}
