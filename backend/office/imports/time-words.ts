/** Dates, times, weekdays and rhythms as people write them into a plan, alone or several in one cell. */

import { uniq } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { formatDateTime } from '#common/domain/format.ts';
import { parseDate, parseTimeOfDay } from '#common/domain/input.ts';
import { addDays, DAY_MINUTES, localDateOf, localTimeOf, MINUTE_MS, type LocalDate } from '#common/domain/time.ts';
import { mondayFirst } from '#common/domain/weekdays.ts';
import { fold } from '#common/domain/words.ts';

/** A date, which may lack its year. */
export interface WrittenDay {
  day: number;
  month: number;
  year?: number;
  /** The weekday that stands right before it. */
  weekday?: number;
}

export interface Rhythm {
  /** In weeks; 0 for a single date. */
  repeatEvery: number;
  /** Only calendar weeks whose number leaves this remainder by two. */
  parity?: number;
}

export interface TimeWords {
  days: WrittenDay[];
  /** As written, since `18,5` takes a question to read. */
  times: string[];
  /** Those that stand before no date. 0 is Sunday. */
  weekdays: number[];
  rhythm?: Rhythm;
  isWholeDay?: boolean;
  /** It says `ab` or `bis` before its only date. */
  openEnd?: 'first' | 'last';
  /** Where the cell states its zone. */
  instant?: number;
}

const MONTHS = ['jan', 'feb', 'mae', 'apr', 'mai', 'jun', 'jul', 'aug', 'sep', 'okt', 'nov', 'dez'];
const MONTH =
  'jan(?:uar)?|feb(?:ruar)?|maer(?:z)?|mrz|apr(?:il)?|mai|juni?|juli?|aug(?:ust)?|sep(?:t|tember)?|okt(?:ober)?|nov(?:ember)?|dez(?:ember)?';
const WEEKDAYS = ['so', 'mo', 'di', 'mi', 'do', 'fr', 'sa'];
const WEEKDAY = String.raw`(?:(?:mon|diens|donners|frei|sams|sonn)tags?|mittwochs?|sonnabends?|mon?|die?|mit?|don?|fre?|sam?|son?)\b\.?`;
const TO = String.raw`(?:[-‐‑‒–—−]|bis(?: zum)?\b)`;

const readWeekday = (word: string): number => (word.startsWith('sonnab') ? 6 : WEEKDAYS.indexOf(word.slice(0, 2)));

const RHYTHMS: [RegExp, (match: RegExpExecArray) => Rhythm][] = [
  [
    /\b(?:in )?(un)?ger(?:ade[nr]?|\.) ?(?:kw|(?:kalender)?wochen?)\b/i,
    ([, odd]) => ({ repeatEvery: 2, parity: odd ? 1 : 0 }),
  ],
  [
    /\b(?:(?:14|vierzehn)[- ]?t(?:ä|ae)g(?:ig|lich|l?\.)|(?:zwei|2)[- ]?w(?:ö|oe)chentlich|alle (?:14 tage|zwei wochen)|jede (?:zweite|2\.) woche)/i,
    () => ({ repeatEvery: 2 }),
  ],
  [/\balle ([1-9]) wochen/i, ([, weeks]) => ({ repeatEvery: Number(weeks) })],
  [/\b(?:w(?:ö|oe)chentl(?:ich|\.)|jede woche)/i, () => ({ repeatEvery: 1 })],
  [/\b(?:einmalig|einzeltermin)/i, () => ({ repeatEvery: 0 })],
];

/** Finds a rhythm anywhere in a text, and answers the text without it. */
export function findRhythm(text: string): { rhythm?: Rhythm; rest: string } {
  let rhythm: Rhythm | undefined;
  let rest = text;
  for (const [pattern, read] of RHYTHMS) {
    const match = pattern.exec(rest);
    if (!match) continue;
    rhythm ??= read(match);
    rest = rest.replace(match[0], ' ');
  }
  return { rhythm, rest };
}

const WITH_ZONE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

function splitDate(date: LocalDate): WrittenDay {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  return { day, month, year };
}

/** Undefined for a day that the calendar lacks, or that is before 1970 or after 2199. */
export const joinDate = ({ day, month }: WrittenDay, year: number): LocalDate | undefined =>
  year >= 1970 && year < 2200 ? parseDate(`${day}.${month}.${year}`) : undefined;

