import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';

export const ledger: Feature = {
  screens: [
    {
      path: '/admin/zahlungen',
      title: 'Zahlungen',
      opens: opensFinances('read'),
      menu: { section: 'Finanzen', icon: 'bank-account', order: 30 },
      load: async () => (await import('./payments-screen.tsx')).PaymentsScreen,
    },
  ],
};
