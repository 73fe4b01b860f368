/** When a row takes place: once, or on weekdays between two dates. Its cells are read together, whichever holds what. */

import { Temporal } from 'temporal-polyfill';
import type { ImportOptions } from '#common/api/office/imports.ts';
import { formatDate } from '#common/domain/format.ts';
import type { BookingField } from '#common/domain/import-fields.ts';
import { parseDecimal, parseTimeOfDay } from '#common/domain/input.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import {
  addDays,
  addMonths,
  datesFrom,
  daysBetween,
  HOUR_MS,
  instantAt,
  localTimeOf,
  MINUTE_MS,
  mondayOf,
  weekdayOf,
  type LocalDate,
} from '#common/domain/time.ts';
import { mondayFirst, weekdayNames } from '#common/domain/weekdays.ts';
import { fold } from '#common/domain/words.ts';
import { findPlanDay, findPlanPeriod, findPlanRhythm, findPlanYear } from './captions.ts';
import { BadCell, yesOrNo, type RowReader } from './cells.ts';
import type { WeeklyRepeat } from './sheet.ts';
import {
  findRhythm,
  joinDate,
  looksLikeTime,
  readTimeWords,
  type Rhythm,
  type TimeWords,
  type WrittenDay,
} from './time-words.ts';

type Reader = RowReader<BookingField>;

export interface Schedule {
  /** A single null where the row has no times at all, and none if the clerk has it left out. */
  periods: (Interval | null)[];
  repeat?: Omit<WeeklyRepeat, 'key'>;
}

/** What the cells of a row say together. */
interface Written {
  first?: WrittenDay;
  last?: WrittenDay;
  from?: string;
  until?: string;
  timeBegin?: number;
  timeEnd?: number;
  durationMs?: number;
  weekdays: number[];
  rhythm?: Rhythm;
  isWholeDay: boolean;
  /** The first date is where something starts, not its only day. */
  isOpenEnded: boolean;
  /** A cell holds a date with its time, so the end is one moment and not the end of each day. */
  hasMoments: boolean;
}

/** `22:00` to `02:00` runs past midnight, but `18:00` to `16:00` is more likely a slip. */
const LONGEST_NIGHT_MS = 12 * HOUR_MS;
const LONGEST_SERIES_YEARS = 5;

export const NO_PERIOD = 'Bitte geben Sie den ersten und den letzten Tag des Plans an.';

const [A_DATE, A_TIME] = ['kein gültiges Datum wie 01.03.2027', 'keine gültige Uhrzeit wie 18:30'];
const EXPECTED = {
  weekday: 'kein Wochentag wie Montag oder Mo–Fr',
  rhythm:
    'kein bekannter Rhythmus. Möglich sind: wöchentlich, 14-tägig, alle 3 Wochen, gerade KW, ungerade KW, einmalig',
  date: A_DATE,
  endDate: A_DATE,
  time: 'keine gültige Uhrzeit wie 18:00–19:30',
  from: A_TIME,
  until: A_TIME,
};
type TimeField = keyof typeof EXPECTED;

function explain(text: string, field: TimeField): BadCell {
  const isSlashed = /\d{1,2}\/\d{1,2}\/\d{2,4}/.test(text);
  return new BadCell(
    isSlashed
      ? `„${text}“ ist nicht eindeutig. Bitte schreiben Sie Tag.Monat.Jahr, etwa 01.03.2027.`
      : `„${text.slice(0, 80)}“ ist ${EXPECTED[field]}.`,
  );
}

/** A workbook holds a typed `19.30` as the number 19,3, which as hours would be an odd 19:18. Quarters can be either. */
function readTime(reader: Reader, text: string): string | undefined {
  const [, hours, fraction] = /^([1-9]\d?)(?:,|\.(?=\d$|75))(\d\d?)$/.exec(text) ?? [];
  if (!hours || !fraction) return parseTimeOfDay(text);
  const hundredths = fraction.padEnd(2, '0');
  const meaning = ['25', '50', '75'].includes(hundredths)
    ? reader.ask('decimalTimes', text)
    : reader.table.findings.findAnswer('decimalTimes');
  const minutes = meaning === 'hours' ? String(Math.round(Number(hundredths) * 0.6)).padStart(2, '0') : hundredths;
  return parseTimeOfDay(`${hours}:${minutes}`);
}

