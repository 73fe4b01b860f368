import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';

export const openItems: Feature = {
  screens: [
    {
      path: '/admin/offene-posten',
      title: 'Offene Posten',
      opens: opensFinances('read'),
      menu: { section: 'Finanzen', icon: 'euro', order: 10 },
      load: async () => (await import('./open-items-screen.tsx')).OpenItemsScreen,
    },
  ],
  commands: [
    {
      label: 'Überfällige Zahlungen',
      icon: 'euro',
      href: '/admin/offene-posten?status=overdue',
      opens: opensFinances('read'),
    },
  ],
};
