/** What a column's header says: which field it is, and what its numbers stand for. */

import { fold } from '#common/domain/words.ts';

export type Fields<Field extends string> = Record<Field, readonly string[]>;

const UNITS = {
  unsupported:
    /\b(wochen?|woechentlich|monat|monatlich|mtl|quartal|jahr|jaehrlich|halbjahr|person|kopf|tn|teilnehmer|min|minuten?|ue|einheit|cent|ct|chf|usd|tsd)\b|\d ?(std|stunden|h|tage)\b|halbe/,
  hour: /\b(std|stunden?|stuendlich|h)\b/,
  day: /\b(tag|tage|taeglich|nacht)\b/,
  area: /\b(qm|m2)\b|m²/,
  item: /\b(stueck|stk)\b/,
  date: /\b(termin|nutzung|buchung)\b/,
  total: /\b(gesamt|insgesamt|summe|saison)\b/,
  flat: /\b(pauschale?)\b/,
};
export type Unit = keyof typeof UNITS;

const NET = /\b(netto|(zzgl|ohne|exkl)\.?( ?\d+ ?%)?( ?(mwst|ust|steuer))?)\b/;
const GROSS = /\b(brutto|(inkl|mit)\.?( ?\d+ ?%)? ?(mwst|ust|steuer))\b/;
const FILLERS = /\b(in|pro|je|per|eur|euro)\b/g;

/** `Stundenpreis` and `Gesamtbetrag` say in one word what others put in brackets. */
const splitCompounds = (text: string): string =>
  fold(text)
    .replace(
      /\b(stunden|tages|gesamt|netto|brutto|pauschal|saison|monats|jahres|wochen)(preis|betrag|entgelt|gebuehr|miete|satz)\b/,
      'preis $1',
    )
    .replace(/\b(tag|monat|jahr)e?s\b/, '$1');

export interface Qualifiers {
  unit?: Unit;
  isNet?: boolean;
  /** The text without them, folded. */
  rest: string;
}

/** Reads `Entgelt (€/Std.)` and `Preis netto pro Tag`, and the same words after an amount. */
export function readQualifiers(text: string): Qualifiers {
  const folded = splitCompounds(text);
  const unit = (Object.keys(UNITS) as Unit[]).find((name) => UNITS[name].test(folded));
  const rest = [NET, GROSS, ...Object.values(UNITS), FILLERS].reduce((left, words) => left.replace(words, ''), folded);
  return { unit, isNet: NET.test(folded) || (GROSS.test(folded) ? false : undefined), rest };
}

/** `E-Mail`, `email` and `Preis (€)` compare by their letters. */
const makeKey = (header: string): string => fold(header).replace(/\(.*\)|\[.*\]|[^a-z]/g, '');

const PERSONS = /person|pers\b|teilnehmer|\btn\b|gaeste|besucher|plaetze|kinder|mitglieder|sportler|zuschauer/;
const PIECES = /^[^([]*([([]\s*(stueck|stk)\.?\s*[)\]])?$/;

/** A head count is not the number of halls that are booked. */
export const countsPersons = (header: string): boolean => PERSONS.test(fold(header));

/** Of several prices, a total wins over a rate and gross over net. */
function rankPrice(header: string): number {
  const { unit, isNet } = readQualifiers(header);
  const ranks = { total: 0, date: 2, flat: 2, none: 2, hour: 4, day: 4, item: 4, area: 4, unsupported: 6 };
  return ranks[unit ?? 'none'] + Number(isNet ?? false);
}

const NAMED_TWICE = ['bookable', 'date', 'name', 'company'];

/** The place of a header among a field's names, or -1. */
export function matchHeader(header: string, field: string, names: readonly string[]): number {
  if (field === 'amount' && !PIECES.test(fold(header))) return -1;
  const key = makeKey(field === 'price' && makeKey(header) !== 'summe' ? readQualifiers(header).rest : header);
  // `Netto`, `Gesamt` and `€/Std.` can head nothing but a price.
  if (!key && field === 'price' && /€|eur|netto|brutto|^gesamt$/i.test(header))
    return names.length + 100 * rankPrice(header);
  const place = key ? names.findIndex((name) => makeKey(name) === key) : -1;
  // `Verein / Gruppe` and `Name, Vorname` are what their first word says.
  const [head = '', tail] = header.split(/[/,]/);
  if (place < 0 && tail && NAMED_TWICE.includes(field) && matchHeader(head, field, names) >= 0) return names.length;
  return place >= 0 && field === 'price' ? place + 100 * rankPrice(header) : place;
}

/** The usual header wins over a synonym, wherever each stands. Columns that have a field in `settled` keep it. */
export function guessFields<Field extends string>(
  headers: readonly string[],
  fields: Fields<Field>,
  settled: readonly (Field | '')[] = [],
): (Field | '')[] {
  const guessed = headers.map((_, index): Field | '' => settled[index] ?? '');
  for (const field of Object.keys(fields) as Field[]) {
    if (guessed.includes(field)) continue;
    const places = headers.map((header, index) =>
      guessed[index] || !header || header.length > 80 ? -1 : matchHeader(header, field, fields[field]),
    );
    const best = Math.min(...places.filter((place) => place >= 0));
    if (best < Infinity) guessed[places.indexOf(best)] = field;
  }
  return guessed;
}
