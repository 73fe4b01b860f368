import type { Knex } from 'knex';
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

/** A condition: one of the columns matches the pattern, whatever its case and accents. */
export const anyMatches = (knex: Knex, columns: readonly string[], pattern: string): Knex.Raw =>
  knex.raw(
    `(${columns.map(() => '?? COLLATE utf8mb4_unicode_ci LIKE ?').join(' OR ')})`,
    columns.flatMap((column) => [column, pattern]),
  );
