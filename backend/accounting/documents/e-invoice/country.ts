/** An address has no field for its country. It is read as the post reads it: from the end of the town, or before the post code. */

import { once } from 'es-toolkit';
import { countrySpecs } from 'ibantools';
import { foldedWordsOf } from '#common/domain/words.ts';
import type { Recipient } from '../letter.ts';

export const HOME_COUNTRY = 'DE';

/** The vehicle codes that are still written before post codes. */
const PREFIXES: Record<string, string> = {
  A: 'AT',
  B: 'BE',
  D: 'DE',
  E: 'ES',
  F: 'FR',
  FL: 'LI',
  H: 'HU',
  I: 'IT',
  L: 'LU',
  N: 'NO',
  P: 'PT',
  S: 'SE',
};

const EVERYDAY_NAMES = { holland: 'NL', england: 'GB', grossbritannien: 'GB', uk: 'GB', usa: 'US' };

/** The list of EN 16931 has no XK, and its own code for Kosovo. */
const toListedCode = (code: string): string => (code === 'XK' ? '1A' : code);

const spell = (name: string): string => foldedWordsOf(name).join(' ');

/** By their names in German, in English, and in their own language. */
const listCountries = once(() => {
  const named = Object.keys(countrySpecs).flatMap((code) =>
    ['de', 'en', new Intl.Locale('und', { region: code }).maximize().language].map((language): [string, string] => [
      spell(new Intl.DisplayNames([language, 'de'], { type: 'region' }).of(code) ?? ''),
      code,
    ]),
  );
  return new Map([...named.filter(([name]) => name), ...Object.entries(EVERYDAY_NAMES)]);
});

/** Null where the post code is not a German one and nothing names the country. */
export function findCountry({ zipCode, location }: Pick<Recipient, 'zipCode' | 'location'>): string | null {
  const [, prefix = ''] = /^([A-Z]{1,2}) ?[-–] ?\d/.exec(zipCode.trim().toUpperCase()) ?? [];
  const parts = location.split(/[,(/]| [-–] /);
  const ending = parts.length > 1 ? listCountries().get(spell(parts.at(-1) ?? '')) : undefined;
  const code = ending ?? PREFIXES[prefix] ?? (prefix in countrySpecs ? prefix : undefined);
  if (code) return toListedCode(code);
  return /^(\d{5})?$/.test(zipCode.trim()) ? HOME_COUNTRY : null;
}
