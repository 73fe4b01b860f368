import type { Context, TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { limitWork } from '#backend/platform/limits/rates.ts';
import { MAX_AVAILABILITY_DAYS, type catalogueEndpoints, type Offer } from '#common/api/offers/catalogue.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { daysBetween } from '#common/domain/time.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { availabilityOf, remainingOf } from './availability.ts';
import { presentOffer, type Shop } from './presenter.ts';
import { offerList } from './public-lists.ts';
import { getOffer, shopsOfAllTenants, shopWith } from './queries.ts';

const shopOf = async ({ db, tenant }: TenantContext): Promise<Shop> => ({
  tenantName: tenant.name,
  catalogue: await catalogueOf(db),
});

const offerIn = ({ viewer }: Context, shop: Shop, id: string): Offer =>
  presentOffer(getOffer(shop.catalogue, id, viewer), shop, viewer);

export const catalogueHandlers: Handlers<typeof catalogueEndpoints> = {
  'GET /api/catalogue': async (request) => offerList(request, await shopsOfAllTenants(request.db), request.query),
  'GET /api/catalogue/{id}': async (request) =>
    offerIn(request, await shopWith(request.db, request.params.id), request.params.id),
  'GET /api/{tenantId}/bookables/public': async (request) => offerList(request, [await shopOf(request)], request.query),
  'GET /api/{tenantId}/bookables/public/{id}': async (request) =>
    offerIn(request, await shopOf(request), request.params.id),
  'GET /api/{tenantId}/bookables/{id}/availability': async (request) => {
    const { params, query, http } = request;
    await limitWork(request, http.ip, Math.min(daysBetween(query.startDate, query.endDate), MAX_AVAILABILITY_DAYS));
    return availabilityOf(request, params.id, query);
  },
  'GET /api/{tenantId}/bookables/{id}/remaining': async (request) => ({
    remaining: await remainingOf(request, request.params.id, intervalOf(request.query)),
  }),
};
