import type { Handlers } from '#backend/http/handler.ts';
import type { checkoutEndpoints } from '#common/api/checkout.ts';
import { presentOwnBooking } from '../bookings/presenter.ts';
import { checkOut, simulateCheckout } from './commands.ts';

export const checkoutHandlers: Handlers<typeof checkoutEndpoints> = {
  'POST /api/{tenantId}/checkout': async (request) => {
    const { body, http, query } = request;
    const { booking, series } = await (query.simulate
      ? simulateCheckout(request, body)
      : checkOut(request, body, http.get('Idempotency-Key')));
    return { ...presentOwnBooking(booking), series };
  },
};
