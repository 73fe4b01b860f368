import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { Rejection } from './bookings.ts';
import { expectedFeeEur } from './price-lines.ts';
import { DateReturn, expectedChecksum, LastName, MyBooking, MyBookingsQuery, PublicStatus } from './self-service.ts';
import { SeriesDetails } from './series.ts';

/** The dates in order of time. One that the office has given to someone else is left out. */
export const SeriesStatus = Type.Object({ recurringBookingDetails: SeriesDetails, bookings: Type.Array(PublicStatus) });
export type SeriesStatus = Static<typeof SeriesStatus>;

const { ids } = DateReturn.properties;

export const DatesCancellation = Type.Object({ ids, ...Rejection.properties });
export type DatesCancellation = Static<typeof DatesCancellation>;

const myBookings = { access: 'signedIn', query: MyBookingsQuery, response: Type.Array(MyBooking) } as const;
const release = {
  summary: 'Cancel with the mailed token: all its dates that can still be cancelled, or exactly `ids` of them',
  access: 'public',
  query: Type.Object({ ids: Type.Optional(ids), expectedFeeEur, expectedChecksum }),
  response: Type.Array(PublicStatus),
} as const;

export const seriesSelfServiceEndpoints = declareEndpoints({
  'GET /api/mybookings': { summary: "The signed-in visitor's bookings with all tenants, newest first", ...myBookings },
  'GET /api/{tenantId}/mybookings': { summary: "The signed-in visitor's bookings, newest first", ...myBookings },
  'GET /api/{tenantId}/recurring-bookings/{id}/status/public': {
    summary: 'A series by number and last name, where the tenant allows it',
    access: 'public',
    rateLimit: 'lookup',
    query: Type.Object({ lastname: LastName }),
    response: SeriesStatus,
  },
  'GET /api/{tenantId}/recurring-bookings/{id}/verify-ownership': {
    summary: 'Answers true if series number and last name belong together, and otherwise 404',
    access: 'public',
    rateLimit: 'lookup',
    query: Type.Object({ name: LastName }),
    response: Type.Literal(true),
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/request-reject': {
    summary: 'Mail the booker a link that cancels some dates',
    access: 'public',
    rateLimit: 'mail',
    body: DatesCancellation,
  },
  'GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}': {
    summary: 'The dates that a mailed token would cancel',
    access: 'public',
    rateLimit: 'lookup',
    response: Type.Array(PublicStatus),
  },
  'POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': release,
  'GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release': { ...release, changesState: true },
});
