import type { Feature } from '#desktop/renderer/app/feature.ts';

export const groups: Feature = {
  screens: [
    {
      path: '/admin/user-groups',
      title: 'Benutzergruppen',
      opens: 'groups',
      menu: { section: 'Angebote', icon: 'people', order: 170 },
      load: async () => (await import('./groups-screen.tsx')).GroupsScreen,
    },
  ],
};
