/** The dates of a series. They keep their wall-clock time across clock changes. */

import type { Recurrence } from '../api/booking/recurrence.ts';
import { closedOn, type HolidayRules } from './holidays.ts';
import type { Interval } from './intervals.ts';
import { monthOf } from './time-modes.ts';
import {
  addDays,
  addMonths,
  datesFrom,
  DAY_MS,
  daysBetween,
  instantOfWallClock,
  lastOfMonth,
  localDateOf,
  mondayOf,
  wallClockOf,
  weekdayOf,
  type LocalDate,
} from './time.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from './weekdays.ts';

export type RecurrenceRule = Omit<Recurrence, 'isAvailableOnly' | 'skipsPublicHolidays' | 'skipsHolidayPeriods'>;

const LAST = 5;

const dayOfMonth = (date: LocalDate): number => Number(date.slice(8));

/** The latest `repeatUntil` of a series that begins on a day. */
export const latestEndOf = (first: LocalDate): LocalDate => addMonths(first, 12);

/** Which of its month's Mondays, Tuesdays and so on the series takes. A fifth means the last. */
const ordinalOf = (rule: Pick<RecurrenceRule, 'monthWeekdayLast'>, first: LocalDate): number =>
  rule.monthWeekdayLast ? LAST : Math.ceil(dayOfMonth(first) / 7);

const isLastOfItsWeekday = (date: LocalDate): boolean => dayOfMonth(addDays(date, 7)) < dayOfMonth(date);

const monthNumberOf = (date: LocalDate): number => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));

const isDueMonth = (rule: RecurrenceRule, first: LocalDate, date: LocalDate): boolean =>
  (monthNumberOf(date) - monthNumberOf(first)) % rule.repeatEvery === 0;

/** With none chosen, a weekly series takes the weekday of its first date. */
export const weekdaysOf = ({ repeatOnWeekdays }: RecurrenceRule, first: LocalDate): readonly number[] =>
  repeatOnWeekdays.length > 0 ? repeatOnWeekdays : [weekdayOf(first)];

function fallsOn(rule: RecurrenceRule, first: LocalDate, date: LocalDate): boolean {
  if (rule.repeatUnit === 'day') return daysBetween(first, date) % rule.repeatEvery === 0;
  if (rule.repeatUnit === 'week') {
    if (!weekdaysOf(rule, first).includes(weekdayOf(date))) return false;
    return (daysBetween(mondayOf(first), mondayOf(date)) / 7) % rule.repeatEvery === 0;
  }
  if (!isDueMonth(rule, first, date)) return false;
  if (rule.monthRepeatBy === 'date') return dayOfMonth(date) === dayOfMonth(first);
  if (weekdayOf(date) !== weekdayOf(first)) return false;
  const ordinal = ordinalOf(rule, first);
  return ordinal === LAST ? isLastOfItsWeekday(date) : Math.ceil(dayOfMonth(date) / 7) === ordinal;
}

/** The days from `first` to `repeatUntil` on which the rule falls. `first` is among them only if it fits the rule. */
export const daysOf = (rule: RecurrenceRule, first: LocalDate): LocalDate[] =>
  datesFrom(first, rule.repeatUntil).filter((date) => fallsOn(rule, first, date));

/** The last day of each month that a series by date has to skip, as February for the 30th. */
export function shortMonthsOf(rule: RecurrenceRule, first: LocalDate): LocalDate[] {
  if (rule.repeatUnit !== 'month' || rule.monthRepeatBy !== 'date') return [];
  return datesFrom(first, rule.repeatUntil)
    .filter((date) => dayOfMonth(date) === 28 && isDueMonth(rule, first, date))
    .map(lastOfMonth)
    .filter((last) => dayOfMonth(last) < dayOfMonth(first) && last <= rule.repeatUntil);
}

/** The same wall-clock times on another day. A whole month stays a whole month. */
export function periodOn(model: Interval, date: LocalDate): Interval {
  const modelDay = localDateOf(model.timeBegin);
  if (date === modelDay) return { timeBegin: model.timeBegin, timeEnd: model.timeEnd };
  const month = monthOf(modelDay);
  if (month.timeBegin === model.timeBegin && month.timeEnd === model.timeEnd && dayOfMonth(date) === 1)
    return monthOf(date);

  const shift = daysBetween(modelDay, date) * DAY_MS;
  const timeBegin = instantOfWallClock(wallClockOf(model.timeBegin) + shift);
  const timeEnd = instantOfWallClock(wallClockOf(model.timeEnd) + shift);
  // A begin in the hour that the clocks skip moves forward, and can overtake the end.
  return { timeBegin, timeEnd: timeEnd > timeBegin ? timeEnd : timeBegin + model.timeEnd - model.timeBegin };
}

