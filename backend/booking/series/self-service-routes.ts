import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { PublicStatus } from '#common/api/booking/self-service.ts';
import type { seriesSelfServiceEndpoints } from '#common/api/booking/series-self-service.ts';
import { withOptions } from '../held-options.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsTable } from '../records/tables.ts';
import { presentPublicStatus } from '../self-service/presenter.ts';
import { assertStatusIsPublic, noSuchBooking } from '../self-service/queries.ts';
import { hasLastName } from '../self-service/rules.ts';
import { listMyBookings } from './booker-list.ts';
import { findDatesOfLink, confirmDatesCancellation, requestDatesCancellation } from './cancellation.ts';
import { presentDetails } from './presenter.ts';
import { findSeriesWithDates, type SeriesWithDates } from './queries.ts';

async function getSeriesByName({ db }: TenantContext, id: string, lastName: string): Promise<SeriesWithDates> {
  const found = await findSeriesWithDates(db, id);
  const bookings = found?.bookings.filter((date) => hasLastName(date, lastName)) ?? [];
  if (found && bookings.length > 0) return { series: found.series, bookings };
  throw noSuchBooking();
}

async function statusesOf({ db }: TenantContext, dates: readonly BookingRecord[]): Promise<PublicStatus[]> {
  const catalogue = await catalogueOf(db);
  return (await withOptions(db, dates)).map((date) => presentPublicStatus(catalogue, date));
}

const release: Handler<'POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release'> = async (request) => {
  const { params, query } = request;
  return statusesOf(request, await confirmDatesCancellation(request, params.id, params.hook, query));
};

export const seriesSelfServiceHandlers: Handlers<typeof seriesSelfServiceEndpoints> = {
  'GET /api/mybookings': (request) =>
    listOfRows(listMyBookings(request, request.db.acrossTenants(bookingsTable), request.query), request.query),
  'GET /api/{tenantId}/mybookings': (request) =>
    listOfRows(listMyBookings(request, request.db.from(bookingsTable), request.query), request.query),
  'GET /api/{tenantId}/recurring-bookings/{id}/status/public': async (request) => {
    assertStatusIsPublic(request);
    const { series, bookings } = await getSeriesByName(request, request.params.id, request.query.lastname);
    return { recurringBookingDetails: presentDetails(series), bookings: await statusesOf(request, bookings) };
  },
  'GET /api/{tenantId}/recurring-bookings/{id}/verify-ownership': async (request) => {
    await getSeriesByName(request, request.params.id, request.query.name);
    return true as const;
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/request-reject': (request) =>
    requestDatesCancellation(request, request.params.id, request.body),
  'GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}': async (request) =>
    statusesOf(request, await findDatesOfLink(request.db, request.params.id, request.params.hook)),
  'POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': release,
  'GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': release,
};
