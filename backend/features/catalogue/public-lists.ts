/** All visitors without a session get the same list, so it is presented and compressed once for each catalogue. */
import { LRUCache } from 'lru-cache';
import type { Context } from '#backend/context.ts';
import { listOfItems, type PageQuery } from '#backend/http/paging.ts';
import { PackedList, type List } from '#backend/http/reply.ts';
import type { Offer, OfferFilter } from '#common/api/catalogue.ts';
import { hasSaleEnded } from '../events/sales.ts';
import type { Shop } from './presenter.ts';
import { listOffers } from './queries.ts';

const MOST_BYTES_KEPT = 8 * 2 ** 20;

const lists = new LRUCache<string, PackedList<Offer>>({
  max: 200,
  maxSize: MOST_BYTES_KEPT,
  sizeCalculation: ({ json }) => json.length,
});

/** All that a shop's list depends on. Time changes it only by ending a sale. */
const editionOf = ({ tenantName, catalogue }: Shop): unknown[] => [
  tenantName,
  catalogue.stamp,
  [...catalogue.bookables.values()].filter(hasSaleEnded).length,
];

export function offerList(context: Context, shops: readonly Shop[], query: OfferFilter & PageQuery): List<Offer> {
  const fresh = (): List<Offer> => listOfItems(listOffers(context, shops, query), query);
  if (context.viewer || query.search) return fresh();

  const key = JSON.stringify([shops.map(editionOf), query]);
  const list = lists.get(key) ?? new PackedList(fresh());
  lists.set(key, list);
  return list;
}
