import type { Feature } from '#desktop/renderer/app/feature.ts';

export const series: Feature = {
  screens: [
    {
      path: '/admin/wiederkehrende-buchung/$id',
      title: 'Wiederkehrende Buchung',
      opens: 'bookings',
      load: async () => (await import('./series-screen.tsx')).SeriesScreen,
    },
  ],
};
