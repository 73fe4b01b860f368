import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';
import { treasuryRecords, treasuryTabs } from './slots.ts';

async function hasRecords(tenantId: string): Promise<boolean> {
  const checks = await treasuryRecords.load();
  return (await Promise.all(checks.map(([, check]) => check(tenantId)))).includes(true);
}

export const treasury: Feature = {
  screens: [
    {
      path: '/admin/kasse',
      title: 'Kasse',
      opens: opensFinances('read'),
      menu: { section: 'Finanzen', icon: 'calculator', order: 50, needs: { capability: 'treasury', hasRecords } },
      load: async () => (await import('./treasury-screen.tsx')).TreasuryScreen,
      slots: [treasuryTabs],
    },
  ],
  parts: [tenantSections.fill(async () => (await import('./settings-section.tsx')).cashReferenceSection, 52)],
};
