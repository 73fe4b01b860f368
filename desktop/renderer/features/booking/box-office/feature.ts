import { reachOf } from '#common/domain/permissions.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Feature, Opens } from '#desktop/renderer/app/feature.ts';
import { BOX_OFFICE_PATH } from './paths.ts';

const opensSelling: Opens = (permissions, tenantId) =>
  reachOf(permissions, tenantId, 'manageBookings', 'create') !== 'none' &&
  reachOf(permissions, tenantId, 'manageFinances', 'create') !== 'none';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/tills', { params: { tenantId }, query: { limit: 1, count: false } })).length > 0;

export const boxOffice: Feature = {
  screens: [
    {
      path: BOX_OFFICE_PATH,
      title: 'Abendkasse',
      opens: (permissions, tenantId) =>
        opensSelling(permissions, tenantId) || reachOf(permissions, tenantId, 'manageFinances', 'read') === 'any',
      menu: { section: 'Buchungsplattform', icon: 'shop', order: 45, needs: { capability: 'boxOffice', hasRecords } },
      load: async () => (await import('./tills-screen.tsx')).TillsScreen,
    },
    {
      path: `${BOX_OFFICE_PATH}/$id`,
      title: 'Abendkasse',
      opens: opensSelling,
      load: async () => (await import('./selling-screen.tsx')).SellingScreen,
    },
  ],
};
