import type { Feature } from '#desktop/renderer/app/feature.ts';
import { bookingSections, editorSections } from '../bookings/slots.ts';

export const series: Feature = {
  screens: [
    {
      path: '/admin/wiederkehrende-buchung/$id',
      title: 'Wiederkehrende Buchung',
      opens: 'bookings',
      load: async () => (await import('./series-screen.tsx')).SeriesScreen,
    },
  ],
  parts: [
    bookingSections.fill(async () => (await import('./series-section.tsx')).SeriesSection, 70),
    editorSections.fill(async () => (await import('./recurrence-section.tsx')).RecurrenceSection, 30),
  ],
};
