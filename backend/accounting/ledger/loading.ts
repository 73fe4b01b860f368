/** Locks accounts, and reads the sources that a change concerns with all their entries. */

import { difference, sortBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { customersTable } from '#backend/people/customers/tables.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { retryIfGone, RetryTransaction } from '#backend/platform/db/errors.ts';
import { defined } from '#common/defined.ts';
import { Ledger, type Source } from './ledger.ts';
import { accountLocksTable, allocationsTable, chargesTable, paymentsTable, sourcesTable } from './tables.ts';

type Condition = (rows: Knex.QueryBuilder) => void;

/** The caller holds the locks of the sources' accounts. */
export async function loadSources(db: TenantDb, ledger: Ledger, condition: Condition): Promise<void> {
  const known = new Set(ledger.sources.map(({ pk }) => pk));
  const rows = (await db.from(sourcesTable).where(condition)).filter(({ pk }) => !known.has(pk));
  if (rows.length === 0) return;
  const sources = new Map(sortBy(rows, ['pk']).map((row) => [row.pk, ledger.include(row)]));
  const pks = [...sources.keys()];
  for (const row of rows) ledger.stored.set(defined(sources.get(row.pk)), { ...row });
  for (const charge of sortBy(await db.from(chargesTable).whereIn('sourcePk', pks), ['pk'])) {
    defined(sources.get(charge.sourcePk)).charges.push(charge);
    ledger.stored.set(charge, { ...charge });
  }

  const allocations = sortBy(await db.from(allocationsTable).whereIn('sourcePk', pks), ['pk']);
  const paymentPks = uniq(allocations.flatMap(({ paymentPk, returnPk }) => [paymentPk, returnPk ?? paymentPk]));
  const missing = paymentPks.filter((pk) => !ledger.payments.has(pk));
  if (missing.length > 0)
    for (const payment of await db.from(paymentsTable).whereIn('pk', missing)) ledger.payments.set(payment.pk, payment);
  for (const row of allocations)
    ledger.addToFund(defined(ledger.payments.get(row.paymentPk)), defined(sources.get(row.sourcePk)), row, row.cents);
}

export async function loadSourcesByPk(db: TenantDb, ledger: Ledger, pks: readonly number[]): Promise<Source[]> {
  const wanted = new Set(pks);
  const missing = difference(
    [...wanted],
    ledger.sources.map(({ pk }) => pk),
  );
  if (missing.length > 0) await loadSources(db, ledger, (rows) => void rows.whereIn('pk', missing));
  const sources = ledger.sources.filter(({ pk }) => wanted.has(pk));
  // Their customer has been merged into another since they were looked up.
  if (sources.some(({ customerPk }) => !ledger.customers.has(customerPk))) throw new RetryTransaction();
  return sources;
}

/** Reads the customers and all their credit. Without their locks it serves only a ledger that is never saved. */
export async function readAccounts(db: TenantDb, ledger: Ledger, pks: readonly number[]): Promise<void> {
  for (const customer of await db.from(customersTable).whereIn('pk', pks)) ledger.customers.set(customer.pk, customer);
  await loadSources(db, ledger, (rows) => void rows.whereIn('customerPk', pks).where('creditCents', '>', 0));
}

/** Locks the customers' accounts, after any bookings and before the document counter, and reads all their credit. */
export async function openAccounts(db: TenantDb, ledger: Ledger, customerPks: readonly number[]): Promise<void> {
  const pks = uniq(customerPks)
    .filter((pk) => !ledger.customers.has(pk))
    .toSorted((a, b) => a - b);
  if (pks.length === 0) return;
  await db
    .acrossTenants(accountLocksTable)
    .insert(pks.map((customerPk) => ({ tenantId: db.tenantId, customerPk, lockCount: 1 })))
    .onConflict()
    .merge({ lockCount: db.knex.raw('lockCount + 1') })
    .catch(retryIfGone);
  await readAccounts(db, ledger, pks);
  // One has been merged into another since it was looked up.
  if (pks.some((pk) => ledger.customers.get(pk)?.mergedIntoPk)) throw new RetryTransaction();
}
