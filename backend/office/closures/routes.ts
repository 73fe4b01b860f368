import { presentBooking } from '#backend/booking/presenter.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { closuresTable, type ClosureRow } from '#backend/offers/occupancy/closures.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { Closure, closureEndpoints } from '#common/api/office/closures.ts';
import type { displacementEndpoints } from '#common/api/office/displacements.ts';
import { closeRooms, getClosure, liftClosure } from './commands.ts';
import { displaceBookings, planDisplacement } from './displacement.ts';
import { planClosure } from './plan.ts';
import { outcomeOf, presentClosure, presentOutcomes, presentPreview } from './presenter.ts';

const present = (rows: ClosureRow[]): Closure[] => rows.map(presentClosure);

export const closureHandlers: Handlers<typeof closureEndpoints> = {
  'GET /api/{tenantId}/closures': ({ db, query }) =>
    listOfRows({ rows: db.from(closuresTable), orderBy: ['timeBegin', 'pk'], direction: 'desc', present }, query),
  'GET /api/{tenantId}/closures/{id}/outcomes': async (request) => {
    authorize(request, 'manageBookings', 'read');
    return presentOutcomes(await getClosure(request.db, request.params.id));
  },
  'POST /api/{tenantId}/closures/preview': async (request) => {
    const catalogue = await catalogueOf(request.db);
    return presentPreview(request.db, catalogue, await planClosure(request, catalogue, request.body));
  },
  'POST /api/{tenantId}/closures': async (request) => presentClosure(await closeRooms(request, request.body)),
  'POST /api/{tenantId}/closures/{id}/lift': async (request) =>
    presentClosure(await liftClosure(request, request.params.id)),
};

export const displacementHandlers: Handlers<typeof displacementEndpoints> = {
  'POST /api/{tenantId}/displacements/preview': async (request) => {
    const catalogue = await catalogueOf(request.db);
    const plan = await planDisplacement(request, catalogue, request.body);
    return { ...(await presentPreview(request.db, catalogue, plan)), lostDays: plan.lostDays };
  },
  'POST /api/{tenantId}/displacements': async (request) => {
    const { saved, plan, catalogue } = await displaceBookings(request, request.body);
    const { booking, ...more } = saved;
    return {
      booking: { ...(await presentBooking(request, booking)), ...more },
      outcomes: plan.placements.map((placement) => outcomeOf(catalogue, plan, placement)),
    };
  },
};
