import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PublicEvent } from '#common/api/offers/events.ts';
import type { ListPage } from '#common/client.ts';
import { api, byOffset, queryClient, type Paging } from '#portal/api.ts';
import { eventFilterOf, offerFilterOf, type CatalogueFilter } from './filter.ts';

type ListQuery<Item> = Paging<ListPage<Item[]>> & { queryKey: unknown[] };

const offersQuery = (query: ReturnType<typeof offerFilterOf>): ListQuery<Offer> => ({
  queryKey: ['offers', query],
  ...byOffset((page) => api.page('GET /api/catalogue', { query: { ...query, ...page } })),
});

const eventsQuery = (query: ReturnType<typeof eventFilterOf>): ListQuery<PublicEvent> => ({
  queryKey: ['events', query],
  ...byOffset((page) => api.page('GET /api/events', { query: { ...query, ...page } })),
});

export async function prefetchCatalogue(filter: CatalogueFilter): Promise<void> {
  const [offers, events] = [offerFilterOf(filter), eventFilterOf(filter)];
  await Promise.all([
    offers && queryClient.prefetchInfiniteQuery(offersQuery(offers)),
    events && queryClient.prefetchInfiniteQuery(eventsQuery(events)),
  ]);
}

export function useOffers(filter: CatalogueFilter): UseInfiniteQueryResult<InfiniteData<ListPage<Offer[]>>> {
  const query = offerFilterOf(filter);
  return useInfiniteQuery({
    ...offersQuery(query),
    enabled: query !== null,
    placeholderData: query ? keepPreviousData : undefined,
  });
}

/** The kinds that are on offer at all; undefined while that is loading, and null in a catalogue too long to tell. */
export function useOfferedTypes(): Set<CatalogueFilter['type']> | null | undefined {
  const [offers, events] = [useOffers({}), useEvents({})];
  if (offers.isPending || events.isPending) return undefined;
  if (!offers.data || !events.data || offers.hasNextPage) return null;
  const types = new Set<CatalogueFilter['type']>(
    offers.data.pages.flatMap(({ items }) => items.map(({ type }) => type)),
  );
  // The tickets of events are left out of the unfiltered list.
  return events.data.pages[0]?.total ? types.add('event').add('ticket') : types;
}

export function useEvents(filter: CatalogueFilter): UseInfiniteQueryResult<InfiniteData<ListPage<PublicEvent[]>>> {
  const query = eventFilterOf(filter);
  return useInfiniteQuery({
    ...eventsQuery(query),
    enabled: query !== null,
    placeholderData: query ? keepPreviousData : undefined,
  });
}
