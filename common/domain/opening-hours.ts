import type { BookableFields, WeeklyHours } from '../api/offers/bookables.ts';
import type { Holiday } from '../api/offers/holidays.ts';
import { closedOn, holidaysBetween, observedOf } from './holidays.ts';
import { gaps, type Interval } from './intervals.ts';
import { addDays, datesFrom, instantAt, localDateOf, weekdayOf, wholeDays, type LocalDate } from './time.ts';

export const openingFields = [
  'isClosedOnPublicHolidays',
  'isClosedInHolidayPeriods',
  'isOpeningHoursRelated',
  'openingHours',
  'isSpecialOpeningHoursRelated',
  'specialOpeningHours',
] as const;

export type OpeningRules = Pick<BookableFields, (typeof openingFields)[number]>;

export type Hours = Pick<WeeklyHours, 'startTime' | 'endTime'>;

/** An end that is not after the start lies on the next day. */
export const windowOn = (date: LocalDate, { startTime, endTime }: Hours): Interval => ({
  timeBegin: instantAt(date, startTime),
  timeEnd: instantAt(endTime > startTime ? date : addDays(date, 1), endTime),
});

/** The windows that begin on a day. */
export const weeklyWindowsOn = (date: LocalDate, hours: readonly WeeklyHours[]): Interval[] =>
  hours.filter(({ weekdays }) => weekdays.includes(weekdayOf(date))).map((entry) => windowOn(date, entry));

/** The days whose windows can reach into a range: its own, and the one before for windows past midnight. */
export const daysReaching = ({ timeBegin, timeEnd }: Interval): LocalDate[] =>
  datesFrom(addDays(localDateOf(timeBegin), -1), localDateOf(timeEnd - 1));

function openWindowsOn(date: LocalDate, rules: OpeningRules, closing: readonly Holiday[]): Interval[] {
  const special = rules.isSpecialOpeningHoursRelated
    ? rules.specialOpeningHours.filter((entry) => entry.date === date)
    : [];
  if (special.length > 0) {
    return special.filter(({ startTime, endTime }) => startTime !== endTime).map((entry) => windowOn(date, entry));
  }
  if (holidaysBetween(closing, date).length > 0) return [];
  return rules.isOpeningHoursRelated ? weeklyWindowsOn(date, rules.openingHours) : [wholeDays(date)];
}

/** When a bookable is closed within a range. A special date replaces that day's hours, also on a holiday. */
export function closedTimes(rules: OpeningRules, range: Interval, holidays: readonly Holiday[]): Interval[] {
  const closing = observedOf(holidays, closedOn([rules]));
  if (!rules.isOpeningHoursRelated && !rules.isSpecialOpeningHoursRelated && closing.length === 0) return [];
  return gaps(
    range,
    daysReaching(range).flatMap((date) => openWindowsOn(date, rules, closing)),
  );
}
