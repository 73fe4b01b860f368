/** All visitors without a session get the same list, so it is presented and compressed once for each catalogue. */

import { sumBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { Context } from '#backend/platform/context.ts';
import { listOfItems, type PageQuery } from '#backend/platform/http/paging.ts';
import { PackedList, type List } from '#backend/platform/http/reply.ts';
import type { Offer, OfferFilter } from '#common/api/offers/catalogue.ts';
import { localDateOf } from '#common/domain/time.ts';
import { hasSaleEnded } from '../events/sales.ts';
import { limitSearch } from './free-dates.ts';
import { listOffers } from './list.ts';
import type { Shop } from './presenter.ts';
import { readAskedDates } from './time-filter.ts';

const MOST_BYTES_KEPT = 8 * 2 ** 20;

const lists = new LRUCache<string, PackedList<Offer>>({
  max: 200,
  maxSize: MOST_BYTES_KEPT,
  sizeCalculation: ({ json }) => json.length,
});

/** All that a shop's list depends on. Time changes it only by ending a sale, and by the day from which a fee schedule holds. */
const editionOf = ({ tenantName, catalogue }: Shop): unknown[] => [
  tenantName,
  catalogue.stamp,
  localDateOf(Date.now()),
  [...catalogue.bookables.values()].filter(hasSaleEnded).length,
];

export async function offerList(
  context: Context & { http: { ip: string } },
  shops: readonly Shop[],
  query: OfferFilter & PageQuery,
): Promise<List<Offer>> {
  const fresh = async (): Promise<PackedList<Offer>> =>
    new PackedList(listOfItems(await listOffers(context, shops, query), query));
  const dates = readAskedDates(query);
  const offers = sumBy(shops, ({ catalogue }) => catalogue.bookables.size);
  if (dates) await limitSearch(context, context.http.ip, offers, dates.length);
  if (context.viewer || query.search || query.date) return fresh();

  const key = JSON.stringify([shops.map(editionOf), query]);
  const list = lists.get(key) ?? (await fresh());
  lists.set(key, list);
  return list;
}
