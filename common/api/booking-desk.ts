/** What the booking desk needs beyond one booking and the list. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { BookedTime, Booking, BookingListQuery, Rejection, onlyRequests } from './bookings.ts';
import { declareEndpoints } from './endpoint.ts';
import { flag, id, instant, list, oneOf } from './schema.ts';

export const MOST_IN_BULK = 1000;

const ids = list('Buchungen', id('Buchung'), MOST_IN_BULK, { minItems: 1 });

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
    body: Type.Object({ ids, onlyRequests }),
    response: BulkResult,
  },
  'POST /api/{tenantId}/bookings/bulk-reject': {
    summary: 'Decline or cancel several bookings; each one that fails is reported',
    access: update,
    body: Type.Object({ ids, ...Rejection.properties }),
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
  'GET /api/{tenantId}/bookables/{id}/bookings': {
    summary: 'The bookings of a bookable',
    access: read,
    query: Type.Object({
      ...BookingListQuery.properties,
      related: Type.Optional(flag('Teile', { description: 'Also those of its parts' })),
      parent: Type.Optional(flag('Ganzes', { description: 'Also those of what it is a part of' })),
    }),
    response: Type.Array(Booking),
    publicVariant: { flag: 'public', response: Type.Array(BookedTime) },
  },
});
