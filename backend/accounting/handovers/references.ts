/** Finds what the references of a batch stand for, when they come back with a payment. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { compactCashReference } from '#common/domain/cash-reference.ts';
import { documentsTable, sourceReferencesTable } from '../documents/tables.ts';
import { chargesTable, sourcesTable } from '../ledger/tables.ts';
import { entriesTable } from './tables.ts';

export interface Target {
  sourcePks: number[];
  /** The invoices that bear the reference. Without any, it means all that is open on its sources. */
  invoicePks: number[];
  /** Its sources were paid one by one, and their money is handed in as one sum. */
  isPool: boolean;
}

interface Hit {
  reference: string;
  sourcePk: number;
  invoicePk?: number;
  poolText?: string | null;
}

/** Answers by `compactCashReference`. A Kassenzeichen is also found before its batch, and so is an invoice's number. */
export async function findTargets(db: TenantDb, references: readonly string[]): Promise<Map<string, Target>> {
  const keys = uniq(references.map(compactCashReference));
  const asWritten = uniq(references.flatMap((reference) => [reference, reference.toUpperCase()]));
  const findBilled = (column: 'cashKey' | 'number', values: string[]): Promise<Hit[]> =>
    db
      .from(documentsTable)
      .join(chargesTable.name, 'charges.documentPk', 'documents.pk')
      .whereIn(column, values)
      .where('documents.kind', 'invoice')
      .distinct<Hit[]>(`${column} AS reference`, 'sourcePk', 'documents.pk AS invoicePk');
  const unbilled = await db
    .from(sourceReferencesTable)
    .join('customers', 'customers.pk', 'source_references.customerPk')
    .join(sourcesTable.name, {
      'charge_sources.tenantId': 'source_references.tenantId',
      'charge_sources.sourceKey': 'source_references.sourceKey',
    })
    .whereIn('cashKey', keys)
    .whereRaw('charge_sources.customerPk = COALESCE(customers.mergedIntoPk, customers.pk)')
    .select<Hit[]>('cashKey AS reference', 'charge_sources.pk AS sourcePk', 'poolText');
  const handed = await db
    .from(entriesTable)
    .join(chargesTable.name, 'charges.pk', 'chargePk')
    .whereIn('reference', asWritten)
    .distinct<Hit[]>('reference', 'sourcePk');
  const hits = [
    ...(await findBilled('cashKey', keys)),
    ...(await findBilled('number', asWritten)),
    ...unbilled,
    ...handed,
  ];
  return new Map(
    [...groupBy(hits, ({ reference }) => compactCashReference(reference))].map(([key, alike]) => [
      key,
      {
        sourcePks: uniq(alike.map(({ sourcePk }) => sourcePk)),
        invoicePks: uniq(alike.flatMap(({ invoicePk }) => invoicePk ?? [])),
        isPool: alike.some(({ poolText }) => poolText),
      },
    ]),
  );
}
