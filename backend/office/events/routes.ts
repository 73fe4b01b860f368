import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { eventsTable, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { getPublicEvent, listPublicEvents } from '#backend/offers/catalogue/public-events.ts';
import { presentEvents } from '#backend/offers/events/presenter.ts';
import { eventLabelsInUse, getEvent, hasRoomForPublicEvent } from '#backend/offers/events/queries.ts';
import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { historyOf } from '#backend/platform/history/queries.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { eventEndpoints, StaffEvent } from '#common/api/offers/events.ts';
import { defined } from '#common/defined.ts';
import { attendeeFileName } from '#common/domain/events.ts';
import type { Action } from '#common/domain/permissions.ts';
import { attendeeCsv } from './attendees.ts';
import { buyersOf, callOffEvent, postponeEvent } from './changes-of-plan.ts';
import { deleteEvent, saveEvent } from './commands.ts';

async function eventTo(action: Action, context: StaffContext, id: string): Promise<EventRow> {
  const row = await getEvent(context.db, id);
  authorize(context, 'manageBookables', action, row.ownerPk);
  return row;
}

const presentEvent = async ({ db }: StaffContext, row: EventRow): Promise<StaffEvent> =>
  defined((await presentEvents(db, [row]))[0]);

export const eventHandlers: Handlers<typeof eventEndpoints> = {
  'GET /api/events': (request) => listPublicEvents(request, request.query),
  'GET /api/events/{id}': (request) => getPublicEvent(request, request.params.id),
  'GET /api/{tenantId}/events': (request) => {
    const { db, query, viewer } = request;
    const rows = db.from(eventsTable);
    if (!isAllowed(request, 'manageBookables', 'read')) rows.where({ ownerPk: viewer.pk });
    const present = (events: EventRow[]): Promise<StaffEvent[]> => presentEvents(db, events);
    return listOfRows({ rows, orderBy: ['timeBegin', 'pk'], direction: 'desc', present }, query);
  },
  'GET /api/{tenantId}/events/{id}': async (request) =>
    presentEvent(request, await eventTo('read', request, request.params.id)),
  'GET /api/{tenantId}/events/{id}/history': async (request) =>
    historyOf(request.db, 'event', (await eventTo('read', request, request.params.id)).id),
  'PUT /api/{tenantId}/events': async (request) =>
    presentEvent(request, await saveEvent(request, request.body, request.query)),
  'GET /api/{tenantId}/events/{id}/buyers': async (request) =>
    buyersOf(request, (await eventTo('update', request, request.params.id)).id),
  'POST /api/{tenantId}/events/{id}/call-off': (request) => callOffEvent(request, request.params.id, request.body),
  'POST /api/{tenantId}/events/{id}/postpone': async (request) =>
    presentEvent(request, await postponeEvent(request, request.params.id, request.body)),
  'DELETE /api/{tenantId}/events/{id}': (request) => deleteEvent(request, request.params.id, request.query),
  'GET /api/{tenantId}/events/count/check': hasRoomForPublicEvent,
  'GET /api/{tenantId}/events/_meta/tags': async ({ db }) => (await eventLabelsInUse(db)).tags,
  'GET /api/{tenantId}/events/_meta/flags': async ({ db }) => (await eventLabelsInUse(db)).flags,
  'GET /csv/{tenantId}/events/{id}/bookings': async (request) => {
    const { id, name } = await eventTo('update', request, request.params.id);
    return {
      fileName: attendeeFileName(name),
      content: attendeeCsv(request, await catalogueOf(request.db), id),
    };
  },
};
