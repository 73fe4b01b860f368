import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';
import { treasuryRecords, treasuryTabs } from '../treasury/slots.ts';

async function hasEntries(tenantId: string): Promise<boolean> {
  const query = { limit: 1, count: false };
  return (await client('GET /api/{tenantId}/bank-entries', { params: { tenantId }, query })).length > 0;
}

export const bankStatements: Feature = {
  parts: [
    treasuryTabs.fill(async () => (await import('./entries-tab.tsx')).entriesTab, 20),
    treasuryRecords.fill(async () => hasEntries, 20),
  ],
  commands: [
    {
      label: 'Kontoauszüge',
      icon: 'bank-account',
      href: '/admin/kasse?tab=kontoauszuege',
      opens: opensFinances('read'),
    },
  ],
};
