/** The words by which items are found. A search reads one range of them, and no item but those of its page. */

import { minBy, pick, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customerPkOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { assertFewWords, listSpellings } from '#backend/platform/db/contains.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { defined } from '#common/defined.ts';
import { sourcesTable } from '../ledger/tables.ts';
import { chargesWithSources, selectItemId } from './members.ts';
import { itemWordsTable, openItemsTable, type ItemWordRow, type OpenItemRow } from './tables.ts';

const LONGEST_WORD = 32;
const MOST_WORDS = 40;

/** It stands before an invoice's number, or the letter R would find every "RE-…". */
const NUMBER_MARK = '#';

const shorten = (word: string): string => Array.from(word).slice(0, LONGEST_WORD).join('');

/** Each word as it is written and in its parts, so that „Müller-Lüdenscheid“ is found by either name. */
export function buildWords(item: NewRow<OpenItemRow>, customer: CustomerRow): NewRow<ItemWordRow>[] {
  const { name, number } = item;
  const text = [number?.split('-').at(-1), name, customer.name, customer.company].join(' ').toLowerCase();
  const found = [
    number ? NUMBER_MARK + number.toLowerCase() : '',
    ...text.split(/\s+/),
    ...text.split(/[^\p{L}\p{N}]+/u),
  ];
  const own = uniq(found.filter(Boolean).map(shorten)).slice(0, MOST_WORDS);
  const copies = { ...pick(item, ['kind', 'dueDate', 'timeSince', 'firstPk']), words: ` ${own.join(' ')}` };
  let place = 0;
  return own.map((word) => {
    const row = { word, itemId: item.id, ...copies, place };
    place += 1 + Array.from(word).length;
    return row;
  });
}

/** What one word of a search finds. */
interface Term {
  /** `LIKE` patterns for the start of an item's word. */
  patterns: string[];
  /** The items of the customer or the bookings whose number it is. */
  itemIds: string[];
}

const toPrefix = (word: string): string => `${word.replace(/[\\%_]/g, '\\$&')}%`;

async function readTerm(db: TenantDb, word: string): Promise<Term> {
  const patterns = listSpellings(toPrefix(shorten(word)));
  if (/\d/.test(word)) patterns.push(toPrefix(shorten(NUMBER_MARK + word.toLowerCase())));
  const ways: Knex.QueryBuilder[] = [
    db
      .from(openItemsTable)
      .whereIn('customerPk', selectRemainingPk(db, customerPkOf(word.toUpperCase())))
      .select('id AS itemId'),
  ];
  // A shorter start of a booking number would fit thousands.
  if (word.length >= 4) {
    const ofBookings = (rows: Knex.QueryBuilder, table: string): Knex.QueryBuilder =>
      rows
        .whereRaw('sourceKey LIKE ?', [toPrefix(word.toUpperCase())])
        .where('charge_sources.tenantId', db.tenantId)
        .select(selectItemId(db, table));
    ways.push(ofBookings(chargesWithSources(db), 'charges'), ofBookings(db.from(sourcesTable), 'charge_sources'));
  }
  const rows = (await db.knex.union(ways, true)) as { itemId: string | null }[];
  return { patterns, itemIds: rows.flatMap(({ itemId }) => itemId ?? []) };
}

const matchAny = (db: TenantDb, text: string, patterns: readonly string[]): Knex.Raw =>
  db.knex.raw(`(${patterns.map(() => `${text} LIKE ?`).join(' OR ')})`, patterns);

const hasWord = (db: TenantDb, text: string, { patterns }: Term): Knex.Raw =>
  matchAny(
    db,
    text,
    patterns.map((pattern) => `% ${pattern}`),
  );

const selectWords = (db: TenantDb, { patterns }: Term): Knex.QueryBuilder =>
  db.from(itemWordsTable).where(matchAny(db, 'word', patterns));

/** Counting further would cost more than a wrong choice. */
const MANY_WORDS = 8000;

async function chooseRarest(db: TenantDb, terms: readonly Term[]): Promise<Term> {
  if (terms.length === 1) return defined(terms[0]);
  const counted = [];
  for (const term of terms) {
    const some = selectWords(db, term).select('place').limit(MANY_WORDS);
    counted.push({ term, count: await countOf(db.knex.from(some.as('found'))) });
  }
  return defined(minBy(counted, ({ term, count }) => count - defined(term.patterns[0]).length)).term;
}

/** One row of words for each item that has all the words of the search. Null if that has no word. A bare query would be run by `await`. */
export async function selectFound(db: TenantDb, search: string): Promise<{ rows: Knex.QueryBuilder } | null> {
  const words = search.split(/\s+/).filter(Boolean);
  assertFewWords(words);
  if (words.length === 0) return null;
  const terms: Term[] = [];
  for (const word of uniq(words)) terms.push(await readTerm(db, word));
  const rarest = await chooseRarest(db, terms);

  // Of an item's words that fit only the first counts, which spares the database from remembering the items that it has seen.
  let rows = selectWords(db, rarest).whereRaw('NOT ?', [hasWord(db, 'LEFT(words, place)', rarest)]);
  if (rarest.itemIds.length > 0) {
    const named = db.from(itemWordsTable).whereIn('itemId', rarest.itemIds).where({ place: 0 });
    rows = db.knex.from(db.knex.unionAll([rows.whereNotIn('itemId', rarest.itemIds), named], true).as('found'));
  }
  for (const term of terms.filter((other) => other !== rarest))
    rows.where((either) => void either.where(hasWord(db, 'words', term)).orWhereIn('itemId', term.itemIds));
  return { rows };
}
