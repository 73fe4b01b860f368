import type { Recurrence } from '../api/booking/recurrence.ts';
import type { BookableFields } from '../api/offers/bookables.ts';
import type { Holiday } from '../api/offers/holidays.ts';
import type { LocalDate } from './time.ts';

/** The kinds of holiday that something keeps clear of. */
export type Observed = Record<Holiday['kind'], boolean>;

export type HolidayRules = Pick<BookableFields, 'isClosedOnPublicHolidays' | 'isClosedInHolidayPeriods'>;

export const closedOn = (offers: readonly HolidayRules[]): Observed => ({
  public: offers.some((offer) => offer.isClosedOnPublicHolidays),
  period: offers.some((offer) => offer.isClosedInHolidayPeriods),
});

export const skippedBy = (rule: Pick<Recurrence, 'skipsPublicHolidays' | 'skipsHolidayPeriods'>): Observed => ({
  public: rule.skipsPublicHolidays,
  period: rule.skipsHolidayPeriods,
});

export const observedOf = (holidays: readonly Holiday[], observed: Observed): Holiday[] =>
  observed.public || observed.period ? holidays.filter(({ kind }) => observed[kind]) : [];

/** Those that touch the days from `first` to `last`, both included. */
export const holidaysBetween = (holidays: readonly Holiday[], first: LocalDate, last = first): Holiday[] =>
  holidays.filter(({ startDate, endDate }) => startDate <= last && first <= endDate);
