import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import type { PublicStatus, selfServiceEndpoints } from '#common/api/booking/self-service.ts';
import { defined } from '#common/defined.ts';
import { withOwnDocuments } from '../billing/visibility.ts';
import { withOptions } from '../held-options.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { checkCancellationLink, confirmCancellation, requestCancellation, returnDates } from './commands.ts';
import { presentMyBooking, presentPublicStatus } from './presenter.ts';
import { assertStatusIsPublic, getBookingByName } from './queries.ts';
import { findCancelledByLink } from './used-links.ts';

const statusOf = async ({ db }: TenantContext, booking: BookingRecord): Promise<PublicStatus> =>
  presentPublicStatus(await catalogueOf(db), defined((await withOptions(db, [booking]))[0]));

const release: Handler<'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release'> = async (request) =>
  statusOf(request, await confirmCancellation(request, request.params.id, request.params.hook, request.query));

export const selfServiceHandlers: Handlers<typeof selfServiceEndpoints> = {
  'POST /api/{tenantId}/mybookings/{id}/reject': async (request) => {
    const [booking] = await withOwnDocuments(
      request.db,
      await returnDates(request, { ...request.body, ids: [request.params.id] }),
    );
    return presentMyBooking(await catalogueOf(request.db), defined(booking));
  },
  'POST /api/{tenantId}/mybookings/reject': async (request) => {
    const dates = await returnDates(request, request.body);
    const catalogue = await catalogueOf(request.db);
    return dates.map((date) => presentPublicStatus(catalogue, date));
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
