/** A change of items is asked for on one date. The others get the same change, and keep what is their own. */

import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';

type Item = Basket[number];

/** An item that is replaced, gets another amount, comes or goes. */
interface Edit {
  from?: Item;
  to?: Item;
}

const findItem = (basket: Basket, item: Item | undefined): Item | undefined =>
  basket.find(({ bookableId }) => bookableId === item?.bookableId);

export const withAddOns = ({ bookables }: Catalogue, before: Basket, after: Basket): Basket =>
  followAddOns(before, after, (id) => bookables.get(id));

function isRoom({ bookables }: Catalogue, { bookableId }: Item): boolean {
  const bookable = bookables.get(bookableId);
  return bookable !== undefined && isPlace(bookable);
}

/** What a date is about: its room, or without one its first item. */
const findMainItem = (catalogue: Catalogue, basket: Basket): Item | undefined =>
  basket.find((item) => isRoom(catalogue, item)) ?? basket[0];

/** Mandatory add-ons follow their offer, and so replace nothing. */
function withoutAddOns(catalogue: Catalogue, items: Basket): Basket {
  const requires = (offer: Item, item: Item): boolean => !!findItem(withAddOns(catalogue, [], [offer]).slice(1), item);
  return items.filter((item) => !items.some((offer) => requires(offer, item) && !requires(item, offer)));
}

function listEdits(catalogue: Catalogue, before: Basket, after: Basket): Edit[] {
  const findMissing = (items: Basket, others: Basket): Basket =>
    withoutAddOns(
      catalogue,
      items.filter((item) => !findItem(others, item)),
    ).toSorted((a, b) => Number(isRoom(catalogue, b)) - Number(isRoom(catalogue, a)));
  const [gone, come] = [findMissing(before, after), findMissing(after, before)];
  const resized = before
    .map((from) => ({ from, to: findItem(after, from) }))
    .filter(({ from, to }) => to && to.amount !== from.amount);
  const replaced = Array.from({ length: Math.max(gone.length, come.length) }, (_, at) => ({
    from: gone[at],
    to: come[at],
  }));
  return [...resized, ...replaced];
}

interface ItemsRequest {
  /** The series' own items. */
  usual: Basket;
  /** Those of the date on which the change is asked for. */
  chosen: Basket;
  wanted: Basket;
}

/**
 * Answers what the change makes of any date's items. To ask for what the chosen date has already is to make its items the
 * series' own. An extra of that date that the request leaves out stays, like the extras of the other dates.
 */
export function planItemChange(
  catalogue: Catalogue,
  { usual, chosen, wanted }: ItemsRequest,
): (items: Basket) => Basket {
  const asked = listEdits(catalogue, chosen, wanted).filter(({ from, to }) => to ?? findItem(usual, from));
  const [model, edits] = asked.length > 0 ? [chosen, asked] : [usual, listEdits(catalogue, usual, wanted)];
  const main = findMainItem(catalogue, model);
  // A date that was moved to another room by itself joins the others.
  const isMainKept = asked.length === 0 && !edits.some(({ from }) => from === main);
  const allEdits = isMainKept ? [...edits, { from: main, to: findItem(wanted, main) }] : edits;

  return (items) => {
    let result = items;
    for (const { from, to } of allEdits) {
      const held = findItem(items, from) ?? (to && from === main ? findMainItem(catalogue, items) : undefined);
      const isThere = findItem(result, to) !== undefined && held?.bookableId !== to?.bookableId;
      if (held) result = result.flatMap((item) => (item === held ? (to && !isThere ? to : []) : item));
      else if (to && !from && !isThere) result = [...result, to];
    }
    return result.length > 0 ? withAddOns(catalogue, items, result) : items;
  };
}
