import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfItems } from '#backend/platform/http/paging.ts';
import type { waitingListEndpoints } from '#common/api/booking/waiting-list.ts';
import { joinList, leaveList, removeEntry, reorderEntries } from '../waiting-list/commands.ts';
import { listEntries, readOwnEntry } from '../waiting-list/queries.ts';
import { bookForEntry } from './booking.ts';

export const waitingListHandlers: Handlers<typeof waitingListEndpoints> = {
  'POST /api/{tenantId}/waiting-list': (request) => joinList(request, request.body, request.http.ip),
  'GET /api/{tenantId}/waiting-list/links/{token}': (request) => readOwnEntry(request, request.params.token),
  'DELETE /api/{tenantId}/waiting-list/links/{token}': (request) => leaveList(request, request.params.token),
  'GET /api/{tenantId}/waiting-list': async (request) => listOfItems(await listEntries(request), request.query),
  'POST /api/{tenantId}/waiting-list/order': (request) => reorderEntries(request, request.body.ids),
  'POST /api/{tenantId}/waiting-list/{id}/booking': async (request) => ({
    bookingId: (await bookForEntry(request, request.params.id)).id,
  }),
  'DELETE /api/{tenantId}/waiting-list/{id}': (request) => removeEntry(request, request.params.id),
};
