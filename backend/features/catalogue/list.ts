import type { Context } from '#backend/context.ts';
import type { Offer, OfferFilter } from '#common/api/catalogue.ts';
import { compareTexts, matchesSearch } from '#common/domain/words.ts';
import { isListedFor } from '../bookables/audience.ts';
import type { BookableRecord } from '../bookables/catalogue.ts';
import { hasSaleEnded } from '../events/sales.ts';
import { freeOnDay } from './day-filter.ts';
import { presentOffer, type Shop } from './presenter.ts';

function matchesFilter(
  bookable: BookableRecord,
  { type, tags = [], search, withEventTickets = true }: OfferFilter,
): boolean {
  const { title, plainDescription, location, flags } = bookable;
  return (
    (type?.includes(bookable.type) ?? true) &&
    (withEventTickets || !bookable.event?.isPublic) &&
    tags.every((tag) => bookable.tags.includes(tag)) &&
    matchesSearch(search, title, plainDescription, location, ...bookable.tags, ...flags)
  );
}

async function offersOf({ db, viewer }: Context, shop: Shop, filter: OfferFilter): Promise<Offer[]> {
  const matching = [...shop.catalogue.bookables.values()].filter(
    (bookable) => isListedFor(bookable, viewer) && !hasSaleEnded(bookable) && matchesFilter(bookable, filter),
  );
  const found = filter.date ? await freeOnDay(db, shop.catalogue, matching, filter.date) : matching;
  return found.map((bookable) => presentOffer(bookable, shop, viewer));
}

export async function listOffers(context: Context, shops: readonly Shop[], filter: OfferFilter): Promise<Offer[]> {
  const offers = await Promise.all(shops.map((shop) => offersOf(context, shop, filter)));
  return offers.flat().toSorted((a, b) => compareTexts(a.title, b.title));
}
