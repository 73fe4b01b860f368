import { asOneOf, asText, searchOf } from '#portal/search-params.ts';
import { offerTypes } from './kinds.ts';

export const readCatalogueFilter = searchOf({ search: asText, type: asOneOf(offerTypes), tags: asText });

export type CatalogueFilter = ReturnType<typeof readCatalogueFilter>;

export const tagsOf = (filter: CatalogueFilter): string[] => filter.tags?.split(',').filter(Boolean) ?? [];