const LEAP_YEAR = 2028;

function readCell(reader: Reader, field: TimeField, text: string): TimeWords {
  const words = readTimeWords(text);
  if (!words || words.days.some((day) => !joinDate(day, day.year ?? LEAP_YEAR))) throw explain(text, field);
  const isDateMissing = EXPECTED[field] === A_DATE && words.days.length + words.weekdays.length === 0;
  if (isDateMissing || ((field === 'weekday' || field === 'rhythm') && /^[\d.,:]+$/.test(text)))
    throw explain(text, field);
  const times = words.times.flatMap((time) => readTime(reader, time) ?? []);
  if (times.length < words.times.length) throw explain(text, field);
  return { ...words, times };
}

function readDuration(text: string, header: string): number {
  const [, hours, minutes] = /^(\d\d?):([0-5]\d)/.exec(text) ?? [];
  if (hours) return Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS;
  const [, number = '', unit = ''] = /^([\d.,]+) ?(.*)$/.exec(text) ?? [];
  const said = fold(unit || header);
  const unitMs = /\bmin/.test(said) ? MINUTE_MS : /\b(std|stunden?|h)\b/.test(said) ? HOUR_MS : 0;
  const duration = Math.round(((parseDecimal(number) ?? 0) * unitMs) / MINUTE_MS) * MINUTE_MS;
  if (duration <= 0 || duration > 1000 * HOUR_MS)
    throw new BadCell(`„${text}“ ist keine Dauer wie 90 Min. oder 1,5 Std.`);
  return duration;
}

/** A list may be divided by weekdays or dates, or have a sheet for each weekday, with only the times in its rows. */
function readHeading({ row: { section }, cells }: Reader, written: Written): void {
  const sheetDay = readTimeWords(section.sheetName)?.weekdays.length ? section.sheetName : '';
  const ofSheet = 'date' in cells || 'weekday' in cells ? [] : [findPlanDay(section) ?? sheetDay];
  const words = [...section.headings, ...ofSheet]
    .map(readTimeWords)
    .find((found) => found && found.days.length + found.weekdays.length > 0);
  if (words)
    Object.assign(written, { weekdays: words.weekdays, first: words.days[0], last: words.days[1] ?? written.last });
}

/** A weekly row may have its rhythm beside the name, and its rhythm or its period as the whole of its comment. */
function readRemarks({ cells: { name = '', company = '', comment = '' }, row }: Reader, written: Written): void {
  const words = readTimeWords(comment);
  const remark = words?.times.length === 0 && words.weekdays.length === 0 ? words : undefined;
  const rhythm = remark?.rhythm ?? findRhythm(`${name} ${company}`).rhythm ?? findPlanRhythm(row.section);
  const isOneDay = written.first && !written.last && !written.isOpenEnded;
  if (!isOneDay && rhythm?.repeatEvery) written.rhythm ??= rhythm;
  if (!remark || written.first || written.last || !(remark.openEnd ?? remark.days[1])) return;
  [written.first, written.last] = remark.openEnd === 'last' ? [undefined, remark.days[0]] : remark.days;
  written.isOpenEnded = true;
}

