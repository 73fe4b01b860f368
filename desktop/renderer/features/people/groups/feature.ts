import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/user-groups', { params: { tenantId }, query: { limit: 1 } })).length > 0;

export const groups: Feature = {
  screens: [
    {
      path: '/admin/user-groups',
      title: 'Benutzergruppen',
      opens: 'groups',
      menu: { section: 'Angebote', icon: 'people', order: 170, needs: { capability: 'groups', hasRecords } },
      load: async () => (await import('./groups-screen.tsx')).GroupsScreen,
    },
  ],
};
