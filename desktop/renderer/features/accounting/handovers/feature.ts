import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { treasuryRecords, treasuryTabs } from '../treasury/slots.ts';

const hasBatches = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/handovers', { params: { tenantId }, query: { limit: 1, count: false } })).length >
  0;

export const handovers: Feature = {
  parts: [
    treasuryTabs.fill(
      async () => ({ id: 'uebergabe', title: 'Übergabe', Content: (await import('./handover-tab.tsx')).HandoverTab }),
      10,
    ),
    treasuryRecords.fill(() => Promise.resolve(hasBatches)),
  ],
};
