import type { Feature } from '#desktop/renderer/app/feature.ts';

export const roles: Feature = {
  screens: [
    {
      path: '/admin/rollen',
      title: 'Rollen',
      opens: 'roles',
      menu: { section: 'Mandant', icon: 'key', order: 30 },
      load: async () => (await import('./roles-screen.tsx')).RolesScreen,
    },
  ],
};
