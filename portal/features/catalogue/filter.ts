import type { OfferFilter } from '#common/api/offers/catalogue.ts';
import type { PublicEventFilter } from '#common/api/offers/events.ts';
import { asDate, asOneOf, asText, searchOf } from '#portal/search-params.ts';
import { offerTypes } from '../offers/kinds.ts';

export const readCatalogueFilter = searchOf({
  search: asText,
  type: asOneOf([...offerTypes, 'event']),
  tags: asText,
  // Kept as it is: without its day, a list of all offers would read as a list of free ones.
  date: asText,
  startTime: asText,
  endTime: asText,
  endDate: asText,
  view: asOneOf(['map']),
});

export type CatalogueFilter = ReturnType<typeof readCatalogueFilter>;

export const NO_TIME: CatalogueFilter = { startTime: undefined, endTime: undefined, endDate: undefined };

export const hasUnreadableDay = ({ date }: CatalogueFilter): boolean => date !== undefined && !asDate(date);

export const tagsOf = (filter: CatalogueFilter): string[] => filter.tags?.split(',').filter(Boolean) ?? [];

/** Null where no offers are asked for. Beside the events, their tickets would only repeat them. */
export function offerFilterOf(filter: CatalogueFilter): OfferFilter | null {
  const { search, type, date, startTime, endTime, endDate } = filter;
  if (type === 'event' || hasUnreadableDay(filter)) return null;
  const when = { date, startTime, endTime, endDate };
  return { search, ...when, tags: tagsOf(filter), ...(type ? { type: [type] } : { withEventTickets: false }) };
}

/** Null where no events are asked for. Whoever names a time looks for a room. */
export function eventFilterOf(filter: CatalogueFilter): PublicEventFilter | null {
  const { search, type = filter.startTime ? null : 'event', date } = filter;
  return type === 'event' && !hasUnreadableDay(filter) ? { search, date, tags: tagsOf(filter) } : null;
}
