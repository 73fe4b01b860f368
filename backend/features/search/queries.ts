import type { Knex } from 'knex';
import { assertFewWords } from '#backend/db/contains.ts';
import type { TenantDb } from '#backend/db/db.ts';
import type { BookableRecord, Catalogue } from '../bookables/catalogue.ts';
import { bookingsOfBookables, type BookingSet } from '../bookings/sets.ts';
import { bookingWordsTable } from './tables.ts';
import { matches, termsOf, wordsOf, type Term } from './words.ts';

const wordsByOffer = new WeakMap<BookableRecord, string[]>();

function wordsOfOffer(offer: BookableRecord): string[] {
  const { title, location, tags, plainDescription } = offer;
  const words = wordsByOffer.get(offer) ?? wordsOf([title, location, ...tags, plainDescription].join(' '));
  wordsByOffer.set(offer, words);
  return words;
}

/** One look-up for each word. `SELECT DISTINCT` would read all the rows of a common one. */
async function wordsInUse(db: TenantDb, words: readonly string[]): Promise<string[]> {
  if (words.length === 0) return [];
  const asked = `JSON_TABLE(?, '$[*]' COLUMNS (wanted VARCHAR(64) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin PATH '$')) AS asked`;
  const firstUse = db.from(bookingWordsTable).select('bookingPk').whereRaw('word = asked.wanted').limit(1);
  return db.knex
    .from(db.knex.raw(asked, [JSON.stringify(words)]))
    .whereRaw('? IS NOT NULL', [firstUse])
    .pluck<string[]>('wanted');
}

async function bookingsWithWord(db: TenantDb, { prefix, corrections }: Term): Promise<BookingSet> {
  const words = (index: string): Knex.QueryBuilder =>
    db.from(bookingWordsTable).fromRaw(`booking_words FORCE INDEX (${index})`);
  const inUse = await wordsInUse(db, [...corrections]);
  const matching = (rows: Knex.QueryBuilder): Knex.QueryBuilder =>
    rows.where((either) => void either.where('word', 'like', `${prefix}%`).orWhereIn('word', inUse));
  return [{ all: matching(words('PRIMARY')), byBooking: matching(words('byBooking')) }];
}

/** For each typed word, the bookings that hold it themselves or in what they book. A booking has to be in all. */
export async function searchSets(db: TenantDb, { bookables }: Catalogue, search: string): Promise<BookingSet[]> {
  const terms = termsOf(search);
  assertFewWords(terms);
  // Signs alone, such as `%`, are in no booking's words.
  if (terms.length === 0) return [bookingsOfBookables(db, [])];

  const sets: BookingSet[] = [];
  for (const term of terms) {
    const offerIds = [...bookables.values()]
      .filter((offer) => wordsOfOffer(offer).some((word) => matches(term, word)))
      .map(({ id }) => id);
    sets.push([
      ...(await bookingsWithWord(db, term)),
      ...(offerIds.length > 0 ? bookingsOfBookables(db, offerIds) : []),
    ]);
  }
  return sets;
}
