import type { Feature } from '#desktop/renderer/app/feature.ts';

export const privacy: Feature = {
  screens: [
    {
      path: '/admin/datenschutz',
      title: 'Datenschutz',
      opens: 'tenants',
      menu: { section: 'Mandant', icon: 'shield', order: 80 },
      load: async () => (await import('./privacy-screen.tsx')).PrivacyScreen,
    },
  ],
};
