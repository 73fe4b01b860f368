/** Hands out Kassenzeichen. An invoice has one, and so has a claim that reaches the treasury without an invoice. */

import { range, uniq } from 'es-toolkit';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import { buildCashReference, compactCashReference, namesYear } from '#common/domain/cash-reference.ts';
import { chargesTable } from '../ledger/tables.ts';
import { localYearOf, takeNumbers } from './counts.ts';
import type { Draft } from './letter.ts';
import { documentsTable, sourceReferencesTable, type SourceReferenceRow } from './tables.ts';

export type SourceKey = Pick<SourceReferenceRow, 'customerPk' | 'sourceKey'>;

export const identifySource = ({ customerPk, sourceKey }: SourceKey): string => `${customerPk} ${sourceKey}`;

/** One that an earlier pattern has given out already is passed over. */
async function takeCashReferences(context: TenantContext, count: number, now: number): Promise<string[]> {
  if (count === 0) return [];
  const { db, tenant } = context;
  const year = localYearOf(now);
  const counterYear = namesYear(tenant.settings.cashReferencePattern) ? year : 0;
  const first = await takeNumbers(db, 'cashReference', counterYear, count);
  const references = range(first, first + count).map((counter) => buildCashReference(tenant.settings, year, counter));
  const keys = references.map(compactCashReference);
  const used: Pick<SourceReferenceRow, 'cashKey'>[] = await db.knex.unionAll([
    db.from(documentsTable).whereIn('cashKey', keys).select('cashKey'),
    db.from(sourceReferencesTable).whereIn('cashKey', keys).select('cashKey'),
  ]);
  const usedKeys = new Set(used.map(({ cashKey }) => cashKey));
  const free = references.filter((reference) => !usedKeys.has(compactCashReference(reference)));
  return [...free, ...(await takeCashReferences(context, count - free.length, now))];
}

/** Undefined where the tenant has no pattern. */
export const takeCashReference = async (context: TenantContext): Promise<string | undefined> =>
  (await takeCashReferences(context, context.tenant.settings.cashReferencePattern ? 1 : 0, Date.now()))[0];

/** Gives a new source the Kassenzeichen of a sum that is paid already and will be handed in. */
export async function poolSource(db: TenantDb, row: Omit<SourceReferenceRow, 'tenantId' | 'cashKey'>): Promise<void> {
  await db.insert(sourceReferencesTable, [{ ...row, cashKey: compactCashReference(row.cashReference) }]);
}

export type Pool = SourceKey & { cashReference: string; poolText: string };

/** By `identifySource`. A pool follows a merge of its customer, but not a booking that passes on to another. */
export async function readPools(db: TenantDb, sourceKeys: readonly string[]): Promise<Map<string, Pool>> {
  const rows = await db
    .from(sourceReferencesTable)
    .join('customers', 'customers.pk', 'customerPk')
    .whereIn('sourceKey', uniq(sourceKeys))
    .whereNotNull('poolText')
    .select<Pool[]>('sourceKey', 'cashReference', 'poolText', db.knex.raw('COALESCE(mergedIntoPk, pk) AS customerPk'));
  return new Map(rows.map((row) => [identifySource(row), row]));
}

export async function readSourceReferences(db: TenantDb, sourceKeys: readonly string[]): Promise<Map<string, string>> {
  const rows = await db.from(sourceReferencesTable).whereIn('sourceKey', uniq(sourceKeys));
  return new Map(rows.map((row) => [identifySource(row), row.cashReference]));
}

/** An invoice for one booking that the treasury knows already, as from an online payment, keeps that Kassenzeichen. */
export async function addCashReferences(context: TenantContext, drafts: Draft[], now: number): Promise<Draft[]> {
  if (!context.tenant.settings.cashReferencePattern) return drafts;
  const known = await readSourceReferences(
    context.db,
    drafts.flatMap(({ lines }) => lines.map(({ bookingId }) => bookingId)),
  );
  const kept = drafts.map(({ cashReference, lines, recipient }) => {
    const customerPk = customerPkOf(recipient.customerId);
    const ofLines = uniq(lines.map(({ bookingId }) => known.get(identifySource({ customerPk, sourceKey: bookingId }))));
    return cashReference ?? (ofLines.length === 1 ? ofLines[0] : undefined);
  });
  const fresh = (await takeCashReferences(context, kept.filter((reference) => !reference).length, now)).toReversed();
  return drafts.map((draft, index) => ({ ...draft, cashReference: kept[index] ?? fresh.pop() }));
}

/** The Kassenzeichen of sources without an invoice, by `identifySource`. Those of one group that have none share a new one. */
export async function ensureSourceReferences(
  context: TenantContext,
  groups: readonly (readonly SourceKey[])[],
): Promise<Map<string, string>> {
  const { db, tenant } = context;
  const sourceKeys = groups.flat().map(({ sourceKey }) => sourceKey);
  const known = await readSourceReferences(db, sourceKeys);
  const lacking = groups
    .map((group) => group.filter((source) => !known.has(identifySource(source))))
    .filter((group) => group.length > 0);
  if (!tenant.settings.cashReferencePattern || lacking.length === 0) return known;
  const fresh = await takeCashReferences(context, lacking.length, Date.now());
  const rows = lacking.flatMap((group, index) => {
    const cashReference = defined(fresh[index]);
    const reference = { tenantId: db.tenantId, cashReference, cashKey: compactCashReference(cashReference) };
    return group.map(({ customerPk, sourceKey }) => ({ ...reference, customerPk, sourceKey }));
  });
  // An online payment and a handover may both have found none. The first one stays.
  await db.acrossTenants(sourceReferencesTable).insert(rows).onConflict().ignore();
  return readSourceReferences(db, sourceKeys);
}

/** What an online payment for these sources names: the Kassenzeichen of their earliest open invoice, or else their own. */
export async function findPaymentReference(
  context: TenantContext,
  sources: readonly SourceKey[],
): Promise<string | undefined> {
  if (!context.tenant.settings.cashReferencePattern) return undefined;
  const invoice = await context.db
    .from(chargesTable)
    .join('charge_sources', 'charge_sources.pk', 'sourcePk')
    .join('documents', 'documents.pk', 'documentPk')
    .where('charge_sources.tenantId', context.db.tenantId)
    .whereIn(
      ['charge_sources.customerPk', 'sourceKey'],
      sources.map(({ customerPk, sourceKey }) => [customerPk, sourceKey]),
    )
    .where('charges.openCents', '>', 0)
    .orderBy('documentPk')
    .first<{ cashReference: string | null } | undefined>('cashReference');
  if (invoice) return invoice.cashReference ?? undefined;
  return (await ensureSourceReferences(context, [sources])).get(identifySource(defined(sources[0])));
}
