import type { Context } from '#backend/platform/context.ts';
import type { Offer, OfferFilter } from '#common/api/offers/catalogue.ts';
import { compareTexts, keepBestMatches, rateMatch } from '#common/domain/words.ts';
import { isListedFor } from '../bookables/audience.ts';
import type { BookableRecord } from '../bookables/catalogue.ts';
import { hasSaleEnded } from '../events/sales.ts';
import { freeOnDay } from './day-filter.ts';
import { presentOffer, type Shop } from './presenter.ts';
import { findFreeAt, readAskedDates } from './time-filter.ts';

const matchesFilter = (bookable: BookableRecord, { type, tags = [], withEventTickets = true }: OfferFilter): boolean =>
  (type?.includes(bookable.type) ?? true) &&
  (withEventTickets || !bookable.event?.isPublic) &&
  tags.every((tag) => bookable.tags.includes(tag));

/** Titles are compared over all shops, and before the day is looked at: a taken hall is not replaced by its neighbours. */
function findMatching({ viewer }: Context, shops: readonly Shop[], filter: OfferFilter): Set<BookableRecord> {
  const listed = shops
    .flatMap(({ catalogue }) => Array.from(catalogue.bookables.values()))
    .filter((bookable) => isListedFor(bookable, viewer) && !hasSaleEnded(bookable) && matchesFilter(bookable, filter));
  return new Set(
    keepBestMatches(listed, ({ title, location, tags, flags, plainDescription }) =>
      rateMatch(filter.search, { title, labels: [location, ...tags, ...flags], description: plainDescription }),
    ),
  );
}

const countFreeDates = ({ freeTimes }: Offer): number => freeTimes?.freeDates.length ?? 0;

export async function listOffers(context: Context, shops: readonly Shop[], filter: OfferFilter): Promise<Offer[]> {
  const { db, viewer } = context;
  const matching = findMatching(context, shops, filter);
  const dates = readAskedDates(filter);
  const offers = await Promise.all(
    shops.map(async (shop): Promise<Offer[]> => {
      const own = [...shop.catalogue.bookables.values()].filter((bookable) => matching.has(bookable));
      if (dates) {
        const free = await findFreeAt(db, shop.catalogue, own, dates);
        return free.map(({ offer, freeTimes }) => ({ ...presentOffer(offer, shop, viewer), freeTimes }));
      }
      const found = filter.date ? await freeOnDay(db, shop.catalogue, own, filter.date) : own;
      return found.map((bookable) => presentOffer(bookable, shop, viewer));
    }),
  );
  return offers.flat().toSorted((a, b) => countFreeDates(b) - countFreeDates(a) || compareTexts(a.title, b.title));
}
