import type { Feature } from '../../app/feature.ts';

export const members: Feature = {
  screens: [
    {
      path: '/admin/benutzer',
      title: 'Mitglieder',
      opens: 'users',
      menu: { section: 'Mandant', icon: 'person', order: 20 },
      load: async () => (await import('./members-screen.tsx')).MembersScreen,
    },
  ],
};
