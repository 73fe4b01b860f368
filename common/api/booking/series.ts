import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { date, euros, flag, id, instant, list, nullable, oneOf, populateQuery, version } from '../schema.ts';
import { Basket, BookedTime, Booking, SavedBooking } from './bookings.ts';
import { ownFeeGroupId } from './price-lines.ts';
import { Recurrence, SkippedDate, team } from './recurrence.ts';

export const SeriesDetails = Type.Object({
  id: Type.String({ description: 'The series number, `XXXX-XXXX`' }),
  ...Recurrence.properties,
  firstTimeBegin: instant('Beginn', { description: 'What the rule counts from; it follows a change of time' }),
  firstTimeEnd: instant('Ende'),
  skippedDates: Type.Array(SkippedDate),
  version,
});
export type SeriesDetails = Static<typeof SeriesDetails>;

export const Series = Type.Object({ recurringBookingDetails: SeriesDetails, team, bookings: Type.Array(Booking) });
export type Series = Static<typeof Series>;

const isAvailableOnly = Recurrence.properties.isAvailableOnly;

/** What is left out stays as it is. Dates that have begun, and rejected ones, are never touched. */
export const SeriesChange = Type.Object({
  scope: oneOf('Gilt für', ['date', 'following', 'all'], { default: 'all' }),
  keepPrices: flag('Bisherige Preise behalten', { default: false }),
  isAvailableOnly,
  ...Type.Partial(
    Type.Object({
      bookingId: id('Termin', { description: 'The date that the scope and the times refer to; else the next one' }),
      timeBegin: instant('Beginn'),
      timeEnd: instant('Ende'),
      bookableItems: Basket,
      feeGroupId: ownFeeGroupId,
      team,
      repeatUntil: Recurrence.properties.repeatUntil,
      version,
      seenDates: list('Gesehene Termine', Type.Object({ id: id('Termin'), version }), 1000, {
        description: 'A change to a date that is not among them with this version gets 409',
      }),
    }),
  ).properties,
});
export type SeriesChange = Static<typeof SeriesChange>;

export const Continuation = Type.Object({
  repeatFrom: Type.Optional(date('Fortführen ab', { description: 'Left out, the day after the series ends' })),
  repeatUntil: date('Fortführen bis'),
  isAvailableOnly,
  version: Type.Optional(version),
});
export type Continuation = Static<typeof Continuation>;

export const AddedDate = Type.Object({ timeBegin: instant('Beginn'), timeEnd: instant('Ende') });
export type AddedDate = Static<typeof AddedDate>;

const pricedPeriod = { timeBegin: instant('Beginn'), timeEnd: instant('Ende'), priceEur: euros('Preis') };

export const SeriesOutcome = Type.Object({
  recurringBookingId: Type.String({ description: 'The series that holds the dates; empty for a simulated new one' }),
  dates: Type.Array(
    Type.Object({
      bookingId: Type.String(),
      change: oneOf('Änderung', ['changed', 'added', 'cancelled']),
      ...pricedPeriod,
      before: nullable(Type.Object(pricedPeriod)),
    }),
  ),
  skippedDates: Type.Array(SkippedDate, { description: 'Not added, or left as they were' }),
  warnings: Type.Array(Type.String()),
});
export type SeriesOutcome = Static<typeof SeriesOutcome>;

const area = 'manageBookings';
const simulation = Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) });

export const seriesEndpoints = declareEndpoints({
  'GET /api/{tenantId}/recurring-bookings/{id}': {
    summary: 'A series with its bookings, in order of time',
    access: { area, actions: ['read'] },
    query: Type.Object({ ...populateQuery, public: Type.Optional(flag('Öffentlich')) }),
    response: Series,
    publicVariant: {
      flag: 'public',
      response: Type.Object({ recurringBookingDetails: SeriesDetails, bookings: Type.Array(BookedTime) }),
    },
  },
  'PUT /api/{tenantId}/recurring-bookings/{id}': {
    summary: "Change a series' time, bookables or end; with `simulate=true` nothing is stored",
    access: { area, actions: ['update'] },
    query: simulation,
    body: SeriesChange,
    response: SeriesOutcome,
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/dates': {
    summary: 'Add one date to a series; with `simulate=true` nothing is stored',
    access: { area, actions: ['create'] },
    query: simulation,
    body: AddedDate,
    response: SavedBooking,
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/continuation': {
    summary: 'Carry a series on as a new one; with `simulate=true` nothing is stored',
    access: { area, actions: ['create'] },
    query: simulation,
    body: Continuation,
    response: SeriesOutcome,
  },
});
