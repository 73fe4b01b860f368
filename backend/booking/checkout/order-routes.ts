import type { Handlers } from '#backend/platform/http/handler.ts';
import type { orderEndpoints } from '#common/api/booking/checkout.ts';
import { presentOwnBooking } from '../presenter.ts';
import { assertOrderKey } from '../records/order-key.ts';
import { findBookings, mustExist } from '../records/queries.ts';
import { chooseOtherWay, giveUpHold } from './held-order.ts';
import { findCustomersOfAccount } from './own-customers.ts';
import { presentOrder, presentOwnCustomer } from './presenter.ts';
import { getBookingOfProof, proveOrder } from './proof.ts';

export const orderHandlers: Handlers<typeof orderEndpoints> = {
  'GET /api/{tenantId}/checkout/customers': async ({ db, viewer }) =>
    (await findCustomersOfAccount(db, viewer)).map((customer) => presentOwnCustomer(customer, viewer)),
  'GET /api/{tenantId}/checkout/orders/{id}': async (request) => {
    const booking = mustExist((await findBookings(request.db, [request.params.id]))[0]);
    assertOrderKey(request, booking, request.query.orderKey);
    return presentOrder(request, booking);
  },
  'GET /api/{tenantId}/checkout/proofs/{token}': async (request) =>
    presentOrder(request, await getBookingOfProof(request.db, request.params.token)),
  'POST /api/{tenantId}/checkout/proofs/{token}': async (request) =>
    presentOrder(request, await proveOrder(request, request.params.token)),
  'POST /api/{tenantId}/payments/holds/{id}/other-way': async (request) =>
    presentOwnBooking(await chooseOtherWay(request, request.params.id, request.body, request.http.ip)),
  'POST /api/{tenantId}/payments/holds/{id}/give-up': async (request) =>
    presentOwnBooking(await giveUpHold(request, request.params.id, request.body.orderKey)),
};
