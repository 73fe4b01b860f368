import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';

export const openItems: Feature = {
  screens: [
    {
      path: '/admin/offene-posten',
      title: 'Offene Posten',
      opens: opensToAllBookings('read'),
      menu: { section: 'Finanzen', icon: 'euro', order: 10 },
      load: async () => (await import('./open-items-screen.tsx')).OpenItemsScreen,
    },
    {
      path: '/admin/zahlungen',
      title: 'Zahlungen',
      opens: opensToAllBookings('read'),
      menu: { section: 'Finanzen', icon: 'bank-account', order: 30 },
      load: async () => (await import('../ledger/payments-screen.tsx')).PaymentsScreen,
    },
  ],
  commands: [
    {
      label: 'Überfällige Zahlungen',
      icon: 'euro',
      href: '/admin/offene-posten?status=overdue',
      opens: opensToAllBookings('read'),
    },
  ],
};
