import type { Feature } from '../../app/feature.ts';
import { opensBooks } from '../documents/feature.ts';

export const openItems: Feature = {
  screens: [
    {
      path: '/admin/offene-posten',
      title: 'Offene Posten',
      opens: opensBooks,
      menu: { section: 'Finanzen', icon: 'euro', order: 10 },
      load: async () => (await import('./open-items-screen.tsx')).OpenItemsScreen,
    },
    {
      path: '/admin/zahlungen',
      title: 'Zahlungen',
      opens: opensBooks,
      menu: { section: 'Finanzen', icon: 'bank-account', order: 30 },
      load: async () => (await import('./payments-screen.tsx')).PaymentsScreen,
    },
  ],
  commands: [
    { label: 'Überfällige Zahlungen', icon: 'euro', href: '/admin/offene-posten?status=overdue', opens: opensBooks },
  ],
};
