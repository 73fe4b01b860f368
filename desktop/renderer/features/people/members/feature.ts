import type { Feature } from '#desktop/renderer/app/feature.ts';

export const members: Feature = {
  screens: [
    {
      path: '/admin/benutzer',
      title: 'Benutzer des Mandanten',
      opens: 'users',
      menu: { section: 'Mandant', icon: 'person', order: 20, label: 'Benutzer' },
      load: async () => (await import('./members-screen.tsx')).MembersScreen,
    },
  ],
};
