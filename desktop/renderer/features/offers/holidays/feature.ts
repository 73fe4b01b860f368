import type { Feature } from '#desktop/renderer/app/feature.ts';

export const holidays: Feature = {
  screens: [
    {
      path: '/admin/ferien',
      title: 'Feiertage und Ferien',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'flash', order: 40 },
      load: async () => (await import('./holidays-screen.tsx')).HolidaysScreen,
    },
  ],
};
