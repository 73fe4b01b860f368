import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { closuresTable, type ClosureRow } from '#backend/offers/occupancy/closures.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { Closure, closureEndpoints } from '#common/api/office/closures.ts';
import { closeRooms, getClosure, liftClosure } from './commands.ts';
import { planClosure } from './plan.ts';
import { presentClosure, presentOutcomes, presentPreview } from './presenter.ts';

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
