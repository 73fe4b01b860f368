import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/coupons', { params: { tenantId }, query: { limit: 1 } })).length > 0;

export const coupons: Feature = {
  screens: [
    {
      path: '/admin/gutscheine',
      title: 'Gutscheine',
      opens: 'coupons',
      menu: { section: 'Angebote', icon: 'percentage', order: 160, needs: { capability: 'coupons', hasRecords } },
      load: async () => (await import('./coupons-screen.tsx')).CouponsScreen,
    },
  ],
};
