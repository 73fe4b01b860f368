import type { Knex } from 'knex';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { assertFewWords } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { findPhoneNumbers } from '#common/domain/phone-numbers.ts';
import { bookingsOnDocuments, findNamedDocuments } from './documents.ts';
import { findOffersMeant } from './offers.ts';
import { bookingsOfBookables, type BookingSet } from './sets.ts';
import { bookingWordsTable } from './tables.ts';
import { termsOf, wordsOf } from './words.ts';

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

async function bookingsWithWord(
  db: TenantDb,
  prefixes: readonly string[],
  corrections: ReadonlySet<string>,
): Promise<BookingSet> {
  const words = (index: string): Knex.QueryBuilder => db.through(bookingWordsTable, index);
  const inUse = await wordsInUse(db, [...corrections]);
  const matching = (rows: Knex.QueryBuilder): Knex.QueryBuilder =>
    rows.where((either) => {
      for (const prefix of prefixes) either.orWhere('word', 'like', `${prefix}%`);
      either.orWhereIn('word', inUse);
    });
  return [{ all: matching(words('PRIMARY')), byBooking: matching(words('byBooking')) }];
}

/**
 * For each typed word, the bookings that hold it themselves or in what they book. A booking has to be in all.
 *
 * A phone or document number is typed as several words. Each of them also stands for the bookings with the whole number,
 * so digits that only look like such a number still find what holds them one by one.
 */
export async function searchSets(db: TenantDb, { bookables }: Catalogue, search: string): Promise<BookingSet[]> {
  const terms = termsOf(search);
  assertFewWords(terms);
  // Signs alone, such as `%`, are in no booking's words.
  if (terms.length === 0) return [bookingsOfBookables(db, [])];

  const offers = [...bookables.values()];
  const phoneNumbers = findPhoneNumbers(search);
  const documents = await findNamedDocuments(db, search);
  const sets: BookingSet[] = [];
  for (const term of terms) {
    const { prefix, corrections } = term;
    const offerIds = findOffersMeant(offers, term, terms);
    const phones = phoneNumbers.filter(({ text }) => wordsOf(text).includes(prefix));
    sets.push([
      ...(await bookingsWithWord(db, [prefix, ...phones.flatMap(({ spellings }) => spellings)], corrections)),
      ...(offerIds.length > 0 ? bookingsOfBookables(db, offerIds) : []),
      ...bookingsOnDocuments(
        db,
        documents.filter(({ words }) => words.includes(prefix)),
      ),
    ]);
  }
  return sets;
}
