/** Shortens the names of clubs for the narrow blocks of a plan, so that they are still told apart. */

import { range, uniq } from 'es-toolkit';

/** So many letters of its first and its last word together has the longest form that is shortened. */
const MOST_LETTERS = 24;

/** From so many on, the words are recognised and earn their spaces. */
const SPACED_FROM = 9;

/** The words in between tell least, and begin so many letters later. */
const MIDDLE_DELAY = 3;

const splitIntoWords = (name: string): string[][] =>
  name
    .split(/[\s-]+/)
    .filter(Boolean)
    .map((word) => Array.from(word));

function countCommonLetters(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((letter, at) => letter !== b[at]);
  return index < 0 ? a.length : index;
}

/**
 * The forms of a name, from the whole to the shortest. Each keeps the beginnings of its words, and the letters at which the
 * name parts from one of the `others`: "Turnverein Musterstadt" beside "Turnverein Musterbach" ends as "TMs".
 */
function listForms(name: string, others: readonly string[][]): string[] {
  const words = splitIntoWords(name);
  const letters = words.flat();
  const telling = new Set(others.map((other) => countCommonLetters(letters, other)));
  const forms = range(MOST_LETTERS, 1, -1).map((total) => {
    const half = Math.floor(total / 2);
    const countKept = (index: number): number =>
      index === 0 ? total - half : index === words.length - 1 ? half : half - MIDDLE_DELAY;
    let position = 0;
    const cut = words.map((word, index) =>
      word.filter((_, at) => telling.has(position++) || at < countKept(index)).join(''),
    );
    return cut.filter(Boolean).join(total >= SPACED_FROM ? ' ' : '');
  });
  return uniq([name, ...forms]);
}

export function abbreviateNames(names: readonly string[]): Map<string, string[]> {
  const distinct = uniq(names);
  const spelt = distinct.map((name) => splitIntoWords(name).flat());
  return new Map(distinct.map((name) => [name, listForms(name, spelt)]));
}
