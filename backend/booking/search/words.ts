/** How texts become words, and which words a typed one stands for. */

import { uniq } from 'es-toolkit';
import { fold } from '#common/domain/words.ts';

const LONGEST_WORD = 32;
const SHORTEST_WITH_TYPO = 4;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

export const wordsOf = (text: string): string[] =>
  uniq((fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => Array.from(word).slice(0, LONGEST_WORD).join('')));

/** A typed word. It finds the words that begin with it, and those that it is a slip for. */
export interface Term {
  prefix: string;
  corrections: ReadonlySet<string>;
}

/**
 * Every word that is one slip away: a letter too many, one missing, a wrong one, or two swapped. That is a few hundred
 * look-ups in the index, however many different words it holds. A number with a slip is another number, so it has none.
 */
function correctionsOf(word: string): string[] {
  if (word.length < SHORTEST_WITH_TYPO || !/^[a-z]+$/.test(word)) return [];
  return Array.from({ length: word.length }, (_, at) => {
    const [head, letter, tail] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    return [
      head + tail,
      head + tail.charAt(0) + letter + tail.slice(1),
      ...LETTERS.flatMap((other) => [head + other + tail, head + other + letter + tail]),
    ];
  }).flat();
}

export const termsOf = (search: string): Term[] =>
  wordsOf(search).map((prefix) => ({ prefix, corrections: new Set(correctionsOf(prefix)) }));

export const matches = ({ prefix, corrections }: Term, word: string): boolean =>
  word.startsWith(prefix) || corrections.has(word);
