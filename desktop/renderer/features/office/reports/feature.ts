import { reachOf } from '#common/domain/permissions.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { hasSeries } from '#desktop/renderer/app/series-in-use.ts';

export const reports: Feature = {
  screens: [
    {
      path: '/admin/berichte',
      title: 'Berichte',
      opens: (permissions, tenantId) =>
        (['manageFinances', 'manageBookings'] as const).every(
          (area) => reachOf(permissions, tenantId, area, 'read') === 'any',
        ),
      menu: { section: 'Finanzen', icon: 'chart', order: 60, needs: { capability: 'reports', hasRecords: hasSeries } },
      load: async () => (await import('./reports-screen.tsx')).ReportsScreen,
    },
  ],
};
