/** What a booking and a checkout say of their series. The routes of a stored series are in `series.ts`. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { count, date, euros, flag, instant, list, nullable, oneOf, text } from '../schema.ts';

export const Recurrence = Type.Object({
  repeatUnit: oneOf('Einheit', ['day', 'week', 'month']),
  repeatEvery: count('Wiederholen alle', { minimum: 1, maximum: 366, default: 1 }),
  repeatOnWeekdays: list('Wochentage', count('Wochentag', { maximum: 6 }), 7, {
    default: [],
    description: '0 is Sunday; with none, the weekday of the first date',
  }),
  monthRepeatBy: oneOf('Tag im Monat', ['date', 'weekday'], { default: 'date' }),
  monthWeekdayLast: flag('Letzter Wochentag im Monat', { default: false }),
  repeatUntil: date('Wiederholen bis', { description: 'Counts itself; at most a year after the first date' }),
  skipsPublicHolidays: flag('Feiertage auslassen', { default: false }),
  skipsHolidayPeriods: flag('Ferien auslassen', { default: false }),
  isAvailableOnly: flag('Nur verfügbare Termine buchen', { default: false }),
});
export type Recurrence = Static<typeof Recurrence>;

export const team = text('Mannschaft oder Gruppe', 200, { description: 'Who of the club comes, such as `D-Jugend`' });

const NewRecurrence = Type.Object({ ...Recurrence.properties, team: Type.Optional(team) });
export type NewRecurrence = Static<typeof NewRecurrence>;

export const recurrenceOnSave = Type.Optional(nullable(NewRecurrence, { title: 'Wiederkehrende Buchung' }));

/** A day of the rule on which nothing is booked. */
export const SkippedDate = Type.Object({
  date: date('Datum'),
  cause: oneOf('Anlass', ['taken', 'limit', 'shortMonth', 'holiday']),
  isConflict: flag('Konflikt', { description: 'It is left out only with `isAvailableOnly`' }),
  reason: Type.String(),
});
export type SkippedDate = Static<typeof SkippedDate>;

/** Every date of a series that was just saved or simulated. */
export const SeriesPlan = Type.Object({
  dates: Type.Array(
    Type.Object({
      bookingId: Type.String({ description: 'Empty in a simulation' }),
      timeBegin: instant('Beginn'),
      timeEnd: instant('Ende'),
      priceEur: euros('Preis'),
    }),
  ),
  skippedDates: Type.Array(SkippedDate),
  priceEur: euros('Gesamtpreis'),
  vatIncludedEur: euros('Enthaltene MwSt.'),
  discountEur: euros('Rabatt'),
});
export type SeriesPlan = Static<typeof SeriesPlan>;
