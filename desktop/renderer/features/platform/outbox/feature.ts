import { mayOpen, reachOf } from '#common/domain/permissions.ts';
import type { Feature, Opens } from '#desktop/renderer/app/feature.ts';
import { MailStateAlert } from './mail-state.tsx';
import { UndeliveredBadge } from './undelivered-badge.tsx';

const opens: Opens = (permissions, tenantId) =>
  mayOpen(permissions, tenantId, 'bookings') && reachOf(permissions, tenantId, 'manageBookings', 'update') !== 'none';

export const outbox: Feature = {
  Background: MailStateAlert,
  screens: [
    {
      path: '/admin/postausgang',
      title: 'Postausgang',
      opens,
      menu: { section: 'Mandant', icon: 'envelope', order: 60, Badge: UndeliveredBadge },
      load: async () => (await import('./outbox-screen.tsx')).TenantOutboxScreen,
    },
    {
      path: '/admin/instanz/postausgang',
      title: 'Postausgang der Instanz',
      opens: 'instance',
      needsTenant: false,
      load: async () => (await import('./outbox-screen.tsx')).InstanceOutboxScreen,
    },
  ],
  commands: [
    { label: 'Postausgang der Instanz', icon: 'envelope', href: '/admin/instanz/postausgang', opens: 'instance' },
  ],
};
