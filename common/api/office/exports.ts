import * as Type from 'typebox';
import { BookingFilter, BookingOrder } from '../booking/bookings.ts';
import { declareEndpoints } from '../endpoint.ts';

/** A workbook is built whole, in memory. CSV is streamed and has no limit. */
export const MOST_WORKBOOK_ROWS = 100_000;

const access = { area: 'manageBookings', actions: ['read'] } as const;
const query = Type.Object({ ...BookingFilter.properties, ...BookingOrder.properties });

export const exportEndpoints = declareEndpoints({
  'GET /csv/{tenantId}/bookings': {
    summary: 'The filtered bookings as CSV for German Excel',
    access,
    query,
    produces: 'text/csv',
  },
  'GET /excel/{tenantId}/bookings': {
    summary: `The filtered bookings as an Excel workbook, up to ${MOST_WORKBOOK_ROWS} of them`,
    access,
    query,
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
});
