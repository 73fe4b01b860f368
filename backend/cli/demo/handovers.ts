import { createBatch } from '#backend/accounting/handovers/batches.ts';
import { saveSettings } from '#backend/accounting/handovers/settings.ts';
import { saveTenant } from '#backend/office/tenants/commands.ts';
import type { DemoTown } from './town.ts';

/** Before the first invoice, so that each has a Kassenzeichen. */
export async function addCashReferences({ sport }: DemoTown): Promise<void> {
  const { id, settings } = sport.tenant;
  sport.tenant = await saveTenant(sport, {
    id,
    capabilities: [...new Set([...settings.capabilities, 'treasury' as const])],
    cashReferencePattern: '4240.{JJ}.{NNNNN}{P}',
  });
  await saveSettings(sport, { treasuryName: 'Stadtkasse Musterstadt' });
}

/** What later steps charge waits for the next batch. */
export async function addHandover({ sport }: DemoTown): Promise<void> {
  await createBatch(sport);
}
