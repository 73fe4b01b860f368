import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToReadBookings } from '#desktop/renderer/app/opens.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';
import { bookingSections } from '../bookings/slots.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (
    await client('GET /api/{tenantId}/lettings', {
      params: { tenantId },
      query: { view: 'running', limit: 1, count: false },
    })
  ).length > 0;

export const lettings: Feature = {
  screens: [
    {
      path: '/admin/vermietungen',
      title: 'Vermietungen',
      opens: opensToReadBookings,
      menu: { section: 'Buchungsplattform', icon: 'key', order: 25, needs: { capability: 'lettings', hasRecords } },
      load: async () => (await import('./lettings-screen.tsx')).LettingsScreen,
      slots: [bookingSections],
    },
    {
      path: '/admin/uebergabe/$id',
      title: 'Übergabeprotokoll',
      opens: opensToReadBookings,
      isBare: true,
      load: async () => (await import('./protocol-screen.tsx')).ProtocolScreen,
    },
  ],
  parts: [
    bookingSections.fill(async () => (await import('./letting-section.tsx')).LettingSection, 5),
    bookingSections.fill(async () => (await import('./files-section.tsx')).FilesSection, 55),
    tenantSections.fill(async () => (await import('./settings-section.tsx')).lettingsSection, 55),
  ],
};
