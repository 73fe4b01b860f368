import type { Handlers } from '#backend/platform/http/handler.ts';
import type { lockerEndpoints } from '#common/api/booking/lockers.ts';
import { presentBooking } from '../presenter.ts';
import { noteRentalDone, retryRental, testLockerConnection } from './commands.ts';

export const lockerHandlers: Handlers<typeof lockerEndpoints> = {
  'POST /api/{tenantId}/lockers/connection-test': async (request) => ({
    freeSizes: await testLockerConnection(request, request.body.applications),
  }),
  'POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry': async (request) =>
    presentBooking(request, await retryRental(request, request.params.id, request.params.key)),
  'POST /api/{tenantId}/bookings/{id}/lockers/{key}/done': async (request) =>
    presentBooking(request, await noteRentalDone(request, request.params.id, request.params.key)),
};
