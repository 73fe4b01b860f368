import { may } from '#common/domain/permissions.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';

export const waitingList: Feature = {
  screens: [
    {
      path: '/admin/warteliste',
      title: 'Warteliste',
      opens: 'bookings',
      menu: {
        section: 'Buchungsplattform',
        icon: 'numbered-list',
        order: 27,
        needs: {
          hasRecords: async (tenantId, permissions) =>
            may(permissions, tenantId, 'manageBookings', 'read') &&
            (await client('GET /api/{tenantId}/waiting-list', { params: { tenantId }, query: { limit: 1 } })).length >
              0,
        },
      },
      load: async () => (await import('./waiting-screen.tsx')).WaitingScreen,
    },
  ],
};