/** Each kind of word, tried in this order at the place reached. */
const TOKEN = new RegExp(
  [
    String.raw`(?<isoYear>\d{4})[-/](?<isoMonth>\d\d?)[-/](?<isoDay>\d\d?)(?:t|\b)`,
    String.raw`(?<day>\d\d?)(?:\. ?(?<month>\d\d?)\.|(?:\. ?|[ -])(?<monthName>${MONTH})\b[.-]?)(?: ?(?<year>\d{4})\b|(?<shortYear>\d\d)(?![\d:.])| (?<lastYear>\d\d)$)?`,
    String.raw`(?<lonelyDay>\d\d?)\.(?= ?${TO} ?\d\d?\. ?(?:\d\d?\.|${MONTH}))`,
    String.raw`(?<serial>^[3-6]\d{4}$)`,
    String.raw`(?<time>\d{1,4}(?::\d\d(?::00(?:\.0+)?)?|[.,]\d\d?)?)(?!\d)(?: ?(?:uhr|h)\b)?`,
    String.raw`(?<weekday>${WEEKDAY})(?: ?${TO} ?(?<lastWeekday>${WEEKDAY}))?`,
    String.raw`(?<everyDay>taeglich)`,
    String.raw`(?<wholeDay>ganztaegig|ganztags|ganzer tag)`,
    String.raw`(?<to>${TO})`,
    String.raw`(?<since>(?:ab|seit)\b)`,
    String.raw`(?<and>[+&/;]|und\b|u\.)`,
    String.raw`[\s,()]+|(?:von|vom|am|um|den|jeden|immer|jeweils)\b`,
  ].join('|'),
  'gy',
);

type Token = Record<string, string | undefined>;

function readDay(token: Token): WrittenDay | undefined {
  const { isoYear, isoMonth, isoDay, day, month, monthName = '', year, lonelyDay, serial } = token;
  // Excel's day number, from a cell that has lost its format.
  if (serial) return splitDate(addDays('1899-12-30', Number(serial)));
  if (isoYear) return { day: Number(isoDay), month: Number(isoMonth), year: Number(isoYear) };
  if (lonelyDay) return { day: Number(lonelyDay), month: 0 };
  if (!day) return undefined;
  const fullYear = (year ?? token.shortYear ?? token.lastYear)?.padStart(4, '20');
  return {
    day: Number(day),
    month: Number(month ?? MONTHS.indexOf(monthName.replace('mrz', 'mae').slice(0, 3)) + 1),
    year: fullYear ? Number(fullYear) : undefined,
  };
}

function listWeekdays({ weekday, lastWeekday, everyDay }: Token): number[] {
  if (everyDay) return [...mondayFirst];
  if (!weekday) return [];
  const first = readWeekday(weekday);
  const count = (readWeekday(lastWeekday ?? weekday) - first + 7) % 7;
  return Array.from({ length: count + 1 }, (_, step) => (first + step) % 7);
}

const NEXT_DAY = new RegExp(String.raw`^(\d\d?)\. ?(?:[/+&]|u\.|und) ?(\d\d?)(?=\. ?(?:\d\d?\.|${MONTH}))`);

/** `18h30`, `18°°`, the weekend `6./7.03.`, and Excel's share of a day from a cell that has lost its format. */
function respell(text: string): string {
  const share = /^0,\d+$/.test(text) ? Number(text.replace(',', '.')) * DAY_MINUTES : NaN;
  if (share >= 6 * 60 && Math.abs(share - Math.round(share)) < 0.01 && Math.round(share) % 15 === 0)
    return new Date(Math.round(share) * MINUTE_MS).toISOString().slice(11, 16);
  return text
    .replace(/(?<=\d)h(?=\d\d\b)/g, ':')
    .replaceAll('°°', ':00')
    .replace(NEXT_DAY, (both, first: string, last: string) =>
      Number(last) === Number(first) + 1 ? `${first}.-${last}` : both,
    );
}

