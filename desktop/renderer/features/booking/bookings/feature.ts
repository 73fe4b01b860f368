import type { ListedBooking } from '#common/api/booking/bookings.ts';
import { formatDate, formatTime } from '#common/domain/format.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Command, Feature } from '#desktop/renderer/app/feature.ts';
import { bookingDetailsDialog } from '#desktop/renderer/components/booking-link.tsx';
import { customerActions, customerSections } from '#desktop/renderer/features/people/customers/slots.ts';
import { seriesPathOf } from './series-link.tsx';
import { bookingSections, bookingViews } from './slots.ts';

function describeHit(booking: ListedBooking): Command {
  const { id, name, company, timeBegin, bookableItems, recurringBookingId, folded } = booking;
  const title = bookableItems[0]?.bookable.title;
  if (folded && recurringBookingId && timeBegin) {
    return {
      label: [company || name, folded.team].filter(Boolean).join(' · '),
      icon: 'repeat',
      hint: `${folded.rhythm}, ${formatTime(timeBegin)}, ${title}`,
      href: seriesPathOf(recurringBookingId),
    };
  }
  return {
    label: `${id} ${name || company}`,
    icon: 'calendar',
    hint: [title, timeBegin && formatDate(timeBegin)].filter(Boolean).join(', '),
    href: `/admin/buchungen?search=${id}&id=${id}`,
  };
}

async function findBookings(search: string, tenantId: string, signal: AbortSignal): Promise<Command[]> {
  const query = { search, foldSeries: true, limit: 8, count: false };
  return (await client('GET /api/{tenantId}/bookings', { params: { tenantId }, query, signal })).map(describeHit);
}

export const bookings: Feature = {
  screens: [
    {
      path: '/admin/buchungen',
      title: 'Buchungen',
      opens: 'bookings',
      menu: { section: 'Buchungsplattform', icon: 'calendar', order: 10, shortcut: 'mod+2' },
      load: async () => (await import('./bookings-screen.tsx')).BookingsScreen,
      slots: [bookingViews, bookingSections],
    },
    {
      path: '/admin/buchungen/$id',
      title: 'Buchung',
      opens: 'bookings',
      isBare: true,
      load: async () => (await import('./booking-window.tsx')).BookingWindow,
      slots: [bookingSections],
    },
  ],
  search: { opens: 'bookings', find: findBookings },
  commands: [{ label: 'Offene Anfragen', icon: 'inbox', href: '/admin/buchungen?status=requested', opens: 'bookings' }],
  parts: [
    bookingDetailsDialog.fill(async () => (await import('./booking-details.tsx')).DetailsDialog),
    customerSections.fill(async () => (await import('./customer-parts.tsx')).CustomerBookings, 20),
    customerActions.fill(async () => (await import('./customer-parts.tsx')).bookForCustomer, 10),
  ],
};
