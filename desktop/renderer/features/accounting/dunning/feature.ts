import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';
import { treasuryRecords, treasuryTabs } from '../treasury/slots.ts';

const hasRuns = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/dunning/runs', { params: { tenantId } })).length > 0;

export const dunning: Feature = {
  parts: [
    treasuryTabs.fill(
      async () => ({ id: 'mahnungen', title: 'Mahnungen', Content: (await import('./dunning-tab.tsx')).DunningTab }),
      40,
    ),
    treasuryRecords.fill(() => Promise.resolve(hasRuns)),
    tenantSections.fill(async () => (await import('./settings-section.tsx')).dunningSection, 56),
  ],
};