function parseTimeWords(text: string): TimeWords | undefined {
  if (WITH_ZONE.test(text)) {
    const instant = Date.parse(text);
    if (Number.isNaN(instant)) return undefined;
    return { days: [splitDate(localDateOf(instant))], times: [localTimeOf(instant)], weekdays: [], instant };
  }

  const { rhythm, rest } = findRhythm(text);
  const folded = respell(fold(rest).replace(/\s+/g, ' ').trim());
  const words: TimeWords = { days: [], times: [], weekdays: [], rhythm };
  let [length, previous, isRange, isJoined] = [0, {} as Token, false, false];
  for (const { 0: match, groups: token = {} } of folded.matchAll(TOKEN)) {
    length += match.length;
    const day = readDay(token);
    if (day) {
      // `Mo, 01.03.2027` names the date's weekday, but `montags 01.03.–28.06.` that of a series.
      if (previous.weekday && !previous.lastWeekday) day.weekday = words.weekdays.pop();
      if (words.days.length === 0 && (previous.since ?? previous.to)) words.openEnd = previous.to ? 'last' : 'first';
      if (words.days.length > 0 && !isRange) return undefined;
      words.days.push(day);
      isRange = false;
    }
    if (token.time && words.times.length > 0 && !isJoined) return undefined;
    if (token.time) words.times.push(token.time.replace(/(?<=:\d\d):00.*/, ''));
    if (token.time ?? token.and) isJoined = false;
    if (token.to) isRange = isJoined = true;
    if (token.wholeDay) words.isWholeDay = true;
    words.weekdays.push(...listWeekdays(token));
    if (Object.values(token).some(Boolean)) previous = token;
  }
  const [first, last, third] = words.days;
  if (length < folded.length || third || words.times.length > 2) return undefined;
  if (first && last) {
    first.month ||= last.month;
    delete words.openEnd;
  }
  const isSeries = last ? last.weekday === undefined : words.weekdays.length > 0;
  if (first?.weekday !== undefined && isSeries) {
    words.weekdays.push(first.weekday);
    delete first.weekday;
  }
  return { ...words, weekdays: uniq(words.weekdays) };
}

/** A plan has the same few dates and times in thousands of rows. */
const recentWords = new LRUCache<string, { words?: TimeWords }>({
  max: 2000,
  memoMethod: (text) => ({ words: parseTimeWords(text) }),
});

/**
 * Reads `Mo, Mi`, `18:00 - 19:30`, `8. März 2027` or `Montag 18–20 Uhr, 01.03.–28.06.`; undefined unless every word is
 * understood.
 */
export const readTimeWords = (text: string): Readonly<TimeWords> | undefined =>
  text.length > 200 ? undefined : recentWords.memo(text).words;

const DATE = String.raw`\d{4}-\d\d-\d\d|\d\d?\. ?(?:\d\d?\.|(?:${MONTH})\b\.?) ?(?:\d{4}|\d\d\b)?`;
const DATE_RANGE = new RegExp(String.raw`(?:${DATE}) ?${TO} ?(?:${DATE})`, 'g');

/** The periods in a title such as `Belegungsplan Halle, gültig 01.03.–28.06.2027`. */
export const findDateRanges = (text: string): WrittenDay[][] =>
  (fold(text).match(DATE_RANGE) ?? [])
    .map((range) => readTimeWords(range)?.days ?? [])
    .filter((days) => days.length > 0);

/** The text without its dates and years, in any letter case. */
export const dropDates = (text: string): string =>
  text.replace(new RegExp(`${DATE.replace('maer', 'mär')}|\\b20\\d\\d(?: ?[/–-] ?\\d{2,4})?\\b`, 'gi'), ' ');

/** Workbooks and calendars hand their dates over in ISO form, which no clerk has typed. */
export const withGermanDates = (text: string): string =>
  text.replace(/\b(\d{4})-(\d\d)-(\d\d)(T[\d:.]+Z)?/g, (iso, year: string, month: string, day: string, time?: string) =>
    time && Date.parse(iso) ? formatDateTime(Date.parse(iso)) : `${day}.${month}.${year}${time ?? ''}`,
  );

/** A text that can only be meant as a time of day, or as two. */
export const looksLikeTime = (text: string): boolean =>
  /\d:\d\d|\d ?uhr/i.test(text) &&
  readTimeWords(text)?.days.length === 0 &&
  parseTimeOfDay(readTimeWords(text)?.times[0] ?? '') !== undefined;
