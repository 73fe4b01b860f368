import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { getEvent } from '#backend/offers/events/queries.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { boxOfficeEndpoints, TillHead } from '#common/api/booking/box-office.ts';
import { toEuros } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { findBookings } from '../records/queries.ts';
import { priceCentsOf } from '../records/record.ts';
import { nameTicketFile, typesetTickets } from '../tickets/pdf.ts';
import { draftSale, findTicketsOnSale, listEvents } from './offer.ts';
import { presentBoxOffice, presentEvent, presentSale, presentTill, presentTillHeads } from './presenter.ts';
import { payRefundOut } from './refunds.ts';
import { getSale, getSaleRow, payReservation, sellTickets } from './sales.ts';
import { switchSaleMethod, takeSaleBack } from './slips.ts';
import { tillsTable, type TillRow } from './tables.ts';
import { closeTill, getTill } from './tills.ts';

export const boxOfficeHandlers: Handlers<typeof boxOfficeEndpoints> = {
  'GET /api/{tenantId}/box-office': async (request) =>
    listEvents(await findTicketsOnSale(request, await catalogueOf(request.db))).map(presentEvent),
  'GET /api/{tenantId}/events/{id}/box-office': async (request) =>
    presentBoxOffice(request, await getEvent(request.db, request.params.id)),
  'POST /api/{tenantId}/events/{id}/box-office/quote': async (request) => {
    const { db, params, body } = request;
    const draft = await draftSale(request, await catalogueOf(db), params.id, body.bookableItems);
    return { priceEur: toEuros(priceCentsOf(draft)) };
  },
  'POST /api/{tenantId}/events/{id}/box-office/sales': async (request) =>
    presentSale(await sellTickets(request, request.params.id, request.body)),
  'POST /api/{tenantId}/events/{id}/box-office/payments': async (request) =>
    presentSale(await payReservation(request, request.params.id, request.body)),
  'POST /api/{tenantId}/events/{id}/box-office/refunds': async (request) =>
    presentSale(await payRefundOut(request, request.params.id, request.body)),
  'GET /api/{tenantId}/till-sales/{id}/tickets': async (request) => {
    const { db, params } = request;
    const { pk, tillPk } = await getSaleRow(db, params.id);
    await getTill(request, { pk: tillPk }, 'read');
    const { bookingId, isRefund, isTakenBack } = await getSale(db, pk);
    const bookings = await findBookings(db, [bookingId]);
    const content = !isRefund && !isTakenBack && (await typesetTickets(request, bookings));
    if (!content) throw new Problem('booking.wrongState', { detail: 'Dieser Verkauf hat keine gültigen Tickets.' });
    return { content, fileName: nameTicketFile(bookings) };
  },
  'POST /api/{tenantId}/till-sales/{id}/take-back': async (request) =>
    presentSale(await takeSaleBack(request, request.params.id)),
  'POST /api/{tenantId}/till-sales/{id}/switch-method': async (request) =>
    presentSale(await switchSaleMethod(request, request.params.id)),
  'GET /api/{tenantId}/tills': (request) => {
    const { db, query, viewer } = request;
    const rows = db.from(tillsTable);
    if (!isAllowed(request, 'manageFinances', 'read')) rows.where({ sellerPk: viewer.pk });
    const present = (tills: TillRow[]): Promise<TillHead[]> => presentTillHeads(request, tills);
    return listOfRows({ rows, orderBy: ['pk'], direction: 'desc', present }, query);
  },
  'GET /api/{tenantId}/tills/{id}': async (request) =>
    presentTill(request, await getTill(request, { id: request.params.id }, 'read')),
  'POST /api/{tenantId}/tills/{id}/close': async (request) =>
    presentTill(request, await closeTill(request, request.params.id, request.body)),
};
