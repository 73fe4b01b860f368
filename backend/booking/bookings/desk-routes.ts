import { isListedFor } from '#backend/offers/bookables/audience.ts';
import { catalogueOf, getBookable, unknownBookable } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { bookingDeskEndpoints } from '#common/api/booking/booking-desk.ts';
import type { BookedTime, BookingListQuery, ListedBooking } from '#common/api/booking/bookings.ts';
import { flagsOf } from '#common/domain/booking-state.ts';
import { presentBookings } from '../presenter.ts';
import { isBooker } from '../records/booker.ts';
import { findBookings, getBooking, mustExist } from '../records/queries.ts';
import { isPaid } from '../records/record.ts';
import { mayOnBooking } from '../records/rights.ts';
import { committed, rejectAsStaff } from '../records/transitions.ts';
import { changeBookings } from './bulk.ts';
import { correctSeriesMail } from './commands.ts';
import { bookedTimeList, bookingList, foldedBookingList } from './list.ts';
import { listBookingMails, resendConfirmation } from './sent-mails.ts';

export async function answerList(
  context: TenantContext,
  query: BookingListQuery,
): Promise<List<ListedBooking> | List<BookedTime>> {
  const { viewer } = context;
  if (query.public || !viewer) return listOfRows(await bookedTimeList(context, query), query);
  if (query.foldSeries) return listOfRows(await foldedBookingList({ ...context, viewer }, query), query);
  return listOfRows(
    await bookingList({ ...context, viewer }, query, (bookings) => presentBookings(context, bookings)),
    query,
  );
}

export const bookingDeskHandlers: Handlers<typeof bookingDeskEndpoints> = {
  'POST /api/{tenantId}/bookings/bulk-commit': (request) => {
    const { body } = request;
    return changeBookings(request, body, (booking) => committed(booking, body.onlyRequests));
  },
  'POST /api/{tenantId}/bookings/bulk-reject': (request) => {
    const { body } = request;
    return changeBookings(request, body, (booking) => rejectAsStaff(booking, body), body.reason);
  },
  'POST /api/{tenantId}/bookings/{id}/series-mail': async (request) => ({
    bookings: await correctSeriesMail(request, request.params.id, request.body),
  }),
  'GET /api/{tenantId}/bookings/{id}/status': async (request) => {
    const found = await findBookings(request.db, [request.params.id]);
    // Someone else's number answers like an unknown one, so that numbers cannot be tried out.
    const booking = mustExist(found.find((one) => isBooker(request.viewer, one) || mayOnBooking(request, 'read', one)));
    return { id: booking.id, state: booking.state, ...flagsOf(booking.state), isPayed: isPaid(booking) };
  },
  'GET /api/{tenantId}/bookings/{id}/mails': async (request) =>
    listBookingMails(request.db, [(await getBooking(request, request.params.id)).pk]),
  'POST /api/{tenantId}/bookings/{id}/confirmation': (request) =>
    resendConfirmation(request, request.params.id, request.body),
  'GET /api/{tenantId}/bookables/{id}/bookings': async (request) => {
    const { params, query } = request;
    const catalogue = await catalogueOf(request.db);
    const offer = getBookable(catalogue, params.id);
    if (query.public && !isListedFor(offer, request.viewer)) throw unknownBookable('id');
    const parts = query.related ? catalogue.hierarchy.partsOf(offer.id) : [];
    const wholes = query.parent ? catalogue.hierarchy.wholesOf(offer.id) : [];
    return answerList(request, { ...query, bookable: [offer.id, ...parts, ...wholes] });
  },
};
