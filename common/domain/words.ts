const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss', ł: 'l', ı: 'i', ø: 'o' };

const withoutAccents = (text: string): string => text.normalize('NFD').replace(/\p{Mark}/gu, '');

/** The form in which texts are compared: lower case, umlauts spelt out, other accents dropped. */
export const fold = (text: string): string =>
  withoutAccents(
    text
      .normalize('NFC')
      .toLowerCase()
      .replace(/[äöüßłıø]/g, (letter) => SPELT_OUT[letter] ?? letter),
  );

export const foldedWordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Equal for two names that differ only in case, accents and spacing. */
export const nameKeyOf = (name: string): string => fold(name).replace(/\s+/g, ' ').trim();

/**
 * Every word of the search stands somewhere in the texts. For short lists that are in memory.
 *
 * „Müller“ is found as müller, mueller and muller.
 */
export function matchesSearch(search: string | undefined, ...texts: (string | null | undefined)[]): boolean {
  if (!search) return true;
  const text = texts.join('\n');
  const haystack = fold(`${text}\n${withoutAccents(text)}`);
  return fold(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

/** The order of a German list: „Äpfel“ stands under A, and „Halle 2“ before „Halle 10“. */
export const compareTexts: (a: string, b: string) => number = new Intl.Collator('de', { numeric: true }).compare;
