import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';

/** The books cover everyone's bookings, so they are for those who may read them all. */

export const documents: Feature = {
  screens: [
    {
      path: '/admin/belege',
      title: 'Belege',
      opens: opensToAllBookings('read'),
      menu: { section: 'Finanzen', icon: 'document', order: 20 },
      load: async () => (await import('./documents-screen.tsx')).DocumentsScreen,
    },
    {
      path: '/admin/sammelrechnungen',
      title: 'Sammelrechnungen',
      opens: opensToAllBookings('update'),
      menu: { section: 'Finanzen', icon: 'layers', order: 40 },
      load: async () => (await import('./collective-screen.tsx')).CollectiveScreen,
    },
  ],
  parts: [
    tenantSections.fill(async () => (await import('./settings-sections.tsx')).documentsSection, 40),
    tenantSections.fill(async () => (await import('./settings-sections.tsx')).invoiceSection, 50),
  ],
};
