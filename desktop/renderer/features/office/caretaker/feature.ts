import { reachOf, type Permissions } from '#common/domain/permissions.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';

/** Someone who may only read the bookings is a caretaker, and finds the sheet whatever the office has turned on. */
const hasRecords = async (tenantId: string, permissions: Permissions): Promise<boolean> =>
  reachOf(permissions, tenantId, 'manageBookings', 'update') === 'none' ||
  (await client('GET /api/{tenantId}/caretaker-mails', { params: { tenantId } })).length > 0;

export const caretaker: Feature = {
  screens: [
    {
      path: '/admin/hausmeisterplan',
      title: 'Hausmeisterplan',
      opens: opensToAllBookings('read'),
      menu: {
        section: 'Buchungsplattform',
        icon: 'clipboard',
        order: 40,
        needs: { capability: 'caretakerSheet', hasRecords },
      },
      load: async () => (await import('./caretaker-screen.tsx')).CaretakerScreen,
    },
  ],
};
