/** The types of a booking's items as bits of one column, so that the filter by type needs no join. */

import type { BookableType } from '#common/api/offers/bookables.ts';

const BITS: Record<BookableType, number> = { 'event-location': 1, room: 2, resource: 4, ticket: 8 };
const ALL_MASKS = Array.from({ length: 2 ** Object.keys(BITS).length }, (_, mask) => mask);

export const typeMaskOf = (types: readonly BookableType[]): number =>
  types.reduce((mask, type) => mask | BITS[type], 0);

/** Every value of the column that holds one of the types. An index can use a list, but no bit test. */
export const typeMasksWith = (types: readonly BookableType[]): number[] =>
  ALL_MASKS.filter((mask) => mask & typeMaskOf(types));
