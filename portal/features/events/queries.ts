import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { PublicEvent } from '#common/api/offers/events.ts';
import type { ListPage } from '#common/client.ts';
import { api, byOffset } from '#portal/api.ts';
import { eventFilterOf, type CatalogueFilter } from '../catalogue/filter.ts';

export function useEvents(filter: CatalogueFilter): UseInfiniteQueryResult<InfiniteData<ListPage<PublicEvent[]>>> {
  const query = eventFilterOf(filter);
  return useInfiniteQuery({
    queryKey: ['events', query],
    ...byOffset((page) => api.page('GET /api/events', { query: { ...query, ...page } })),
    enabled: query !== null,
    placeholderData: query ? keepPreviousData : undefined,
  });
}

/** It holds the seats left, so it is dropped with all else that a booking changes. */
export const eventQuery = (id: string): { queryKey: string[]; queryFn: () => Promise<PublicEvent> } => ({
  queryKey: ['availability', 'event', id],
  queryFn: () => api('GET /api/events/{id}', { params: { id } }),
});