function readWritten(reader: Reader): Written {
  const written: Written = {
    weekdays: [],
    isWholeDay: reader.optional('wholeDay', yesOrNo) ?? false,
    isOpenEnded: /\b(ab|seit)\b|g(ü|ue)ltig|saison|erster/i.test(reader.getHeader('date')),
    hasMoments: false,
  };
  for (const field of Object.keys(EXPECTED) as TimeField[]) {
    const words = reader.optional(field, (text) => readCell(reader, field, text));
    if (!words) continue;
    const { days, times, instant } = words;
    const isEnd = field === 'endDate' || field === 'until';
    const [first, last] = (isEnd || words.openEnd === 'last') && days.length === 1 ? [undefined, ...days] : days;
    const [from, until] = isEnd && times.length === 1 ? [undefined, ...times] : times;
    written.first = first ?? written.first;
    written.last = last ?? written.last;
    written.from = from ?? written.from;
    written.until = until ?? written.until;
    if (instant !== undefined) written[isEnd ? 'timeEnd' : 'timeBegin'] = instant;
    if (words.weekdays.length > 0) written.weekdays = words.weekdays;
    written.rhythm ??= words.rhythm;
    written.isWholeDay ||= words.isWholeDay ?? false;
    written.isOpenEnded ||= words.openEnd === 'first';
    written.hasMoments ||= days.length > 0 && days.length === times.length && times.some((time) => time !== '00:00');
  }
  if (!written.first && written.weekdays.length === 0) readHeading(reader, written);
  if (written.weekdays.length > 0) readRemarks(reader, written);
  if (!written.until)
    written.durationMs = reader.optional('duration', (text) =>
      readDuration(text.slice(0, 80), reader.getHeader('duration')),
    );
  // Outlook ends a whole day at midnight of the next, which is right as it stands.
  return written.isWholeDay && written.until !== '00:00' ? { ...written, from: undefined, until: undefined } : written;
}

/** A date without a year takes it from the other end of its period, from the form or from the file's title. */
function settleYears(
  reader: Reader,
  first: WrittenDay | undefined,
  last: WrittenDay | undefined,
  { firstDay, lastDay }: ImportOptions,
): (LocalDate | undefined)[] {
  const wraps = Number(Boolean(first && last && last.month * 100 + last.day < first.month * 100 + first.day));
  function findYear({ month, day }: WrittenDay): number {
    const year = findPlanYear(reader.row.section);
    if (year) return year;
    reader.table.findings.needsPeriod = true;
    if (!firstDay) throw new BadCell(`Dem Datum fehlt das Jahr. ${NO_PERIOD}`);
    const start = Number(firstDay.slice(0, 4));
    const isInYear = (candidate: number): LocalDate => joinDate({ month, day }, candidate) ?? '';
    return isInYear(start) < firstDay && isInYear(start + 1) <= (lastDay ?? '') ? start + 1 : start;
  }
  const firstYear = first && (first.year ?? (last?.year ? last.year - wraps : findYear(first)));
  const lastYear = last && (last.year ?? (firstYear ? firstYear + wraps : findYear(last)));
  return [first && { ...first, year: firstYear }, last && { ...last, year: lastYear }].map((day) => {
    const date = day && joinDate(day, day.year ?? 0);
    if (day && !date) throw new BadCell(`Den ${day.day}.${day.month}.${day.year} gibt es nicht.`);
    return date;
  });
}

/** Null if the clerk has such rows left out. */
function checkWeekday(reader: Reader, date: LocalDate, weekday: number | undefined): LocalDate | null {
  if (weekday === undefined || weekday === weekdayOf(date)) return date;
  const contradiction = `Der ${formatDate(date)} ist kein ${weekdayNames[weekday]}`;
  const answer = reader.ask('wrongWeekdays', contradiction);
  if (answer !== 'skip') return answer === 'date' ? date : addDays(mondayOf(date), (weekday + 6) % 7);
  reader.table.findings.leaveOutRow(reader.row, `${contradiction}.`);
  return null;
}

function findInstant(date: LocalDate, time: string): number {
  const instant = instantAt(date, time);
  if (time === '24:00' || localTimeOf(instant) === time) return instant;
  throw new BadCell(`${time} Uhr gibt es am ${formatDate(date)} wegen der Zeitumstellung nicht.`);
}

function buildPeriod(reader: Reader, written: Written, first: LocalDate, last?: LocalDate): Interval | undefined {
  // From one day to another with no times means both days whole; a workbook shows midnight as a bare date too.
  const { from = '00:00', until = written.from === undefined ? '24:00' : '00:00', durationMs } = written;
  const timeBegin = written.timeBegin ?? reader.attempt('from', () => findInstant(first, from));
  if (timeBegin === undefined) return undefined;
  if (durationMs) return { timeBegin, timeEnd: timeBegin + durationMs };
  const timeEnd = written.timeEnd ?? reader.attempt('until', () => findInstant(last ?? first, until));
  if (timeEnd === undefined) return undefined;
  if (timeEnd > timeBegin) return { timeBegin, timeEnd };

  const nextDay = instantAt(addDays(first, 1), until);
  const isPastMidnight = !last && (nextDay - timeBegin <= LONGEST_NIGHT_MS || (until === '00:00' && from !== '24:00'));
  return isPastMidnight && nextDay > timeBegin ? { timeBegin, timeEnd: nextDay } : reader.fail('until', END_TOO_EARLY);
}

