/** The Kassenzeichen, under which a treasury keeps a claim. There is no national scheme, so each tenant sets a pattern. */

import { sumBy } from 'es-toolkit';

export const checkDigitLabels = {
  luhn: 'Modulo 10, Gewichte 2 und 1 (Luhn)',
  mod10: 'Modulo 10, Gewichte 3 und 1',
  mod11: 'Modulo 11, Gewichte 2 bis 7',
  iso7064: 'ISO 7064, MOD 11,10',
} as const;

type CheckDigitMethod = keyof typeof checkDigitLabels;

export interface CashReferenceSettings {
  cashReferencePattern: string;
  cashReferenceCheck: CheckDigitMethod;
}

/** The shortest remittance text among the payment providers holds no more. */
const LONGEST = 20;
/** A shorter one would turn up by chance in remittance texts. */
const SHORTEST = 6;

const PLACEHOLDER = /\{(JJ|JJJJ|N+|P)\}/g;

/** Without separators and in capitals, as it is stored and compared. */
export const compactCashReference = (text: string): string => text.toUpperCase().replace(/[^A-Z\d]/g, '');

/** A letter counts as its two digits from 10 to 35, as in an IBAN. */
function computeCheckDigit(text: string, method: CheckDigitMethod): number {
  const digits = Array.from(
    compactCashReference(text).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36))),
    Number,
  );
  if (method === 'iso7064')
    return (11 - digits.reduce((product, digit) => (((product + digit) % 10 || 10) * 2) % 11, 10)) % 10;
  const weigh = {
    luhn: (digit: number, place: number) => (place % 2 === 1 ? digit : digit * 2 - (digit > 4 ? 9 : 0)),
    mod10: (digit: number, place: number) => digit * (place % 2 === 0 ? 3 : 1),
    mod11: (digit: number, place: number) => digit * (2 + (place % 6)),
  }[method];
  const total = sumBy(digits.toReversed(), weigh);
  const modulus = method === 'mod11' ? 11 : 10;
  return ((modulus - (total % modulus)) % modulus) % 10;
}

/** The counter starts anew each year if the pattern names the year. */
export const namesYear = (pattern: string): boolean => pattern.includes('{JJ');

export function buildCashReference(settings: CashReferenceSettings, year: number, counter: number): string {
  const filled = settings.cashReferencePattern.replace(PLACEHOLDER, (_, name: string) => {
    if (name === 'P') return '';
    return name.startsWith('J') ? String(year).slice(-name.length) : String(counter).padStart(name.length, '0');
  });
  const hasCheckDigit = settings.cashReferencePattern.endsWith('{P}');
  return hasCheckDigit ? `${filled}${computeCheckDigit(filled, settings.cashReferenceCheck)}` : filled;
}

/** What is wrong with a pattern, or null. An empty one gives no Kassenzeichen. */
export function explainBadPattern(pattern: string): string | null {
  if (pattern === '') return null;
  if (!/^[A-Z\d./-]*$/.test(pattern.replace(PLACEHOLDER, '')))
    return 'Erlaubt sind Großbuchstaben, Ziffern, Punkt, Binde- und Schrägstrich sowie {JJ}, {JJJJ}, {NNNNNN} und {P}.';
  if (pattern.match(/\{N+\}/g)?.length !== 1) return 'Das Muster braucht genau einen Zähler, etwa {NNNNNN}.';
  if (/\{P\}./.test(pattern)) return 'Die Prüfziffer {P} steht am Ende.';
  const sample = pattern.replace(/[{}]/g, '');
  if (sample.length > LONGEST) return `Ein Kassenzeichen hat höchstens ${LONGEST} Zeichen.`;
  return compactCashReference(sample).length < SHORTEST
    ? `Ein Kassenzeichen hat mindestens ${SHORTEST} Stellen.`
    : null;
}
