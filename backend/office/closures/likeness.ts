/** Which rooms can stand in for a closed one. */

import { memoize } from 'es-toolkit';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findStartingFee } from '#backend/offers/fees/queries.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';

export interface Substitute {
  room: BookableRecord;
  /** Only these are proposed; the others are the clerk's to choose. */
  isComparable: boolean;
}

/** The most alike first. Offers have no size, so the number of parts stands for it: a third does not replace a hall. */
export function substitutesFor(
  catalogue: Catalogue,
  closed: BookableRecord,
  closedIds: readonly string[],
): Substitute[] {
  const sizeOf = memoize(({ id }: BookableRecord): number => catalogue.hierarchy.partsOf(id).length);
  const findLowestPrice = memoize(
    (room: BookableRecord): number => findStartingFee(catalogue, room)?.eur ?? lowestPriceOf(room),
  );
  const isOfSameKind = (other: BookableRecord): boolean =>
    isPlace(closed) ? isPlace(other) : other.type === closed.type;

  return [...catalogue.bookables.values()]
    .filter((room) => isLetByTime(room) && room.isBookable && isOfSameKind(room) && !closedIds.includes(room.id))
    .map((room) => {
      const sharedTags = room.tags.filter((tag) => closed.tags.includes(tag)).length;
      // A shared tag such as „Ausleihe“ does not make beer tables a projector, so equipment is never proposed.
      const servesAlike = isPlace(closed) && (closed.tags.length === 0 || sharedTags > 0);
      const isAsOpen = !room.isRestricted && (room.isPublic || !closed.isPublic);
      return {
        room,
        isComparable: room.type === closed.type && servesAlike && isAsOpen && sizeOf(room) >= sizeOf(closed),
        sharedTags,
        sizeGap: Math.abs(sizeOf(room) - sizeOf(closed)),
        priceGap: Math.abs(findLowestPrice(room) - findLowestPrice(closed)),
      };
    })
    .toSorted(
      (a, b) =>
        Number(b.isComparable) - Number(a.isComparable) ||
        a.sizeGap - b.sizeGap ||
        b.sharedTags - a.sharedTags ||
        a.priceGap - b.priceGap,
    );
}
