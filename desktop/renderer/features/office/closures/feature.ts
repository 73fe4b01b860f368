import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';
import { displacementDialog } from '#desktop/renderer/features/booking/bookings/slots.ts';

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
  parts: [displacementDialog.fill(async () => (await import('./displacement-dialog.tsx')).DisplacementDialog)],
  commands: [
    {
      label: 'Räume sperren',
      icon: 'disable',
      href: '/admin/sperrungen?new=true',
      opens: opensToAllBookings('update'),
    },
  ],
};
