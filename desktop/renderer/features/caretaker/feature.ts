import { mayOpen, reachOf } from '#common/domain/permissions.ts';
import type { Feature } from '../../app/feature.ts';

export const caretaker: Feature = {
  screens: [
    {
      path: '/admin/hausmeisterplan',
      title: 'Hausmeisterplan',
      opens: (permissions, tenantId) =>
        mayOpen(permissions, tenantId, 'bookings') &&
        reachOf(permissions, tenantId, 'manageBookings', 'read') === 'any',
      menu: { section: 'Buchungsplattform', icon: 'clipboard', order: 40 },
      load: async () => (await import('./caretaker-screen.tsx')).CaretakerScreen,
    },
  ],
};
