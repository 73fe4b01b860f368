/** What a change to a customer's record means for their account. The caller is in a transaction. */

import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Billing } from '#common/domain/billing.ts';
import { documentsTable } from '../documents/tables.ts';
import { awaitInvoice } from '../ledger/charging.ts';
import { Ledger } from '../ledger/ledger.ts';
import { openAccounts } from '../ledger/loading.ts';
import { IS_UNFINISHED } from '../ledger/queries.ts';
import { allocationsTable, chargesTable, paymentsTable, sourcesTable } from '../ledger/tables.ts';
import { renewOpenItems, touchAllItems } from '../open-items/renewing.ts';
import { openItemsTable } from '../open-items/tables.ts';
import { changeLedger } from './change.ts';

/**
 * After a new name, address or way of billing. An invoice that lacked its address is issued. Charges that wait for an invoice
 * keep waiting, and unpaid ones that had none to come join the next run if the customer is now billed in that way.
 */
export async function followCustomer(
  context: TenantContext,
  customerPk: number,
  formerBilling?: Billing,
): Promise<void> {
  const { db } = context;
  const { billing } = await getCustomer(db, customerIdOf(customerPk));
  const startsBilling =
    formerBilling !== undefined && billing !== formerBilling && (billing === 'collective' || formerBilling === 'none');
  const unbilled = db.from(chargesTable).where({ customerPk, documentPk: null, isStanding: 1 });
  const concerned = startsBilling
    ? unbilled.where({ billing: 'none' }).where('openCents', '>', 0)
    : unbilled.where({ billing: 'invoice' });
  const scope = { customerPks: [customerPk], sourcePks: await concerned.distinct().pluck('sourcePk') };
  await changeLedger(context, scope, ({ ledger, sources }) => {
    for (const source of startsBilling ? sources : []) awaitInvoice(context.tenant, ledger, source);
    return touchAllItems(db, ledger);
  });
}

/** Gives one customer the whole account of another. No amount changes, and each payment keeps the name of its payer. */
export async function mergeAccounts(db: TenantDb, duplicatePk: number, keptPk: number): Promise<void> {
  const ledger = new Ledger();
  await openAccounts(db, ledger, [duplicatePk, keptPk]);
  const ofDuplicate = { customerPk: duplicatePk };
  const itemIds = await db.from(openItemsTable).where(ofDuplicate).pluck('id');
  for (const table of [sourcesTable, chargesTable, paymentsTable, documentsTable])
    await db
      .knex(table.name)
      .where({ tenantId: db.tenantId, ...ofDuplicate })
      .update({ customerPk: keptPk });
  for (const id of itemIds) ledger.itemIds.add(id).add(id.replace(/^\d+/, String(keptPk)));
  await renewOpenItems(db, ledger);
}

/** Locks the account, and answers whether anything is open, credited, deposited or unbilled there. */
export async function isAccountInUse(db: TenantDb, customerPk: number): Promise<boolean> {
  await openAccounts(db, new Ledger(), [customerPk]);
  return (await db.from(sourcesTable).where({ customerPk }).whereRaw(IS_UNFINISHED).first('pk')) !== undefined;
}

/** Takes the payer's name out of the payments of erased customers, or of those for erased bookings. No amount changes. */
export async function erasePayers(
  db: TenantDb,
  name: string,
  of: { customerPks: readonly number[] } | { bookingIds: readonly string[] },
): Promise<void> {
  const payments = db.from(paymentsTable);
  if ('customerPks' in of) payments.whereIn('customerPk', of.customerPks);
  else {
    const sources = db.from(sourcesTable).whereIn('sourceKey', of.bookingIds).where({ kind: 'booking' }).select('pk');
    payments.whereIn(
      'pk',
      await db.from(allocationsTable).whereIn('sourcePk', sources).whereNotNull('sharePk').pluck('sharePk'),
    );
    // A club's name is nobody's own, and stays for as long as its record does.
    payments.whereNotExists(db.from(customersTable).whereRaw('customers.pk = customerPk AND company = payerName'));
  }
  await payments.update({ payerName: name });
}
