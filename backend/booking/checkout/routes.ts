import type { Handlers } from '#backend/platform/http/handler.ts';
import type { checkoutEndpoints } from '#common/api/booking/checkout.ts';
import { simulateCheckout } from './commands.ts';
import { gatheredCheckOut } from './gathering.ts';
import { presentCheckout } from './presenter.ts';
import { limitCheckoutWork } from './work.ts';

export const checkoutHandlers: Handlers<typeof checkoutEndpoints> = {
  'POST /api/{tenantId}/checkout': async (request) => {
    const { body, http, keyed, query } = request;
    await limitCheckoutWork(request, body, http.ip);
    if (query.simulate) return presentCheckout(request, await simulateCheckout(request, body));
    return gatheredCheckOut(request, { input: body, clientAddress: http.ip }, keyed);
  },
};
