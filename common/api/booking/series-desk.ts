/** Series as the unit of the desk: their list, and what is done to many at once. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import {
  cursorQuery,
  date,
  euros,
  flag,
  id,
  instant,
  list,
  nullable,
  oneOf,
  text,
  timeOfDay,
  version,
} from '../schema.ts';
import { BookingFilter } from './bookings.ts';
import { Recurrence, team } from './recurrence.ts';

export const MOST_SERIES_IN_BULK = 1000;

const seriesStates = ['requested', 'running', 'ended', 'rejected'] as const;

export const SeriesSummary = Type.Object({
  id: Type.String({ description: 'The series number' }),
  state: oneOf('Status', seriesStates, {
    description:
      '`requested` while any date is; `running` while a released one is to come; `rejected` if none is booked',
  }),
  customerId: id('Kunde', { description: 'The one who holds the most dates' }),
  customerName: Type.String({ description: 'The club, or else the person' }),
  team,
  bookableItems: Type.Array(Type.Object({ bookableId: Type.String(), title: Type.String(), amount: Type.Integer() })),
  rhythm: Type.String({ description: 'Such as `Jeden Dienstag`' }),
  weekdays: Type.Array(Type.Integer(), { description: '0 is Sunday. Empty where the rule names no weekday' }),
  startTime: timeOfDay('Beginn'),
  endTime: timeOfDay('Ende'),
  firstDay: date('Erster Tag'),
  repeatUntil: date('Letzter Tag'),
  nextTimeBegin: nullable(instant('Nächster Termin')),
  bookedDates: Type.Integer({ description: 'Requested and released ones' }),
  requestedDates: Type.Integer(),
  priceEur: euros('Preis', { description: 'Of the booked dates' }),
  sequelId: nullable(Type.String({ description: 'The series that carries it on' })),
  version,
});
export type SeriesSummary = Static<typeof SeriesSummary>;

const selection = {
  ids: list('Serien', id('Serie'), MOST_SERIES_IN_BULK, { minItems: 1 }),
  previewId: Type.Optional(
    text('Vorschau', 64, { description: 'From the simulation. If the outcome would now differ, nothing is done' }),
  ),
};

export const SeriesEnding = Type.Object({
  ...selection,
  lastDay: date('Letzter Tag', { description: 'Later dates are cancelled, free of charge' }),
  reason: Type.Optional(text('Begründung', 1000)),
});
export type SeriesEnding = Static<typeof SeriesEnding>;

export const SeriesCarrying = Type.Object({
  ...selection,
  repeatFrom: date('Fortführen ab', { description: 'A series that runs longer goes on after its own end' }),
  repeatUntil: date('Fortführen bis'),
  isAvailableOnly: Recurrence.properties.isAvailableOnly,
});
export type SeriesCarrying = Static<typeof SeriesCarrying>;

const SeriesResult = Type.Object({
  id: Type.String(),
  refusal: nullable(Type.String({ description: 'Why this series is left as it is' })),
  dates: Type.Integer({ description: 'How many are cancelled, or added' }),
  priceEur: euros('Preis', { description: 'Of these dates' }),
  paidEur: euros('Gezahlt', { description: 'What has been paid for cancelled dates, and becomes a credit' }),
  invoicedDates: Type.Integer({ description: 'Cancelled dates that stand on an invoice' }),
  takenDays: Type.Array(date('Tag'), { description: 'Left out, because the time is taken' }),
  sequelId: nullable(Type.String({ description: 'The new series, once it is stored' })),
});
export type SeriesResult = Static<typeof SeriesResult>;

export const SeriesResults = Type.Object({ previewId: Type.String(), series: Type.Array(SeriesResult) });
export type SeriesResults = Static<typeof SeriesResults>;

const area = 'manageBookings';
const simulation = Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) });

export const seriesDeskEndpoints = declareEndpoints({
  'GET /api/{tenantId}/recurring-bookings': {
    summary: 'The series that have a date which passes the filter, the latest start first',
    access: { area, actions: ['read'] },
    query: Type.Object({ ...BookingFilter.properties, ...cursorQuery }),
    response: Type.Array(SeriesSummary),
  },
  'GET /api/{tenantId}/series-in-use': {
    summary: 'Whether the tenant has any series',
    access: 'staff',
    response: Type.Object({ isInUse: Type.Boolean() }),
  },
  'POST /api/{tenantId}/recurring-bookings/bulk-end': {
    summary: 'End several series on a day; with `simulate=true` nothing is stored',
    access: { area, actions: ['update'] },
    query: simulation,
    body: SeriesEnding,
    response: SeriesResults,
  },
  'POST /api/{tenantId}/recurring-bookings/bulk-continuation': {
    summary: 'Carry several series on as new ones; with `simulate=true` nothing is stored',
    access: { area, actions: ['create'] },
    query: simulation,
    body: SeriesCarrying,
    response: SeriesResults,
  },
});
