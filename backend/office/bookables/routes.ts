import { findVisibleBookables } from '#backend/booking/bookings/visible-offers.ts';
import { catalogueOf, getBookable } from '#backend/offers/bookables/catalogue.ts';
import { presentBookable } from '#backend/offers/bookables/presenter.ts';
import { hasRoomForPublicBookable, labelsInUse } from '#backend/offers/bookables/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { historyOf } from '#backend/platform/history/queries.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfItems } from '#backend/platform/http/paging.ts';
import type { bookableEndpoints } from '#common/api/offers/bookables.ts';
import { Problem } from '#common/errors.ts';
import { deleteBookable, saveBookable } from './commands.ts';

export const bookableHandlers: Handlers<typeof bookableEndpoints> = {
  'GET /api/{tenantId}/bookables': async (request) => {
    const { db, query } = request;
    const visible = await findVisibleBookables(request, await catalogueOf(db));
    const shown = visible.filter(({ type }) => type === (query.type ?? type));
    return listOfItems(
      shown.map((bookable) => presentBookable(request, bookable)),
      query,
    );
  },
  'GET /api/{tenantId}/bookables/{id}': async (request) => {
    const catalogue = await catalogueOf(request.db);
    const bookable = getBookable(catalogue, request.params.id);
    if (!(await findVisibleBookables(request, catalogue)).includes(bookable)) throw new Problem('auth.forbidden');
    return presentBookable(request, bookable);
  },
  'GET /api/{tenantId}/bookables/{id}/history': async (request) => {
    const { id, ownerPk } = getBookable(await catalogueOf(request.db), request.params.id);
    authorize(request, 'manageBookables', 'read', ownerPk);
    return historyOf(request.db, 'bookable', id);
  },
  'PUT /api/{tenantId}/bookables': async (request) =>
    presentBookable(request, await saveBookable(request, request.body)),
  'DELETE /api/{tenantId}/bookables/{id}': (request) => deleteBookable(request, request.params.id, request.query),
  'GET /api/{tenantId}/bookables/count/check': hasRoomForPublicBookable,
  'GET /api/{tenantId}/bookables/_meta/tags': async ({ db }) => labelsInUse(await catalogueOf(db)).tags,
  'GET /api/{tenantId}/bookables/_meta/flags': async ({ db }) => labelsInUse(await catalogueOf(db)).flags,
};
