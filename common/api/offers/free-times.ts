import type { Static } from 'typebox';
import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, date, flag, id, list, nullable, timeOfDay } from '../schema.ts';
import { BookableType } from './bookables.ts';

const dates = (description: string): Type.TArray<Type.TString> => Type.Array(date('Tag'), { description });

export const FreeDates = Type.Object({
  freeDates: dates('The days on which the whole time is open and free'),
  takenDates: dates('All other days that were asked for'),
  closedDates: dates('Those of the taken days on which the time lies outside the opening hours'),
});
export type FreeDates = Static<typeof FreeDates>;

export const SearchedDates = Type.Object({
  ...FreeDates.properties,
  reservedDates: dates(
    "The days on which nothing is booked, but a season's round has the time on offer. They are free for staff alone",
  ),
});
export type SearchedDates = Static<typeof SearchedDates>;

const hours = { startTime: timeOfDay('Beginn'), endTime: timeOfDay('Ende') };

export const FreeTimesQuery = Type.Object({
  weekdays: Type.Optional(
    list('Wochentage', count('Wochentag', { maximum: 6 }), 7, { description: '0 is Sunday; left out, every day' }),
  ),
  ...hours,
  startDate: date('Erster Tag'),
  endDate: date('Letzter Tag'),
  skipsPublicHolidays: Type.Optional(flag('Feiertage auslassen')),
  skipsHolidayPeriods: Type.Optional(flag('Ferien auslassen')),
  type: Type.Optional(list('Typ', BookableType, 4, { description: 'Left out, rooms and event locations' })),
  shiftMinutes: Type.Optional(
    count('Spielraum in Minuten', { maximum: 180, description: 'How far from the time to look for `nearby`' }),
  ),
});
export type FreeTimesQuery = Static<typeof FreeTimesQuery>;

export const FreeTimes = Type.Object({
  bookableId: id('Buchungsobjekt'),
  ...SearchedDates.properties,
  nearby: Type.Optional(
    nullable(Type.Object({ ...hours, ...SearchedDates.properties }), {
      description: 'With `shiftMinutes`: an earlier or later time of the same length that is free on more days',
    }),
  ),
});
export type FreeTimes = Static<typeof FreeTimes>;

export const freeTimeEndpoints = declareEndpoints({
  'GET /api/{tenantId}/free-times': {
    summary: 'On which days each room that the caller may see is free at a weekly time, the freest first',
    access: 'public',
    query: FreeTimesQuery,
    response: Type.Array(FreeTimes),
  },
});
