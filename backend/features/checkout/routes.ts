import type { Handlers } from '#backend/http/handler.ts';
import type { checkoutEndpoints } from '#common/api/checkout.ts';
import { presentOwnBooking } from '../bookings/presenter.ts';
import { simulateCheckout } from './commands.ts';
import { gatheredCheckOut } from './gathering.ts';
import { checkoutKeyOf } from './idempotency.ts';

export const checkoutHandlers: Handlers<typeof checkoutEndpoints> = {
  'POST /api/{tenantId}/checkout': async (request) => {
    const { body, http, query, viewer } = request;
    const given = http.get('Idempotency-Key');
    const key = given ? checkoutKeyOf(given, [viewer?.pk, body]) : null;
    const { booking, series } = await (query.simulate
      ? simulateCheckout(request, body)
      : gatheredCheckOut(request, { input: body, key }));
    return { ...presentOwnBooking(booking), series };
  },
};
