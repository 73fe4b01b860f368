import { uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { fold } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';

const MOST_WORDS = 16;

export function assertFewWords(words: readonly unknown[]): void {
  if (words.length > MOST_WORDS) throw fieldProblem('search', `Bitte suchen Sie nach höchstens ${MOST_WORDS} Wörtern.`);
}

/** The `LIKE` patterns for the words of a search, in which `%` and `_` stand for themselves. */
export function patternsOf(search: string): string[] {
  const words = search.split(/\s+/).filter(Boolean);
  assertFewWords(words);
  return words.map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`);
}

const UMLAUTS: Record<string, string> = { ae: 'ä', oe: 'ö', ue: 'ü', ss: 'ß' };

/** `LIKE` compares letter by letter, so "Mueller" and "Müller" are each looked for. */
export const listSpellings = (pattern: string): string[] =>
  uniq([pattern.toLowerCase(), fold(pattern), fold(pattern).replace(/[aou]e|ss/g, (pair) => UMLAUTS[pair] ?? pair)]);

/** A condition: one of the columns matches the pattern, whatever its case, its accents and the spelling of its umlauts. */
export function anyMatches(knex: Knex, columns: readonly string[], pattern: string): Knex.Raw {
  const pairs = listSpellings(pattern).flatMap((spelling) => columns.map((column) => [column, spelling]));
  return knex.raw(`(${pairs.map(() => '?? COLLATE utf8mb4_unicode_ci LIKE ?').join(' OR ')})`, pairs.flat());
}
