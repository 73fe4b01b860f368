import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { PublicStatus, selfServiceEndpoints } from '#common/api/booking/self-service.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsTable } from '../records/tables.ts';
import { cancelOwnBooking, checkCancellationLink, confirmCancellation, requestCancellation } from './commands.ts';
import { presentMyBooking, presentPublicStatus } from './presenter.ts';
import { assertStatusIsPublic, getBookingByName, myBookingList } from './queries.ts';
import { findCancelledByLink } from './used-links.ts';

const statusOf = async ({ db }: TenantContext, booking: BookingRecord): Promise<PublicStatus> =>
  presentPublicStatus(await catalogueOf(db), booking);

const release: Handler<'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release'> = async (request) =>
  statusOf(
    request,
    await confirmCancellation(request, request.params.id, request.params.hook, request.query.expectedFeeEur),
  );

export const selfServiceHandlers: Handlers<typeof selfServiceEndpoints> = {
  'GET /api/mybookings': (request) =>
    listOfRows(myBookingList(request, request.db.acrossTenants(bookingsTable), request.query), request.query),
  'GET /api/{tenantId}/mybookings': (request) =>
    listOfRows(myBookingList(request, request.db.from(bookingsTable), request.query), request.query),
  'POST /api/{tenantId}/mybookings/{id}/reject': async (request) => {
    const booking = await cancelOwnBooking(request, request.params.id, request.body);
    return presentMyBooking(await catalogueOf(request.db), booking);
  },
  'GET /api/{tenantId}/bookings/{id}/status/public': async (request) => {
    assertStatusIsPublic(request);
    return statusOf(request, await getBookingByName(request, request.params.id, request.query.lastname));
  },
  'GET /api/{tenantId}/bookings/{id}/verify-ownership': async (request) => {
    await getBookingByName(request, request.params.id, request.query.name);
    return true as const;
  },
  'POST /api/{tenantId}/bookings/{id}/request-reject': (request) =>
    requestCancellation(request, request.params.id, request.body.reason),
  'GET /api/{tenantId}/bookings/{id}/hooks/{hook}': async (request) => {
    const { db, params } = request;
    const [found] = await findBookings(db, [params.id]);
    const cancelled = (await findCancelledByLink(db, params.hook)).find(({ pk }) => pk === found?.pk);
    return statusOf(request, cancelled ?? (await checkCancellationLink(db, found, params.hook)).booking);
  },
  'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release': release,
  'GET /api/{tenantId}/bookings/{id}/hooks/{hook}/release': release,
};
