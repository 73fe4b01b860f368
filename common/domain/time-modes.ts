import { uniq } from 'es-toolkit';
import type { BookableFields } from '../api/offers/bookables.ts';
import { overlaps, type Interval } from './intervals.ts';
import { daysReaching, weeklyWindowsOn } from './opening-hours.ts';
import { addDays, firstOfMonth, lastOfMonth, mondayOf, wholeDays, type LocalDate } from './time.ts';

export type TimeMode = 'calendar' | 'periods' | 'week' | 'month' | 'stock';

export type TimeRules = Pick<
  BookableFields,
  'isScheduleRelated' | 'isTimePeriodRelated' | 'timePeriods' | 'isLongRange' | 'longRangeOptions'
>;

export function timeModeOf(rules: TimeRules): TimeMode {
  if (rules.isLongRange && rules.longRangeOptions) return rules.longRangeOptions.type;
  if (rules.isTimePeriodRelated) return 'periods';
  return rules.isScheduleRelated ? 'calendar' : 'stock';
}

/** A room or a thing that has a calendar. */
export const isLetByTime = (offer: TimeRules & Pick<BookableFields, 'type'>): boolean =>
  offer.type !== 'ticket' && timeModeOf(offer) !== 'stock';

/** A calendar week is let from Monday to Friday. */
export const weekOf = (date: LocalDate): Interval => wholeDays(mondayOf(date), addDays(mondayOf(date), 4));

export const monthOf = (date: LocalDate): Interval => wholeDays(firstOfMonth(date), lastOfMonth(date));

/** The periods to choose from that reach into a range, in order. Null where any time can be chosen. */
export function fixedPeriodsIn(rules: TimeRules, range: Interval): Interval[] | null {
  const mode = timeModeOf(rules);
  if (mode === 'calendar' || mode === 'stock') return null;
  const days = daysReaching(range);
  const periods = {
    periods: () => days.flatMap((date) => weeklyWindowsOn(date, rules.timePeriods)),
    week: () => uniq(days.map(mondayOf)).map(weekOf),
    month: () => uniq(days.map(firstOfMonth)).map(monthOf),
  }[mode]();
  return periods.filter((period) => overlaps(period, range)).toSorted((a, b) => a.timeBegin - b.timeBegin);
}
