import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToReadBookings } from '#desktop/renderer/app/opens.ts';
import { hasSeries } from '#desktop/renderer/app/series-in-use.ts';
import { customerOpenings } from '#desktop/renderer/features/people/customers/slots.ts';
import { bookingSections, editorSections } from '../bookings/slots.ts';

export const series: Feature = {
  screens: [
    {
      path: '/admin/serien',
      title: 'Serien',
      opens: opensToReadBookings,
      menu: {
        section: 'Buchungsplattform',
        icon: 'repeat',
        order: 15,
        shortcut: 'mod+3',
        needs: { hasRecords: hasSeries },
      },
      load: async () => (await import('./series-list-screen.tsx')).SeriesListScreen,
    },
    {
      path: '/admin/wiederkehrende-buchung/$id',
      title: 'Wiederkehrende Buchung',
      belongsTo: '/admin/serien',
      opens: opensToReadBookings,
      load: async () => (await import('./series-screen.tsx')).SeriesScreen,
    },
  ],
  parts: [
    bookingSections.fill(async () => (await import('./series-section.tsx')).SeriesSection, 15),
    customerOpenings.fill(async () => (await import('./customer-section.tsx')).WeeklyTimes, 10),
    editorSections.fill(async () => (await import('./recurrence-section.tsx')).RecurrenceSection, 30),
  ],
};
