import type { Handlers } from '#backend/platform/http/handler.ts';
import type { checkoutEndpoints } from '#common/api/booking/checkout.ts';
import { checkOut } from './gathering.ts';
import { presentCheckout } from './presenter.ts';
import { simulateCheckout } from './quote.ts';
import { limitCheckoutWork } from './work.ts';

export const checkoutHandlers: Handlers<typeof checkoutEndpoints> = {
  'POST /api/{tenantId}/checkout': async (request) => {
    const { body, http, keyed, query } = request;
    await limitCheckoutWork(request, body, http.ip);
    if (query.simulate) return presentCheckout(request, await simulateCheckout(request, body));
    return checkOut(request, { input: body, buyer: request.viewer, clientAddress: http.ip }, keyed);
  },
};
