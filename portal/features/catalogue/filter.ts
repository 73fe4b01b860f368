import type { OfferFilter } from '#common/api/catalogue.ts';
import type { PublicEventFilter } from '#common/api/events.ts';
import { asDate, asOneOf, asText, searchOf } from '#portal/search-params.ts';
import { offerTypes } from './kinds.ts';

export const readCatalogueFilter = searchOf({
  search: asText,
  type: asOneOf([...offerTypes, 'event']),
  tags: asText,
  date: asDate,
  view: asOneOf(['map']),
});

export type CatalogueFilter = ReturnType<typeof readCatalogueFilter>;

export const tagsOf = (filter: CatalogueFilter): string[] => filter.tags?.split(',').filter(Boolean) ?? [];

/** Null where no offers are asked for. Beside the events, their tickets would only repeat them. */
export function offerFilterOf(filter: CatalogueFilter): OfferFilter | null {
  const { search, type, date } = filter;
  if (type === 'event') return null;
  return { search, date, tags: tagsOf(filter), ...(type ? { type: [type] } : { withEventTickets: false }) };
}

/** Null where no events are asked for. */
export function eventFilterOf(filter: CatalogueFilter): PublicEventFilter | null {
  const { search, type = 'event', date } = filter;
  return type === 'event' ? { search, date, tags: tagsOf(filter) } : null;
}
