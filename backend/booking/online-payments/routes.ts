import type { Context as KoaContext } from 'koa';
import type { Fields } from '#backend/accounting/online-payments/providers/gateway.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { textOf } from '#backend/platform/network/service-call.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { OnlinePayment, onlinePaymentEndpoints } from '#common/api/booking/online-payments.ts';
import { toEuros } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { findBookings, getBooking, mustExist } from '../records/queries.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { decideTestPayment, getTestPayment, receiveNotification, receiveReturn } from './callbacks.ts';
import { presentOnlinePayments, presentStanding } from './presenter.ts';
import { clearWrongAmount, decideRefund, refundPayment } from './refunds.ts';
import { checkTriesOf } from './settle.ts';
import { mailPaymentLink, startPayment, testPaymentConnection } from './start.ts';

type Callback = TenantContext & { http: KoaContext; body: object | undefined };
type OfBooking = TenantContext & { params: { id: string } };

/** Untidied, since they are signed as they are. */
const fieldsOf = ({ http, body }: Callback): Fields =>
  Object.fromEntries(Object.entries({ ...http.query, ...body }).map(([name, value]) => [name, textOf(value)]));

const notified = (request: Callback): Promise<void> => receiveNotification(request, fieldsOf(request));

async function cameBack(request: Callback): Promise<void> {
  const page = await receiveReturn(request, fieldsOf(request));
  request.http.status = 303;
  request.http.redirect(page);
}

const paymentsOf = async (request: OfBooking): Promise<OnlinePayment[]> =>
  presentOnlinePayments(request, await getBooking(request, request.params.id));

export const onlinePaymentHandlers: Handlers<typeof onlinePaymentEndpoints> = {
  'POST /api/{tenantId}/payments': async (request) => ({ url: await startPayment(request, request.body.bookingId) }),
  'GET /api/{tenantId}/payments/notify': notified,
  'POST /api/{tenantId}/payments/notify': notified,
  'GET /api/{tenantId}/payments/response': cameBack,
  'POST /api/{tenantId}/payments/response': cameBack,
  'GET /api/{tenantId}/payments/standing/{id}': async (request) =>
    presentStanding(request, mustExist((await findBookings(request.db, [request.params.id]))[0])),
  'GET /api/{tenantId}/payments/test-page/{paymentId}': async (request) => {
    const { bookingId, cents } = await getTestPayment(request, request.params.paymentId);
    return { bookingId, amountEur: toEuros(cents) };
  },
  'POST /api/{tenantId}/payments/test-page/{paymentId}': (request) =>
    decideTestPayment(request, request.params.paymentId, request.body.succeeds),
  'POST /api/{tenantId}/payments/connection-test': (request) =>
    testPaymentConnection(request, request.body.applications),
  'GET /api/{tenantId}/bookings/{id}/online-payments': paymentsOf,
  'POST /api/{tenantId}/bookings/{id}/online-payments/check': async (request) => {
    const booking = await getBooking(request, request.params.id);
    authorizeOnBooking(request, 'update', booking);
    await assertNotPaused(request.db);
    const failure = await checkTriesOf(request, [booking]);
    if (failure) throw new Problem('connection.failed', { detail: failure.message });
    return paymentsOf(request);
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/link': (request) => mailPaymentLink(request, request.params.id),
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund': async (request) => {
    await refundPayment(request, request.params.id, request.params.paymentId, request.body);
    return paymentsOf(request);
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/clear': async (request) => {
    await clearWrongAmount(request, request.params.id, request.params.paymentId);
    return paymentsOf(request);
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/outcome': async (request) => {
    await decideRefund(request, request.params.id, request.params.paymentId, request.body.wasRefunded);
    return paymentsOf(request);
  },
};
