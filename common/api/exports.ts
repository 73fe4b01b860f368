import { BookingFilter } from './bookings.ts';
import { declareEndpoints } from './endpoint.ts';

export const exportEndpoints = declareEndpoints({
  'GET /csv/{tenantId}/bookings': {
    summary: 'The filtered bookings as CSV for German Excel',
    access: { area: 'manageBookings', actions: ['read'] },
    query: BookingFilter,
    produces: 'text/csv',
  },
});
