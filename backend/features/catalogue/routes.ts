import type { Context, TenantContext } from '#backend/context.ts';
import type { Handlers } from '#backend/http/handler.ts';
import type { catalogueEndpoints, Offer } from '#common/api/catalogue.ts';
import { intervalOf } from '#common/domain/intervals.ts';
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
  'GET /api/{tenantId}/bookables/{id}/availability': (request) =>
    availabilityOf(request, request.params.id, request.query),
  'GET /api/{tenantId}/bookables/{id}/remaining': async (request) => ({
    remaining: await remainingOf(request, request.params.id, intervalOf(request.query)),
  }),
};
