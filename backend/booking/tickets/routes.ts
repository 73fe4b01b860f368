import type { Handlers } from '#backend/platform/http/handler.ts';
import { drawQrCode } from '#backend/platform/qr-code.ts';
import type { ticketEndpoints } from '#common/api/booking/tickets.ts';
import { takesSeat } from '#common/domain/tickets.ts';
import { Problem } from '#common/errors.ts';
import { getBookingOfTickets } from './access.ts';
import { cancelTicket, previewCancellation, resetCheckIn } from './commands.ts';
import { nameTicketFile, typesetTickets } from './pdf.ts';
import { loadFaces, presentTicket } from './presenter.ts';
import { findTickets } from './store.ts';

export const ticketHandlers: Handlers<typeof ticketEndpoints> = {
  'GET /api/{tenantId}/bookings/{id}/tickets': async (request) => {
    const { db, params, query } = request;
    const booking = await getBookingOfTickets(request, params.id, query.key);
    return (await findTickets(db, [booking.pk])).filter((one) => query.withVoid || takesSeat(one)).map(presentTicket);
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/faces': async (request) => {
    const booking = await getBookingOfTickets(request, request.params.id, request.query.key);
    return (await loadFaces(request.db, [booking])).map((face) => ({ ...face, qr: drawQrCode(face.code) }));
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/pdf': async (request) => {
    const bookings = [await getBookingOfTickets(request, request.params.id, request.query.key)];
    const content = await typesetTickets(request, bookings);
    if (!content) throw new Problem('booking.wrongState', { detail: 'Diese Buchung hat keine gültigen Tickets.' });
    return { content, fileName: nameTicketFile(bookings) };
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/{code}/cancel': (request) =>
    previewCancellation(request, request.params.id, request.params.code),
  'POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel': async (request) => {
    const { pk } = await cancelTicket(request, request.params.id, request.params.code, request.body);
    return (await findTickets(request.db, [pk])).filter(takesSeat).map(presentTicket);
  },
  'DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in': async (request) =>
    presentTicket(await resetCheckIn(request, request.params.id, request.params.code, request.query.expectedTime)),
};
