import type { Handlers } from '#backend/http/handler.ts';
import type { checkoutEndpoints } from '#common/api/checkout.ts';
import { checkoutKeyOf } from '../bookings/idempotency.ts';
import { presentOwnBooking } from '../bookings/presenter.ts';
import { simulateCheckout } from './commands.ts';
import { gatheredCheckOut } from './gathering.ts';

export const checkoutHandlers: Handlers<typeof checkoutEndpoints> = {
  'POST /api/{tenantId}/checkout': async (request) => {
    const { body, query } = request;
    const order = { input: body, key: checkoutKeyOf(request), clientAddress: request.http.ip };
    const { booking, series } = await (query.simulate
      ? simulateCheckout(request, body)
      : gatheredCheckOut(request, order));
    return { ...presentOwnBooking(booking), series };
  },
};
