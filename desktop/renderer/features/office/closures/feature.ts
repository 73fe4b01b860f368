import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';

export const closures: Feature = {
  screens: [
    {
      path: '/admin/sperrungen',
      title: 'Sperrungen',
      opens: opensToAllBookings('read'),
      menu: { section: 'Buchungsplattform', icon: 'disable', order: 30 },
      load: async () => (await import('./closures-screen.tsx')).ClosuresScreen,
    },
  ],
  commands: [
    {
      label: 'Räume sperren',
      icon: 'disable',
      href: '/admin/sperrungen?new=true',
      opens: opensToAllBookings('update'),
    },
  ],
};
