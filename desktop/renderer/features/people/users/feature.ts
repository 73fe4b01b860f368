import type { Feature } from '#desktop/renderer/app/feature.ts';

export const users: Feature = {
  screens: [
    {
      path: '/admin/instanz/benutzer',
      title: 'Benutzer der Instanz',
      opens: 'instance',
      needsTenant: false,
      menu: { section: 'System', icon: 'user', order: 30, label: 'Benutzer' },
      load: async () => (await import('./users-screen.tsx')).UsersScreen,
    },
    {
      path: '/admin/einstellungen',
      title: 'Einstellungen',
      opens: 'settings',
      needsTenant: false,
      menu: { section: 'Persönlich', icon: 'cog', order: 10 },
      load: async () => (await import('./profile-screen.tsx')).ProfileScreen,
    },
  ],
};
