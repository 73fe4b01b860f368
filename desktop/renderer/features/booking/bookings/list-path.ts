import type { BookingFilter, BookingOrder } from '#common/api/booking/bookings.ts';
import { stringifySearch } from '#desktop/renderer/app/navigation.ts';

/** The bookings screen with a filter, for `Link`'s `to`. */
export const bookingListPath = (query: BookingFilter & BookingOrder): string =>
  `/admin/buchungen${stringifySearch(query)}`;
