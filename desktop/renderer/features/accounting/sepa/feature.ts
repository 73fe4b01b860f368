import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { customerSections } from '#desktop/renderer/features/people/customers/slots.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';
import { bankDetails } from '../accounts/slots.ts';
import { treasuryRecords, treasuryTabs } from '../treasury/slots.ts';

async function hasRuns(tenantId: string): Promise<boolean> {
  const query = { limit: 1, count: false };
  return (await client('GET /api/{tenantId}/sepa-runs', { params: { tenantId }, query })).length > 0;
}

export const sepa: Feature = {
  parts: [
    treasuryTabs.fill(async () => (await import('./runs-tab.tsx')).runsTab, 30),
    treasuryRecords.fill(async () => hasRuns, 30),
    customerSections.fill(async () => (await import('./account-section.tsx')).BankAccountSection, 12),
    bankDetails.fill(async () => (await import('./account-section.tsx')).BankAccountSection, 10),
    tenantSections.fill(async () => (await import('./settings-section.tsx')).directDebitSection, 54),
  ],
};
