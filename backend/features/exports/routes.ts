import type { Handlers } from '#backend/http/handler.ts';
import { batchesOf } from '#backend/http/paging.ts';
import type { exportEndpoints } from '#common/api/exports.ts';
import { localDateOf } from '#common/domain/time.ts';
import { bookingList } from '../bookings/list.ts';
import { bookingColumns } from './booking-columns.ts';
import { csvOf } from './csv.ts';

export const exportHandlers: Handlers<typeof exportEndpoints> = {
  'GET /csv/{tenantId}/bookings': async (request) => ({
    fileName: `Buchungen ${localDateOf(Date.now())}.csv`,
    content: csvOf(bookingColumns, batchesOf(await bookingList(request, request.query, (bookings) => bookings))),
  }),
};