/** A missing time is never taken for a whole day where the row has one that was not understood. */
function checkTimes(reader: Reader, { from, until, last, durationMs, isWholeDay, hasMoments }: Written): void {
  const { cells, row } = reader;
  if (from && !until && !durationMs && !(last && (hasMoments || cells.until)))
    reader.fail('until', 'Die Angabe fehlt.');
  if (!from && (durationMs ?? until) && !(last && cells.from)) reader.fail('from', 'Die Angabe fehlt.');
  if (from ?? until ?? isWholeDay) return;
  const stray = row.unused?.find(({ text }) => looksLikeTime(text));
  if (stray)
    reader.fail('from', `Die Angabe fehlt. Steht sie in der Spalte „${stray.header}“? Dann ordnen Sie diese bitte zu.`);
  else if ([cells.from, cells.time].includes(''))
    reader.warnings.push('Die Zeile nennt keine Uhrzeit und belegt den ganzen Tag.');
}

function findSeason(
  reader: Reader,
  options: ImportOptions,
  first?: LocalDate,
  last?: LocalDate,
): [LocalDate, LocalDate] {
  if (first && last) return [first, last];
  const [begin, end] = findPlanPeriod(reader.row.section);
  const titled = settleYears(reader, begin, end, options);
  if (!end) reader.table.findings.needsPeriod = true;
  const [firstDay, lastDay] = [first ?? titled[0] ?? options.firstDay, last ?? titled[1] ?? options.lastDay];
  if (!firstDay || !lastDay) throw new BadCell(`Der Zeitraum fehlt. ${NO_PERIOD}`);
  return [firstDay, lastDay];
}

const MONTHLY =
  /(\b[1-5]\.|\b(erste|zweite|dritte|vierte|letzte)[nr]?) ?(mo|di|mi|do|fr|sa|so)\S* (im|des|jeden) monat/i;

const RESTRICTION =
  /\b(nur|außer|nicht am|im monat|monatlich|im wechsel|abwechselnd)\b|\((okt|nov|apr|mai|sommer|winter)[^)]*\)|\*$/i;

function readWeekly(
  reader: Reader,
  written: Written,
  weekdays: number[],
  [first, last]: [LocalDate, LocalDate],
): Schedule {
  if (last < first) throw new BadCell('Der letzte Tag liegt vor dem ersten.');
  if (last > addMonths(first, 12 * LONGEST_SERIES_YEARS))
    throw new BadCell(`Der Zeitraum bis zum ${formatDate(last)} ist länger als ${LONGEST_SERIES_YEARS} Jahre.`);
  const { repeatEvery = 1, parity } = written.rhythm ?? {};
  const fitting = datesFrom(first, last).filter((date) => weekdays.includes(weekdayOf(date)));
  const days = fitting.filter((date) =>
    parity === undefined
      ? Math.floor(daysBetween(mondayOf(fitting[0] ?? first), date) / 7) % repeatEvery === 0
      : (Temporal.PlainDate.from(date).weekOfYear ?? 0) % 2 === parity,
  );
  if (days.length === 0)
    reader.table.findings.leaveOutRow(
      reader.row,
      `Vom ${formatDate(first)} bis zum ${formatDate(last)} ergibt sich kein Termin.`,
    );

  const remarks = [
    reader.cells.comment ?? '',
    reader.cells.name ?? '',
    reader.cells.company ?? '',
    ...(reader.row.unused ?? []).map(({ text }) => text),
  ];
  const monthly = remarks.slice(0, 3).find((text) => MONTHLY.test(text));
  if (monthly)
    throw new BadCell(`„${monthly.slice(0, 80)}“ ist kein wöchentlicher Termin. Bitte nennen Sie die Tage einzeln.`);
  const remark = remarks.find(
    (text) =>
      (findRhythm(text).rhythm?.repeatEvery ?? repeatEvery) !== repeatEvery ||
      RESTRICTION.test(text) ||
      (/\d\.\d\d?\./.test(text) &&
        text === reader.cells.comment &&
        !readTimeWords(text)?.openEnd &&
        !readTimeWords(text)?.days[1]),
  );
  if (remark) reader.warnings.push(`„${remark.slice(0, 80)}“ ist bei den Terminen nicht berücksichtigt.`);

  const periods: Interval[] = [];
  for (const day of days) {
    const period = buildPeriod(reader, { ...written, timeBegin: undefined, timeEnd: undefined }, day);
    if (!period) break;
    periods.push(period);
  }
  return { periods, repeat: { repeatEvery, weekdays } };
}

