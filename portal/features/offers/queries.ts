import {
  keepPreviousData,
  useInfiniteQuery,
  useQuery,
  type UseInfiniteQueryResult,
  type InfiniteData,
} from '@tanstack/react-query';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PublicTenant } from '#common/api/people/tenants.ts';
import type { ListPage } from '#common/client.ts';
import { api, byOffset } from '#portal/api.ts';
import { offerFilterOf, type CatalogueFilter } from '../catalogue/filter.ts';

export function useOffers(filter: CatalogueFilter): UseInfiniteQueryResult<InfiniteData<ListPage<Offer[]>>> {
  const query = offerFilterOf(filter);
  return useInfiniteQuery({
    queryKey: ['offers', query],
    ...byOffset((page) => api.page('GET /api/catalogue', { query: { ...query, ...page } })),
    enabled: query !== null,
    placeholderData: query ? keepPreviousData : undefined,
  });
}

export const offerQuery = (id: string): { queryKey: string[]; queryFn: () => Promise<Offer> } => ({
  queryKey: ['offer', id],
  queryFn: () => api('GET /api/catalogue/{id}', { params: { id } }),
});

export const tenantsQuery = {
  queryKey: ['tenants'],
  queryFn: (): Promise<PublicTenant[]> => api('GET /api/tenants/public'),
};

export const useTenant = (tenantId: string): PublicTenant | undefined =>
  useQuery(tenantsQuery).data?.find(({ id }) => id === tenantId);
