import type { Knex } from 'knex';

const MOST_WORDS = 8;

/** The `LIKE` patterns for the words of a search, in which `%` and `_` stand for themselves. */
export const patternsOf = (search: string): string[] =>
  search
    .split(/\s+/)
    .filter(Boolean)
    .slice(0, MOST_WORDS)
    .map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`);

/** A condition: one of the columns matches the pattern, whatever its case and accents. */
export const anyMatches = (knex: Knex, columns: readonly string[], pattern: string): Knex.Raw =>
  knex.raw(
    `(${columns.map(() => '?? COLLATE utf8mb4_unicode_ci LIKE ?').join(' OR ')})`,
    columns.flatMap((column) => [column, pattern]),
  );
