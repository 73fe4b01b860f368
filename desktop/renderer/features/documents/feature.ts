import { mayOpen, reachOf, type Permissions } from '#common/domain/permissions.ts';
import type { Feature } from '../../app/feature.ts';

/** The books cover everyone's bookings, so they are for those who may read them all. */
export const opensBooks = (permissions: Permissions, tenantId: string | undefined): boolean =>
  mayOpen(permissions, tenantId, 'bookings') && reachOf(permissions, tenantId, 'manageBookings', 'read') === 'any';

export const documents: Feature = {
  screens: [
    {
      path: '/admin/belege',
      title: 'Belege',
      opens: opensBooks,
      menu: { section: 'Finanzen', icon: 'document', order: 20 },
      load: async () => (await import('./documents-screen.tsx')).DocumentsScreen,
    },
    {
      path: '/admin/sammelrechnungen',
      title: 'Sammelrechnungen',
      opens: (permissions, tenantId) =>
        reachOf(permissions, tenantId, 'manageBookings', 'update') === 'any' && opensBooks(permissions, tenantId),
      menu: { section: 'Finanzen', icon: 'layers', order: 40 },
      load: async () => (await import('./collective-screen.tsx')).CollectiveScreen,
    },
  ],
};
