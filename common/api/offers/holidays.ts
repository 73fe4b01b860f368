import * as Type from 'typebox';
import type { Static } from 'typebox';
import { federalStateNames, type FederalState } from '../../domain/federal-states.ts';
import { declareEndpoints } from '../endpoint.ts';
import { date, list, nullable, oneOf, requiredText, version } from '../schema.ts';

export const MOST_HOLIDAY_PERIODS = 200;
export const LONGEST_HOLIDAY_NAME = 100;

/** Whole days, the last one included. */
export const HolidayPeriod = Type.Object({
  name: requiredText('Name', LONGEST_HOLIDAY_NAME),
  startDate: date('Erster Tag'),
  endDate: date('Letzter Tag'),
});
export type HolidayPeriod = Static<typeof HolidayPeriod>;

export const Holiday = Type.Object({ kind: oneOf('Art', ['public', 'period']), ...HolidayPeriod.properties });
export type Holiday = Static<typeof Holiday>;

export const HolidaySettings = Type.Object({
  federalState: nullable(oneOf('Bundesland', Object.keys(federalStateNames) as FederalState[]), { default: null }),
  periods: list('Ferien', HolidayPeriod, MOST_HOLIDAY_PERIODS, { default: [] }),
  version: Type.Optional(version),
});
export type HolidaySettings = Static<typeof HolidaySettings>;

export const holidayEndpoints = declareEndpoints({
  'GET /api/{tenantId}/holidays': {
    summary: 'The public holidays and named periods that touch some days, in order',
    access: 'public',
    query: Type.Pick(HolidayPeriod, ['startDate', 'endDate']),
    response: Type.Array(Holiday),
  },
  'GET /api/{tenantId}/holidays/settings': {
    summary: "The tenant's state and named periods",
    access: 'staff',
    response: HolidaySettings,
  },
  'PUT /api/{tenantId}/holidays/settings': {
    summary: "Save the tenant's state and named periods; no booking changes",
    access: 'tenantOwner',
    body: HolidaySettings,
    response: HolidaySettings,
  },
  'POST /api/{tenantId}/holidays/reading': {
    summary: 'The periods in an iCalendar file that are not over; nothing is stored',
    access: 'tenantOwner',
    upload: Type.Object({}),
    response: Type.Array(HolidayPeriod),
  },
});
