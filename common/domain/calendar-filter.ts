import type { BookingFilter } from '../api/booking/bookings.ts';
import { occupyingStates, stateLabels } from './booking-state.ts';

/** The calendar never shows rejected bookings. The hundreds of tickets for one evening it does, once the filter asks for them. */
export function narrowToCalendar(filter: BookingFilter): BookingFilter {
  const { status, bookableType, bookable, search, eventId, customerId } = filter;
  const asksForTickets = [bookable, search, eventId, customerId].some(Boolean);
  return {
    ...filter,
    status: occupyingStates.filter((state) => !status || status.includes(state) || status.includes(stateLabels[state])),
    bookableType: bookableType ?? (asksForTickets ? undefined : ['event-location', 'room', 'resource']),
  };
}
