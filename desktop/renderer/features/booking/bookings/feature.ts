import type { Feature } from '#desktop/renderer/app/feature.ts';
import { BookingDialogs } from './dialogs.tsx';
import { findBookings } from './find.ts';

export const bookings: Feature = {
  Background: BookingDialogs,
  screens: [
    {
      path: '/admin/buchungen',
      title: 'Buchungen',
      opens: 'bookings',
      menu: { section: 'Buchungsplattform', icon: 'calendar', order: 10, shortcut: 'mod+2' },
      load: async () => (await import('./bookings-screen.tsx')).BookingsScreen,
    },
    {
      path: '/admin/buchungen/$id',
      title: 'Buchung',
      opens: 'bookings',
      isBare: true,
      load: async () => (await import('./booking-window.tsx')).BookingWindow,
    },
  ],
  search: { opens: 'bookings', find: findBookings },
  commands: [{ label: 'Offene Anfragen', icon: 'inbox', href: '/admin/buchungen?status=requested', opens: 'bookings' }],
};