export const periodsOf = (rule: RecurrenceRule, first: Interval): Interval[] =>
  daysOf(rule, localDateOf(first.timeBegin)).map((date) => periodOn(first, date));

/** `am 15.`, `am 2. Dienstag` or `am letzten Dienstag` */
export function describeDayInMonth(
  rule: Pick<RecurrenceRule, 'monthRepeatBy' | 'monthWeekdayLast'>,
  first: LocalDate,
): string {
  if (rule.monthRepeatBy === 'date') return `am ${dayOfMonth(first)}.`;
  const ordinal = ordinalOf(rule, first);
  return `am ${ordinal === LAST ? 'letzten' : `${ordinal}.`} ${weekdayNames[weekdayOf(first)]}`;
}

export const unitNames = { day: ['Tag', 'Tage'], week: ['Woche', 'Wochen'], month: ['Monat', 'Monate'] } as const;

type Rhythm = Pick<RecurrenceRule, 'repeatUnit' | 'repeatEvery'>;

export const spokenRhythm = ({ repeatUnit, repeatEvery }: Rhythm): string =>
  repeatEvery === 1
    ? { day: 'Täglich', week: 'Jede Woche', month: 'Jeden Monat' }[repeatUnit]
    : `Alle ${repeatEvery} ${unitNames[repeatUnit][1]}`;

/** `Jeden Dienstag`, `Jeden Montag und Donnerstag` or `Alle 2 Wochen am Di, Do` */
export function describeRecurrence(rule: RecurrenceRule, first: LocalDate): string {
  const rhythm = spokenRhythm(rule);
  if (rule.repeatUnit === 'month') return `${rhythm} ${describeDayInMonth(rule, first)}`;
  if (rule.repeatUnit === 'day') return rhythm;
  const weekdays = mondayFirst.filter((weekday) => weekdaysOf(rule, first).includes(weekday));
  if (rule.repeatEvery > 1) return `${rhythm} am ${weekdays.map(weekdayAbbreviation).join(', ')}`;
  return `Jeden ${new Intl.ListFormat('de').format(weekdays.map((weekday) => weekdayNames[weekday]))}`;
}

export interface DayInMonth extends Pick<RecurrenceRule, 'monthRepeatBy' | 'monthWeekdayLast'> {
  label: string;
}

/** The ways in which a monthly series can go on from its first date. */
export function dayInMonthChoices(first: LocalDate): DayInMonth[] {
  const choices = [
    { monthRepeatBy: 'date', monthWeekdayLast: false, isOffered: true },
    { monthRepeatBy: 'weekday', monthWeekdayLast: false, isOffered: dayOfMonth(first) <= 28 },
    { monthRepeatBy: 'weekday', monthWeekdayLast: true, isOffered: isLastOfItsWeekday(first) },
  ] as const;
  return choices
    .filter(({ isOffered }) => isOffered)
    .map(({ isOffered: _isOffered, ...choice }) => ({ ...choice, label: describeDayInMonth(choice, first) }));
}

/** What a form starts with: every week on the first date's weekday, for three months, but not when closed. */
export const usualRecurrence = (first: LocalDate, offers: readonly HolidayRules[] = []): Recurrence => ({
  repeatUnit: 'week',
  repeatEvery: 1,
  repeatOnWeekdays: [weekdayOf(first)],
  monthRepeatBy: 'date',
  monthWeekdayLast: false,
  repeatUntil: addMonths(first, 3),
  skipsPublicHolidays: closedOn(offers).public,
  skipsHolidayPeriods: closedOn(offers).period,
  isAvailableOnly: false,
});

export const CONFIRM_CONFLICTS = 'Sie müssen diese Option bestätigen, wenn Konflikte vorhanden sind';

/** The last weekday cannot be turned off. */
export function toggledWeekday(weekdays: readonly number[], weekday: number): number[] {
  const others = weekdays.filter((other) => other !== weekday);
  return others.length === weekdays.length || others.length === 0 ? [...others, weekday] : others;
}

/** A form's rule once its first date has moved: what only repeated that date moves with it. */
export function followingFirstDate(rule: Recurrence, previous: LocalDate, first: LocalDate): Recurrence {
  const [was, usual] = [usualRecurrence(previous), usualRecurrence(first)];
  return {
    ...rule,
    repeatOnWeekdays:
      rule.repeatOnWeekdays.join() === was.repeatOnWeekdays.join() ? usual.repeatOnWeekdays : rule.repeatOnWeekdays,
    monthWeekdayLast: rule.monthWeekdayLast && isLastOfItsWeekday(first),
    repeatUntil: rule.repeatUntil === was.repeatUntil ? usual.repeatUntil : rule.repeatUntil,
  };
}
