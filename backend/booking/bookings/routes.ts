import { historyOf } from '#backend/platform/history/queries.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import type { bookingEndpoints } from '#common/api/booking/bookings.ts';
import { presentBooking } from '../presenter.ts';
import { dropInternalNote, mayReadNote } from '../records/internal-note.ts';
import { getBooking } from '../records/queries.ts';
import { commitBooking, deleteBooking, rejectBooking } from './commands.ts';
import { answerList } from './desk-routes.ts';
import { saveBooking, simulateSave } from './save.ts';

const commit: Handler<'POST /api/{tenantId}/bookings/{id}/commit'> = async (request) =>
  presentBooking(request, await commitBooking(request, request.params.id, request.query));

export const bookingHandlers: Handlers<typeof bookingEndpoints> = {
  'GET /api/{tenantId}/bookings': (request) => answerList(request, request.query),
  'GET /api/{tenantId}/bookings/{id}': async (request) =>
    presentBooking(request, await getBooking(request, request.params.id)),
  'GET /api/{tenantId}/bookings/{id}/history': async (request) => {
    const booking = await getBooking(request, request.params.id);
    return historyOf(request.db, 'booking', booking.id, mayReadNote(request, booking) ? undefined : dropInternalNote);
  },
  'PUT /api/{tenantId}/bookings': async (request) => {
    const { body, query } = request;
    const { booking, ...more } = await (query.simulate ? simulateSave(request, body) : saveBooking(request, body));
    return { ...(await presentBooking(request, booking)), ...more };
  },
  'POST /api/{tenantId}/bookings/{id}/commit': commit,
  'GET /api/{tenantId}/bookings/{id}/commit': commit,
  'POST /api/{tenantId}/bookings/{id}/reject': async (request) =>
    presentBooking(request, await rejectBooking(request, request.params.id, request.body)),
  'DELETE /api/{tenantId}/bookings/{id}': (request) => deleteBooking(request, request.params.id, request.query.version),
};
