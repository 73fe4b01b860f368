import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';
import { customerSections } from '#desktop/renderer/features/people/customers/slots.ts';

export const accounts: Feature = {
  screens: [
    {
      path: '/admin/kunden/$id',
      title: 'Kundenkonto',
      opens: opensFinances('read'),
      load: async () => (await import('./account-screen.tsx')).AccountScreen,
    },
  ],
  parts: [customerSections.fill(async () => (await import('./customer-section.tsx')).AccountSection, 10)],
};