/** The weekdays on which the row repeats; none for a single booking. */
function findRepeatDays(reader: Reader, written: Written, first?: LocalDate, last?: LocalDate): number[] {
  const { weekdays, rhythm, from, until } = written;
  if (rhythm?.repeatEvery === 0) return [];
  if (!first) return weekdays;
  if (rhythm) return weekdays.length > 0 ? weekdays : [weekdayOf(first)];
  const span = last ? daysBetween(first, last) : 0;
  const hasDailyTimes =
    Boolean(from && until && from !== until) && !written.hasMoments && !('wholeDay' in reader.cells);
  const fitsOneDay = hasDailyTimes && (from ?? '') < (until ?? '');
  if (weekdays.length > 0) {
    // A weekend may have its weekdays named, and still be one booking.
    const namesStay =
      weekdays.length === 1 ? span === 0 || weekdays[0] === weekdayOf(first) : weekdays.length === span + 1;
    if (written.isOpenEnded || span >= 7 || !namesStay || (fitsOneDay && weekdays.length > 1)) return weekdays;
  }
  const isDoubtful =
    span >= 7 ? hasDailyTimes : span > 0 && fitsOneDay && (weekdays.length > 0 || Boolean(reader.cells.time));
  if (!isDoubtful) return [];
  const answer = reader.ask(
    'longPeriods',
    `${formatDate(first)} bis ${formatDate(last ?? first)}, ${from}–${until} Uhr`,
  );
  return { weekly: [weekdayOf(first)], daily: [...mondayFirst], continuous: [] }[answer];
}

function buildSchedule(reader: Reader, written: Written, options: ImportOptions): Schedule | undefined {
  const [first, last] = settleYears(reader, written.first, written.last, options);
  const weekdays = findRepeatDays(reader, written, first, last);
  if (weekdays.length > 0) return readWeekly(reader, written, weekdays, findSeason(reader, options, first, last));
  if (!first) throw new BadCell('Die Angabe fehlt.');

  const { weekday = '' } = reader.cells;
  if (/\bjeden\b|(tag|woch)s\b/i.test(weekday))
    reader.warnings.push(`„${weekday.slice(0, 80)}“ klingt nach einer Serie. Die Zeile nennt aber nur ein Datum.`);
  const named = written.weekdays.length === 1 ? written.weekdays[0] : undefined;
  const begin = checkWeekday(reader, first, written.first?.weekday ?? named);
  const end = begin && last && (last === first ? begin : checkWeekday(reader, last, written.last?.weekday));
  if (!begin || end === null) return { periods: [] };
  const period = buildPeriod(reader, written, begin, end);
  return period && { periods: [period] };
}

/** Undefined after a fault, which goes to the reader. */
export function readSchedule(reader: Reader, options: ImportOptions): Schedule | undefined {
  const faultsBefore = reader.errors.length;
  const written = readWritten(reader);
  if (reader.errors.length > faultsBefore) return undefined;
  const { first, last, from, until, weekdays } = written;
  if (!(first ?? last ?? from ?? until) && weekdays.length === 0) return { periods: [null] };

  checkTimes(reader, written);
  if (reader.errors.length > faultsBefore) return undefined;
  const schedule = reader.attempt('date', () => buildSchedule(reader, written, options));
  return reader.errors.length > faultsBefore ? undefined : schedule;
}
