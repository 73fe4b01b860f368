import { pick } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toEuros } from '#common/domain/money.ts';
import type { ChargeRow } from '../ledger/tables.ts';
import { entriesTable, type BatchRow, type EntryRow } from './tables.ts';

type Told = Pick<BatchRow, 'sequence' | 'timeCreated'> &
  Pick<EntryRow, 'part' | 'reference' | 'cents'> &
  Pick<ChargeRow, 'text'>;

/** For the copy that a person may ask for: which of their claims the treasury has been told of, with their name and address. */
export async function exportHandovers(db: TenantDb, customerPk: number): Promise<object[]> {
  const rows = await db
    .from(entriesTable)
    .join('handover_batches', 'handover_batches.pk', 'batchPk')
    .join('charges', 'charges.pk', 'chargePk')
    .join('charge_sources', 'charge_sources.pk', 'charges.sourcePk')
    .where('charge_sources.customerPk', customerPk)
    .orderBy('handover_entries.pk')
    .select<Told[]>(
      'sequence',
      'handover_batches.timeCreated',
      'part',
      'reference',
      'handover_entries.cents',
      'charges.text',
    );
  return rows.map((row) => ({
    tenantId: db.tenantId,
    batch: row.sequence,
    ...pick(row, ['timeCreated', 'part', 'reference', 'text']),
    amountEur: toEuros(row.cents),
  }));
}
