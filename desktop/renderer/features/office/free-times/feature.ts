import type { Feature } from '#desktop/renderer/app/feature.ts';

export const freeTimes: Feature = {
  screens: [
    {
      path: '/admin/freie-zeiten',
      title: 'Freie Zeiten',
      opens: 'bookings',
      load: async () => (await import('./free-times-screen.tsx')).FreeTimesScreen,
    },
  ],
  commands: [
    {
      label: 'Freie Zeiten',
      icon: 'search',
      hint: 'Welche Halle ist frei?',
      href: '/admin/freie-zeiten',
      opens: 'bookings',
    },
  ],
};
