/** What the booking desk needs beyond one booking and the list. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { documentKinds } from '../../domain/documents.ts';
import { declareEndpoints } from '../endpoint.ts';
import { euros, flag, id, instant, list, oneOf, seenVersion, version } from '../schema.ts';
import { BookedTime, Booking, BookingListQuery, ListedBooking, onlyRequests, StaffRejection } from './bookings.ts';

export const MOST_IN_BULK = 1000;

const ids = list('Buchungen', id('Buchung'), MOST_IN_BULK, { minItems: 1 });

export const SeenVersions = list('Versionen', Type.Object({ id: id('Buchung'), version }), MOST_IN_BULK, {
  description: 'The bookings as the clerk saw them. One that has changed since, or is not named here, is refused',
});
export type SeenVersions = Static<typeof SeenVersions>;

const versions = Type.Optional(SeenVersions);

/** What a change would bring about. The numbers count bookings. */
export const Effects = Type.Object({
  versions: SeenVersions,
  released: Type.Integer({ description: 'Requests that are released' }),
  revived: Type.Integer({ description: 'Declined or cancelled bookings that are taken up again' }),
  vouchedFor: Type.Integer({ description: 'Bookings that are released although their address is unproved' }),
  declined: Type.Integer(),
  cancelled: Type.Integer(),
  paidEur: euros('Zahlung', { description: 'What is recorded as paid' }),
  documents: Type.Array(
    Type.Object({ kind: oneOf('Art', documentKinds), count: Type.Integer(), grossEur: euros('Betrag') }),
  ),
  mailsTo: Type.Array(Type.String()),
});
export type Effects = Static<typeof Effects>;

const Resending = Type.Object({
  version: seenVersion,
  withSeries: Type.Optional(flag('Ganze Serie', { description: "Also its series' coming dates with that address" })),
});
export type Resending = Static<typeof Resending>;

const MailCorrection = Type.Object({ formerMail: Booking.properties.mail, version: seenVersion });
export type MailCorrection = Static<typeof MailCorrection>;

export const BulkResult = Type.Object({
  succeeded: Type.Array(Type.String()),
  failed: Type.Array(Type.Object({ id: Type.String(), code: Type.String(), detail: Type.String() })),
});
export type BulkResult = Static<typeof BulkResult>;

export const BookingMail = Type.Object({
  id: Type.Integer(),
  time: instant('Zeitpunkt'),
  to: Type.String(),
  subject: Type.String(),
  state: oneOf('Status', ['pending', 'done', 'failed']),
});
export type BookingMail = Static<typeof BookingMail>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;

export const bookingDeskEndpoints = declareEndpoints({
  'POST /api/{tenantId}/bookings/bulk-commit': {
    summary: 'Release several bookings; each one that fails is reported',
    access: update,
    body: Type.Object({ ids, onlyRequests, versions }),
    response: BulkResult,
  },
  'POST /api/{tenantId}/bookings/bulk-reject': {
    summary: 'Decline or cancel several bookings; each one that fails is reported',
    access: update,
    body: Type.Object({ ids, ...StaffRejection.properties, versions }),
    response: BulkResult,
  },
  'GET /api/{tenantId}/bookings/{id}/status': {
    summary: 'The state of a booking and its payment, for its booker or for staff',
    access: 'signedIn',
    response: Type.Pick(Booking, ['id', 'state', 'isCommitted', 'isRejected', 'isPayed']),
  },
  'GET /api/{tenantId}/bookings/{id}/mails': {
    summary: 'The mails about a booking, oldest first',
    access: read,
    response: Type.Array(BookingMail),
  },
  'POST /api/{tenantId}/bookings/{id}/confirmation': {
    summary: 'Mail the booker again how a requested or released booking stands',
    access: update,
    body: Resending,
    response: Type.Object({ to: Type.String(), bookings: Type.Integer({ description: 'How many the mail names' }) }),
  },
  'POST /api/{tenantId}/bookings/{id}/series-mail': {
    summary: "Give this date's mail address to those dates of its series that still have `formerMail`",
    access: update,
    body: MailCorrection,
    response: Type.Object({ bookings: Type.Integer({ description: 'How many were changed' }) }),
  },
  'GET /api/{tenantId}/bookables/{id}/bookings': {
    summary: 'The bookings of a bookable',
    access: read,
    query: Type.Object({
      ...BookingListQuery.properties,
      related: Type.Optional(flag('Teile', { description: 'Also those of its parts' })),
      parent: Type.Optional(flag('Ganzes', { description: 'Also those of what it is a part of' })),
    }),
    response: Type.Array(ListedBooking),
    publicVariant: { flag: 'public', response: Type.Array(BookedTime) },
  },
});
