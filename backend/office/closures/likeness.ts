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

/**
 * Answers a function that lists a room's substitutes, the most alike first. Offers have no size, so the number of parts
 * stands for it: a third does not replace a hall.
 */
export function rankSubstitutes(
  catalogue: Catalogue,
  closedIds: readonly string[],
): (closed: BookableRecord) => Substitute[] {
  const usable = [...catalogue.bookables.values()].filter(
    (room) => isLetByTime(room) && room.isBookable && !closedIds.includes(room.id),
  );
  const measure = memoize((room: BookableRecord) => ({
    size: catalogue.hierarchy.partsOf(room.id).length,
    price: findStartingFee(catalogue, room)?.eur ?? lowestPriceOf(room),
  }));

  function compare(
    closed: BookableRecord,
    room: BookableRecord,
  ): Substitute & Record<'sharedTags' | 'sizeGap' | 'priceGap', number> {
    const [old, other] = [measure(closed), measure(room)];
    const sharedTags = room.tags.filter((tag) => closed.tags.includes(tag)).length;
    // A shared tag such as „Ausleihe“ does not make beer tables a projector, so equipment is never proposed.
    const servesAlike = isPlace(closed) && (closed.tags.length === 0 || sharedTags > 0);
    const isAsOpen = !room.isRestricted && (room.isPublic || !closed.isPublic);
    return {
      room,
      isComparable: room.type === closed.type && servesAlike && isAsOpen && other.size >= old.size,
      sharedTags,
      sizeGap: Math.abs(other.size - old.size),
      priceGap: Math.abs(other.price - old.price),
    };
  }

  return (closed) =>
    usable
      .filter((room) => room !== closed && (isPlace(closed) ? isPlace(room) : room.type === closed.type))
      .map((room) => compare(closed, room))
      .toSorted(
        (a, b) =>
          Number(b.isComparable) - Number(a.isComparable) ||
          a.sizeGap - b.sizeGap ||
          b.sharedTags - a.sharedTags ||
          a.priceGap - b.priceGap,
      );
}
