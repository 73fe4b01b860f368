const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss', ł: 'l', ı: 'i', ø: 'o' };

const withoutAccents = (text: string): string => text.normalize('NFD').replace(/\p{Mark}/gu, '');

/** The form in which texts are compared: lower case, umlauts spelt out, other accents dropped. */
export const fold = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : withoutAccents(
        text
          .normalize('NFC')
          .toLowerCase()
          .replace(/[äöüßłıø]/g, (letter) => SPELT_OUT[letter] ?? letter),
      );

export const foldedWordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Equal for two names that differ only in case, accents and spacing. */
export const nameKeyOf = (name: string): string => fold(name).replace(/\s+/g, ' ').trim();

/** A single letter or a number, as tells "Hallendrittel A" from "Hallendrittel B". */
export const isMark = (word: string): boolean => /^(\p{L}|\d+)$/u.test(word);

type Texts = (string | null | undefined)[];

const splitSearch = (search: string): string[] => fold(search).split(/\s+/).filter(Boolean);

/** „Müller“ is found as müller, mueller and muller. */
function foldForSearch(texts: Texts): string {
  const text = texts.join('\n');
  return fold(`${text}\n${withoutAccents(text)}`);
}

/** A single letter or digit stands inside nearly every text, so it has to begin a word or a number. */
function holdsWord(folded: string, word: string): boolean {
  if (word.length > 1 || !isMark(word)) return folded.includes(word);
  return folded.match(/\p{L}+|\d+/gu)?.some((part) => part.startsWith(word)) ?? false;
}

/** Every word of the search stands somewhere in the texts. For short lists that are in memory. */
export function matchesSearch(search: string | undefined, ...texts: Texts): boolean {
  if (!search) return true;
  const folded = foldForSearch(texts);
  return splitSearch(search).every((word) => holdsWord(folded, word));
}

export interface SearchTexts {
  title: string;
  /** Its place and its tags. */
  labels?: Texts;
  description?: string;
}

/** How well something matches a search: by its title alone, with the help of its labels, in any way, or not at all. */
export type Match = 'title' | 'labels' | 'loose' | 'none';

export function rateMatch(search: string | undefined, { title, labels = [], description }: SearchTexts): Match {
  if (!search) return 'title';
  const words = splitSearch(search);
  const titleWords = foldedWordsOf(title);
  if (words.filter(isMark).every((mark) => titleWords.includes(mark))) {
    if (matchesSearch(search, title)) return 'title';
    if (matchesSearch(search, title, ...labels)) return 'labels';
  }
  return matchesSearch(search, title, ...labels, description) ? 'loose' : 'none';
}

/** Where a title matches, what matches only loosely, as by its description, is left out. */
export function keepBestMatches<Item>(items: readonly Item[], rate: (item: Item) => Match): Item[] {
  const matches = items.map(rate);
  const leftOut: Match[] = matches.includes('title') ? ['loose', 'none'] : ['none'];
  return items.filter((_, index) => !leftOut.includes(matches[index] ?? 'none'));
}

/** The order of a German list: „Äpfel“ stands under A, and „Halle 2“ before „Halle 10“. */
export const compareTexts: (a: string, b: string) => number = new Intl.Collator('de', { numeric: true }).compare;
