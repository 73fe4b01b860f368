import type { BookingFilter, BookingOrder } from '#common/api/bookings.ts';
import { stringifySearch } from '../../app/navigation.ts';

/** The bookings screen with a filter, for `Link`'s `to`. */
export const bookingListPath = (query: BookingFilter & BookingOrder): string =>
  `/admin/buchungen${stringifySearch(query)}`;
