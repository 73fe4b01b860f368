import type { Feature } from '#desktop/renderer/app/feature.ts';

export const audit: Feature = {
  screens: [
    {
      path: '/admin/protokoll',
      title: 'Protokoll',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'history', order: 70 },
      load: async () => (await import('./audit-screen.tsx')).TenantAuditScreen,
    },
    {
      path: '/admin/instanz/protokoll',
      title: 'Protokoll der Instanz',
      opens: 'instance',
      needsTenant: false,
      load: async () => (await import('./audit-screen.tsx')).InstanceAuditScreen,
    },
  ],
  commands: [{ label: 'Protokoll der Instanz', icon: 'history', href: '/admin/instanz/protokoll', opens: 'instance' }],
};
