/** A row's period, from a date with two times or from two dates with their times. */

import { formatDate } from '#common/domain/format.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { parseDate, parseTimeOfDay } from '#common/domain/input.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import { addDays, HOUR_MS, instantAt, localDateOf, localTimeOf, type LocalDate } from '#common/domain/time.ts';
import { BadCell, type RowReader } from './cells.ts';

interface Moment {
  date?: LocalDate;
  time?: string;
  /** Where the cell states its zone. */
  instant?: number;
}

/** `22:00` to `02:00` runs past midnight, but `18:00` to `16:00` is more likely a slip. */
const LONGEST_NIGHT_MS = 12 * HOUR_MS;

const WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
const DATE_AND_TIME = /^(.*\d)(?:T|,?\s+)(\d{1,2}(?:[:.]\d\d(?::00)?)?(?:\s*Uhr)?)$/i;

/** Excel's day number, from a cell that has lost its format. */
const dateOfSerial = (text: string): LocalDate | undefined =>
  /^[3-6]\d{4}$/.test(text) ? addDays('1899-12-30', Number(text)) : undefined;

/** A workbook holds a typed `19.30` as the number 19,3. */
const timeOf = (text: string): string | undefined =>
  parseTimeOfDay(
    text
      .replace(/^([1-9]\d?),(\d)$/, (_, hours: string, tenths: string) => `${hours}:${tenths}0`)
      .replace(/^([1-9]\d?),(\d\d)$/, '$1:$2'),
  );

function readMoment(text: string): Moment | undefined {
  if (WITH_ZONE.test(text)) {
    const instant = Date.parse(text);
    return Number.isNaN(instant) ? undefined : { instant, date: localDateOf(instant), time: localTimeOf(instant) };
  }
  const date = parseDate(text) ?? dateOfSerial(text);
  if (date) return { date };
  const time = timeOf(text);
  if (time) return { time };
  const [, first = '', second = ''] = DATE_AND_TIME.exec(text) ?? [];
  const both = { date: parseDate(first), time: timeOf(second) };
  return both.date && both.time ? both : undefined;
}

function explain(text: string, expected: string): BadCell {
  const isSlashed = /^\d{1,2}\/\d{1,2}\/\d{2,4}/.test(text);
  return new BadCell(
    isSlashed
      ? `„${text}“ ist nicht eindeutig. Bitte schreiben Sie Tag.Monat.Jahr, etwa 01.03.2027.`
      : `„${text}“ ist ${expected}.`,
  );
}

function parseMoment(text: string, expected = 'keine gültige Uhrzeit wie 18:30'): Moment {
  const moment = readMoment(text);
  if (!moment || (moment.date && !/^(19[7-9]|2[01])/.test(moment.date))) throw explain(text, expected);
  return moment;
}

function parseDay(text: string): Moment {
  const expected = 'kein gültiges Datum wie 01.03.2027';
  const { date } = parseMoment(text, expected);
  if (!date) throw explain(text, expected);
  return { date };
}

function instantOf(
  reader: RowReader<BookingField>,
  field: BookingField,
  date: LocalDate,
  { time = '00:00', instant }: Moment,
): number | undefined {
  const found = instant ?? instantAt(date, time);
  if (time === '24:00' || localTimeOf(found) === time) return found;
  return reader.fail(field, `${time} Uhr gibt es am ${formatDate(date)} wegen der Zeitumstellung nicht.`);
}

/** Null where the row has no times at all; `undefined` after a fault. */
export function readPeriod(reader: RowReader<BookingField>): Interval | null | undefined {
  const { cells, errors } = reader;
  if (!cells.date && !cells.from && !cells.until) return null;

  const faultsBefore = errors.length;
  const from = { ...reader.optional('date', parseDay), ...reader.required('from', parseMoment) };
  const until = { ...reader.optional('endDate', parseDay), ...reader.required('until', parseMoment) };
  if (errors.length > faultsBefore) return undefined;
  if (!from.date) return reader.fail('date', 'Die Angabe fehlt.');

  // From one day to another with no times means both days whole; a workbook shows midnight as a bare date too.
  const end = { time: from.time === undefined ? '24:00' : '00:00', ...until };
  const timeBegin = instantOf(reader, 'from', from.date, from);
  const timeEnd = instantOf(reader, 'until', until.date ?? from.date, end);
  if (timeBegin === undefined || timeEnd === undefined) return undefined;
  if (timeEnd > timeBegin) return { timeBegin, timeEnd };

  const nextDay = instantAt(addDays(from.date, 1), end.time);
  const isPastMidnight =
    !until.date && (nextDay - timeBegin <= LONGEST_NIGHT_MS || (end.time === '00:00' && from.time !== '24:00'));
  return isPastMidnight && nextDay > timeBegin ? { timeBegin, timeEnd: nextDay } : reader.fail('until', END_TOO_EARLY);
}
