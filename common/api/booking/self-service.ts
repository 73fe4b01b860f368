import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag, id, instant, list, nullable, oneOf, pageQuery, requiredText } from '../schema.ts';
import { OwnBooking, Rejection } from './bookings.ts';
import { expectedFeeEur } from './price-lines.ts';

export const expectedChecksum = Type.Optional(
  Type.Integer({
    title: 'Angezeigter Stand',
    minimum: 0,
    description: 'The `checksum` that was shown, of several dates their sum; a cancellation at any other is refused',
  }),
);

const cancellationFields = {
  checksum: Type.Integer({ description: 'Changes with the time, the items and the price' }),
  isCancellable: flag('Stornierbar', { description: 'Whether the booker can still cancel it without the office' }),
  cancellableUntil: nullable(instant('Stornierbar bis'), { description: 'Null where there is no deadline' }),
};

/** With `groupSeries`, on the one date that stands for its series. */
const seriesEntry = Type.Optional(
  Type.Object({
    dateCount: Type.Integer({ description: 'How many of its dates the list would hold' }),
    team: Type.String(),
    rhythm: Type.String({ description: 'In German' }),
  }),
);

export const MyBooking = Type.Object({ ...OwnBooking.properties, ...cancellationFields, series: seriesEntry });
export type MyBooking = Static<typeof MyBooking>;

/** What number and last name reveal: the booking, but nothing about the booker. */
export const PublicStatus = Type.Pick(MyBooking, [
  'id',
  'tenantId',
  'timeCreated',
  'timeBegin',
  'timeEnd',
  'state',
  'isCommitted',
  'isRejected',
  'isPayed',
  'bookableItems',
  'priceEur',
  'vatIncludedEur',
  'taxes',
  'priceLines',
  'depositEur',
  'readings',
  'cancellationFees',
  'feeIfCancelledEur',
  'cancellationFeeEur',
  'paymentProvider',
  'holdUntil',
  'optionUntil',
  'isUnproved',
  'isCancellable',
  'cancellableUntil',
  'checksum',
]);
export type PublicStatus = Static<typeof PublicStatus>;

export const MyBookingsQuery = Type.Object({
  ...pageQuery,
  when: Type.Optional(
    oneOf('Zeitraum', ['current', 'past'], {
      description: '`current` is what occupies and is not over, earliest first; `past` is the rest',
    }),
  ),
  groupSeries: Type.Optional(flag('Serien zusammenfassen', { description: 'Lists one date for each series' })),
  recurringBookingId: Type.Optional(id('Serie')),
});
export type MyBookingsQuery = Static<typeof MyBookingsQuery>;

export const DateReturn = Type.Object({
  ids: list('Termine', id('Termin'), 400, {
    minItems: 1,
    'x-messages': { minItems: 'Bitte wählen Sie mindestens einen Termin.' },
  }),
  ...Rejection.properties,
  expectedFeeEur,
  expectedChecksum,
});
export type DateReturn = Static<typeof DateReturn>;

/** What the page showed when the visitor confirmed. */
export type ShownCancellation = Pick<DateReturn, 'expectedFeeEur' | 'expectedChecksum'>;

export const LastName = requiredText('Nachname');

const release = {
  summary: 'Cancel with the mailed token',
  access: 'public',
  query: Type.Object({ expectedFeeEur, expectedChecksum }),
  response: PublicStatus,
} as const;

export const selfServiceEndpoints = declareEndpoints({
  'POST /api/{tenantId}/mybookings/{id}/reject': {
    summary: "Cancel one of the signed-in visitor's bookings",
    access: 'signedIn',
    body: Type.Object({ ...Rejection.properties, expectedFeeEur, expectedChecksum }),
    response: MyBooking,
  },
  'POST /api/{tenantId}/mybookings/reject': {
    summary: "Give dates back, all or none: the signed-in visitor's own, or as a club's admin any of the club's",
    access: 'signedIn',
    body: DateReturn,
    response: Type.Array(PublicStatus),
  },
  'GET /api/{tenantId}/bookings/{id}/status/public': {
    summary: 'A booking by number and last name, where the tenant allows it',
    access: 'public',
    rateLimit: 'lookup',
    query: Type.Object({ lastname: LastName }),
    response: PublicStatus,
  },
  'GET /api/{tenantId}/bookings/{id}/verify-ownership': {
    summary: 'Answers true if number and last name belong together, and otherwise 404',
    access: 'public',
    rateLimit: 'lookup',
    query: Type.Object({ name: LastName }),
    response: Type.Literal(true),
  },
  'POST /api/{tenantId}/bookings/{id}/request-reject': {
    summary: 'Mail the booker a link that cancels the booking',
    access: 'public',
    rateLimit: 'mail',
    body: Rejection,
  },
  'GET /api/{tenantId}/bookings/{id}/hooks/{hook}': {
    summary: 'The booking that a mailed token would cancel',
    access: 'public',
    rateLimit: 'lookup',
    response: PublicStatus,
  },
  'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release': release,
  'GET /api/{tenantId}/bookings/{id}/hooks/{hook}/release': { ...release, changesState: true },
});
