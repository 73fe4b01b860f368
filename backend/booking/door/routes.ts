import type { EventRow } from '#backend/offers/bookables/event-tables.ts';
import { getEvent } from '#backend/offers/events/queries.ts';
import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { doorEndpoints } from '#common/api/booking/tickets.ts';
import { defined } from '#common/defined.ts';
import { fieldProblem } from '#common/errors.ts';
import { checkIn } from '../tickets/check-in.ts';
import { presentTicket } from '../tickets/presenter.ts';
import { mailUnsentTickets, recordSteps } from './commands.ts';
import { addDoorLink, listDoorLinks, openDoor, withdrawDoorLink } from './links.ts';
import { countTickets, findDoorTickets, listIncidents, loadDoorList } from './queries.ts';

async function getOwnEvent(request: StaffContext & { params: { id: string } }): Promise<EventRow> {
  const event = await getEvent(request.db, request.params.id);
  authorize(request, 'manageBookables', 'update', event.ownerPk);
  return event;
}

export const doorHandlers: Handlers<typeof doorEndpoints> = {
  'POST /api/{tenantId}/events/{id}/check-in': async (request) => {
    const { db, params, body } = request;
    const isBookingClerk = isAllowed(request, 'manageBookings', 'update');
    const event = await (isBookingClerk ? getEvent(db, params.id) : getOwnEvent(request));
    const ticket = await checkIn(db, event, { ticket: { code: body.code }, door: body.door });
    const { bookingId, name } = defined((await findDoorTickets(db, event, [ticket.pk]))[0]);
    return { ...presentTicket(ticket), bookingId, name };
  },
  'GET /api/{tenantId}/events/{id}/admission': async (request) => {
    const event = await getOwnEvent(request);
    return {
      ...(await countTickets(request.db, event)),
      links: await listDoorLinks(request, event),
      incidents: await listIncidents(request.db, event),
    };
  },
  'POST /api/{tenantId}/events/{id}/ticket-mails': async (request) => ({
    bookings: await mailUnsentTickets(request, await getOwnEvent(request), request.body.expectedBookings),
  }),
  'POST /api/{tenantId}/events/{id}/door-links': async (request) =>
    addDoorLink(request, await getOwnEvent(request), request.body.name),
  'DELETE /api/{tenantId}/events/{id}/door-links/{linkId}': async (request) =>
    withdrawDoorLink(request, await getOwnEvent(request), request.params.linkId),
  'GET /api/{tenantId}/doors/{token}': async (request) =>
    loadDoorList(request.db, await openDoor(request, request.params.token), request.query.since),
  'POST /api/{tenantId}/doors/{token}/check-in': async (request) => {
    const { db, params, body } = request;
    const { event, name } = await openDoor(request, params.token);
    const ticket = body.code ? { code: body.code } : body.ticketId && { pk: body.ticketId };
    if (!ticket) throw fieldProblem('code', 'Bitte geben Sie einen Code an.');
    const { pk } = await checkIn(db, event, { ticket, door: name, id: body.id });
    return defined((await findDoorTickets(db, event, [pk]))[0]);
  },
  'POST /api/{tenantId}/doors/{token}/steps': async (request) => {
    const { db, params, body } = request;
    const door = await openDoor(request, params.token);
    return findDoorTickets(db, door.event, await recordSteps(db, door, body.steps));
  },
};
