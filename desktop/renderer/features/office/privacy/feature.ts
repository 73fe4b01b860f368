import type { Feature } from '#desktop/renderer/app/feature.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';

export const privacy: Feature = {
  screens: [
    {
      path: '/admin/datenschutz',
      title: 'Datenschutz',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'shield', order: 80 },
      load: async () => (await import('./privacy-screen.tsx')).PrivacyScreen,
    },
  ],
  parts: [tenantSections.fill(async () => (await import('./retention-section.tsx')).retentionSection, 110)],
};
