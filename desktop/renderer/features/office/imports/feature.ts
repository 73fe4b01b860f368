import { may } from '#common/domain/permissions.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';

export const imports: Feature = {
  screens: [
    {
      path: '/admin/import',
      title: 'Import',
      opens: (permissions, tenantId = '') =>
        may(permissions, tenantId, 'manageBookings', 'create') ||
        may(permissions, tenantId, 'manageBookings', 'update') ||
        may(permissions, tenantId, 'manageBookables', 'create'),
      menu: { section: 'Mandant', icon: 'import', order: 50 },
      load: async () => (await import('./import-screen.tsx')).ImportScreen,
    },
  ],
};
