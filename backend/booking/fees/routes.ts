import type { Handlers } from '#backend/platform/http/handler.ts';
import type { bookingFeeEndpoints } from '#common/api/booking/fees.ts';
import { presentBooking } from '../presenter.ts';
import { changePriceLine, waiveCancellationFee } from './lines.ts';
import { presentOfferFees } from './offer-fees.ts';

export const bookingFeeHandlers: Handlers<typeof bookingFeeEndpoints> = {
  'GET /api/{tenantId}/bookables/{id}/fees': (request) => presentOfferFees(request, request.params.id, request.query),
  'POST /api/{tenantId}/bookings/{id}/price-lines': async (request) =>
    presentBooking(request, await changePriceLine(request, request.params.id, request.body)),
  'POST /api/{tenantId}/bookings/{id}/waive-cancellation-fee': async (request) =>
    presentBooking(request, await waiveCancellationFee(request, request.params.id, request.body)),
};
