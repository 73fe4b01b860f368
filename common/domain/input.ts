/** Reads numbers, dates and times as people in Germany type them. What is unclear gives `undefined`, never a guess. */

/** A unit stands at either end, and a space only between thousands: `12 50` and `12€50` are not 1250. */
const stripUnits = (text: string): string =>
  text
    .replace('−', '-')
    .replace(/^\s*([+-]?)\s*(?:€|Euro|EUR)?\s*/i, '$1')
    .trimEnd()
    .replace(/(€|Euro|EUR|%)$/i, '')
    .trimEnd()
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, '')
    .replace(/,\s?[-–]+$/, '');

/** `1.234` is a thousand and more to a German reader, and a little over one to an English one. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const GERMAN = /^[+-]?([1-9]\d{0,2}(\.\d{3})+|\d+)(,\d+)?$/;
const WITH_POINT = /^[+-]?\d+\.\d+$/;

/** Reads `12,50`, `1.234,50 €`, `12,-` and `12.5`. Where only a whole number makes sense, `1.234` is not ambiguous. */
export function parseDecimal(text: string, { isWhole = false } = {}): number | undefined {
  const bare = stripUnits(text);
  if (!isWhole && AMBIGUOUS.test(bare) && !/,[-–]/.test(text)) return undefined;
  if (GERMAN.test(bare)) return Number(bare.replaceAll('.', '').replace(',', '.'));
  return WITH_POINT.test(bare) ? Number(bare) : undefined;
}

/** Says why `parseDecimal` could not read a text. */
export function explainBadDecimal(text: string): string {
  const bare = stripUnits(text);
  return AMBIGUOUS.test(bare)
    ? `„${bare}“ ist nicht eindeutig. Bitte schreiben Sie ${bare.replace('.', '')} oder ${bare.replace('.', ',')}.`
    : 'Bitte geben Sie eine Zahl an, etwa 12,50.';
}

const twoDigits = (value: string): string => value.padStart(2, '0');

/** Reads `1.3.27`, `01.03.2027`, `Mo., 1. 3. 2027` and `2027-03-01` as `YYYY-MM-DD`. */
export function parseDate(text: string): string | undefined {
  const bare = text.trim().replace(/^(mo|di|mi|do|fr|sa|so)[a-z]*\.?,?\s*/i, '');
  const parts =
    /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?(?<year>\d{4}|\d{2})$/.exec(bare)?.groups ??
    /^(?<year>\d{4})-(?<month>\d{1,2})-(?<day>\d{1,2})$/.exec(bare)?.groups;
  if (!parts) return undefined;
  const { year = '', month = '', day = '' } = parts;
  const date = `${year.padStart(4, '20')}-${twoDigits(month)}-${twoDigits(day)}`;
  return new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

/** Reads `18`, `18 Uhr`, `19.30`, `1930`, `19:30:00` and `24:00` as `HH:mm`. */
export function parseTimeOfDay(text: string): string | undefined {
  const [, hours, minutes = '00'] = /^(\d{1,2})(?:[:.]?(\d{2})(?::00)?)?\s*(?:uhr|h)?$/i.exec(text.trim()) ?? [];
  if (hours === undefined) return undefined;
  const time = `${twoDigits(hours)}:${minutes}`;
  return Number(minutes) < 60 && time <= '24:00' ? time : undefined;
}
