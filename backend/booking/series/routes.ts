import type { Handlers } from '#backend/platform/http/handler.ts';
import type { seriesEndpoints } from '#common/api/booking/series.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { presentBooking, presentBookings } from '../presenter.ts';
import { addDate } from './added-date.ts';
import { changeSeries, simulateChange } from './change.ts';
import { presentDetails } from './presenter.ts';
import { getReadableSeries, getSeries } from './queries.ts';
import { continueSeries } from './sequel.ts';

export const seriesHandlers: Handlers<typeof seriesEndpoints> = {
  'GET /api/{tenantId}/recurring-bookings/{id}': async (request) => {
    const { db, params, query, viewer } = request;
    if (query.public || !viewer) {
      const { series, bookings } = await getSeries(db, params.id);
      return {
        recurringBookingDetails: presentDetails(series),
        bookings: bookings
          .filter(({ state }) => occupies(state))
          .flatMap(({ items, timeBegin, timeEnd }) =>
            items.map(({ bookableId }) => ({ bookableId, timeBegin, timeEnd })),
          ),
      };
    }
    const { series, bookings } = await getReadableSeries(request, params.id);
    return {
      recurringBookingDetails: presentDetails(series),
      team: series.team ?? '',
      bookings: await presentBookings(request, bookings),
    };
  },
  'PUT /api/{tenantId}/recurring-bookings/{id}': (request) =>
    (request.query.simulate ? simulateChange : changeSeries)(request, request.params.id, request.body),
  'POST /api/{tenantId}/recurring-bookings/{id}/dates': async (request) => {
    const { booking, warnings } = await addDate(request, request.params.id, request.body, request.query.simulate);
    return { ...(await presentBooking(request, booking)), warnings };
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/continuation': (request) =>
    continueSeries(request, request.params.id, request.body, request.query.simulate),
};
