import { mayOpen, reachOf } from '#common/domain/permissions.ts';
import type { Feature, Opens } from '../../app/feature.ts';

const opensTo =
  (action: 'read' | 'update'): Opens =>
  (permissions, tenantId) =>
    mayOpen(permissions, tenantId, 'bookings') && reachOf(permissions, tenantId, 'manageBookings', action) === 'any';

export const closures: Feature = {
  screens: [
    {
      path: '/admin/sperrungen',
      title: 'Sperrungen',
      opens: opensTo('read'),
      menu: { section: 'Buchungsplattform', icon: 'disable', order: 30 },
      load: async () => (await import('./closures-screen.tsx')).ClosuresScreen,
    },
  ],
  commands: [{ label: 'Räume sperren', icon: 'disable', href: '/admin/sperrungen?new=true', opens: opensTo('update') }],
};
