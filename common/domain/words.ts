const SPELT_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss', ł: 'l', ı: 'i', ø: 'o' };

/** The form in which texts are compared: lower case, umlauts spelt out, other accents dropped. */
export const fold = (text: string): string =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[äöüßłıø]/g, (letter) => SPELT_OUT[letter] ?? letter)
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '');

/** Equal for two names that differ only in case, accents and spacing. */
export const nameKeyOf = (name: string): string => fold(name).replace(/\s+/g, ' ').trim();

/** Every word of the search stands somewhere in the texts. For short lists that are in memory. */
export function matchesSearch(search: string, texts: readonly string[]): boolean {
  const haystack = fold(texts.join('\n'));
  return fold(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
