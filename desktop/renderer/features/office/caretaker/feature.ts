import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';

export const caretaker: Feature = {
  screens: [
    {
      path: '/admin/hausmeisterplan',
      title: 'Hausmeisterplan',
      opens: opensToAllBookings('read'),
      menu: { section: 'Buchungsplattform', icon: 'clipboard', order: 40 },
      load: async () => (await import('./caretaker-screen.tsx')).CaretakerScreen,
    },
  ],
};
