import type { Feature } from '#desktop/renderer/app/feature.ts';

export const coupons: Feature = {
  screens: [
    {
      path: '/admin/gutscheine',
      title: 'Gutscheine',
      opens: 'coupons',
      menu: { section: 'Angebote', icon: 'percentage', order: 160 },
      load: async () => (await import('./coupons-screen.tsx')).CouponsScreen,
    },
  ],
};
