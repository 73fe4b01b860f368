/** Which offers the words of a search stand for. */

import { sum } from 'es-toolkit';
import type { BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import { isMark } from '#common/domain/words.ts';
import { matches, wordsOf, type Term } from './words.ts';

type OfferWords = Record<'title' | 'labels' | 'description', string[]>;

const wordsByOffer = new WeakMap<BookableRecord, OfferWords>();

function splitOffer(offer: BookableRecord): OfferWords {
  const words = wordsByOffer.get(offer) ?? {
    title: wordsOf(offer.title),
    labels: wordsOf([offer.location, ...offer.tags].join(' ')),
    description: wordsOf(offer.plainDescription),
  };
  wordsByOffer.set(offer, words);
  return words;
}

/**
 * One for each typed word that the title holds. The "1" of "Halle 1" counts more than the one in "Halle 10". The words
 * beside `term` count only whole, or a booker called Mark would be taken for the "Sporthalle Am Markt".
 */
function scoreTitle(offer: BookableRecord, term: Term, terms: readonly Term[]): number {
  const { title } = splitOffer(offer);
  const found = terms.filter(({ prefix }) =>
    title.some((word) => (prefix === term.prefix ? word.startsWith(prefix) : word === prefix)),
  );
  return sum(found.map(({ prefix }) => (isMark(prefix) && title.includes(prefix) ? 1.5 : 1)));
}

/**
 * A word that is in a title stands for the titles that hold most of the search, so "Hallendrittel" beside "A" means that
 * third alone. By itself it also stands for places and tags. Descriptions count only where no title has the word.
 */
export function findOffersMeant(offers: readonly BookableRecord[], term: Term, terms: readonly Term[]): string[] {
  const holds = (offer: BookableRecord, part: keyof OfferWords): boolean =>
    splitOffer(offer)[part].some((word) => matches(term, word));
  const scores = new Map(
    offers.filter((offer) => holds(offer, 'title')).map((offer) => [offer, scoreTitle(offer, term, terms)]),
  );
  const best = Math.max(0, ...scores.values());
  const isMeant = (offer: BookableRecord): boolean => {
    if (best > 1) return scores.get(offer) === best;
    return scores.has(offer) || holds(offer, 'labels') || (scores.size === 0 && holds(offer, 'description'));
  };
  return offers.filter(isMeant).map(({ id }) => id);
}
