import type { Feature } from '#desktop/renderer/app/feature.ts';
import { tenantSections } from './slots.ts';

export const tenants: Feature = {
  screens: [
    {
      path: '/admin/meine-mandanten',
      title: 'Meine Mandanten',
      opens: 'dashboard',
      needsTenant: false,
      menu: { section: 'Start', icon: 'office', order: 90 },
      load: async () => (await import('./tenant-home-screen.tsx')).TenantHomeScreen,
    },
    {
      path: '/admin/mandanten',
      title: 'Mandant verwalten',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'settings', order: 10 },
      load: async () => (await import('./tenant-settings-screen.tsx')).TenantSettingsScreen,
      slots: [tenantSections],
    },
    {
      path: '/admin/funktionen',
      title: 'Funktionen',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'switch', order: 15 },
      load: async () => (await import('./capabilities-screen.tsx')).CapabilitiesScreen,
    },
    {
      path: '/admin/instanz/mandanten',
      title: 'Mandanten',
      opens: 'instance',
      needsTenant: false,
      menu: { section: 'System', icon: 'diagram-tree', order: 20 },
      load: async () => (await import('./tenant-list-screen.tsx')).TenantListScreen,
      slots: [tenantSections],
    },
  ],
};
