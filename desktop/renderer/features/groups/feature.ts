import type { Feature } from '../../app/feature.ts';

export const groups: Feature = {
  screens: [
    {
      path: '/admin/user-groups',
      title: 'Benutzergruppen',
      opens: 'groups',
      menu: { section: 'Mandant', icon: 'people', order: 40 },
      load: async () => (await import('./groups-screen.tsx')).GroupsScreen,
    },
  ],
};
