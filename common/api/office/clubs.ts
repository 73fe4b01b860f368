/** A club's account on the portal. A club is a customer, and its `id` the customer number. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { IssuedDocument } from '../accounting/documents.ts';
import { AccountEntry, CustomerAccount } from '../accounting/ledger.ts';
import { MyBooking, MyBookingsQuery } from '../booking/self-service.ts';
import { declareEndpoints } from '../endpoint.ts';
import { ClubMember } from '../people/customers.ts';
import { count, id, instant, nullable, pageQuery, requiredText, text } from '../schema.ts';

const isInvited = Type.Boolean({ description: 'The club has invited this address, whose holder has yet to agree' });

export const Club = Type.Object({
  tenantId: Type.String(),
  tenantName: Type.String(),
  id: Type.String({ description: 'The customer number' }),
  name: Type.String(),
  role: ClubMember.properties.role,
  isInvited,
});
export type Club = Static<typeof Club>;

export const MyClubs = Type.Object({
  clubs: Type.Array(Club),
  requests: Type.Array(Type.Pick(Club, ['tenantId', 'tenantName', 'name']), {
    description: 'The accounts that the visitor has asked for, and on which the office has yet to decide',
  }),
  tenants: Type.Array(Type.Object({ id: Type.String(), name: Type.String() }), {
    description: 'Those that offer club accounts',
  }),
});
export type MyClubs = Static<typeof MyClubs>;

export const ClubMemberChange = Type.Object({
  ...ClubMember.properties,
  expectedRole: Type.Optional(
    nullable(ClubMember.properties.role, {
      description:
        'As the sender saw it, null for an address that was not listed; if it has changed, the answer is 409',
    }),
  ),
});
export type ClubMemberChange = Static<typeof ClubMemberChange>;

export const ClubPerson = Type.Object({ ...ClubMember.properties, isInvited });
export type ClubPerson = Static<typeof ClubPerson>;

/** What every member sees of a booking: nothing about its booker or its price. */
export const ClubTime = Type.Object({
  ...Type.Pick(MyBooking, ['id', 'tenantId', 'recurringBookingId', 'timeBegin', 'timeEnd', 'state', 'series'])
    .properties,
  title: Type.String({ description: 'What is booked' }),
  isOwn: Type.Boolean(),
  isCancellable: Type.Boolean({ description: 'Whether the visitor can give it back now' }),
  feeIfCancelledEur: Type.Number({ description: '0 where they cannot' }),
  checksum: Type.Integer({ description: 'For `expectedChecksum`; 0 where they cannot' }),
});
export type ClubTime = Static<typeof ClubTime>;

export const ClubAccount = Type.Object({
  ...Type.Pick(CustomerAccount, ['balanceEur', 'depositEur', 'openingEur']).properties,
  entries: Type.Array(Type.Pick(AccountEntry, ['time', 'text', 'documentNumber', 'amountEur', 'balanceEur'])),
});
export type ClubAccount = Static<typeof ClubAccount>;

export const ClubRequestInput = Type.Object({
  company: requiredText('Name des Vereins'),
  street: requiredText('Straße und Hausnummer'),
  zipCode: requiredText('Postleitzahl', 20),
  location: requiredText('Ort', 100),
  phone: text('Telefon', 50, { default: '' }),
  message: text('Nachricht', 2000, { default: '' }),
});
export type ClubRequestInput = Static<typeof ClubRequestInput>;

export const ClubRequest = Type.Object({
  id: Type.String(),
  ...ClubRequestInput.properties,
  name: Type.String({ description: 'Of the one who asks, from their account' }),
  mail: Type.String(),
  timeCreated: instant('Beantragt am'),
});
export type ClubRequest = Static<typeof ClubRequest>;

export const ClubRequestRefusal = Type.Object({ reason: requiredText('Begründung', 2000) });

const access = 'signedIn';
const office = { area: 'manageBookings', actions: ['update'] } as const;

export const clubEndpoints = declareEndpoints({
  'GET /api/myclubs': { summary: "The signed-in visitor's clubs with all tenants", access, response: MyClubs },
  'GET /api/{tenantId}/clubs/{id}/times': {
    summary: "For a member: the club's bookings",
    access,
    query: MyBookingsQuery,
    response: Type.Array(ClubTime),
  },
  'GET /api/{tenantId}/clubs/{id}/account': {
    summary: "For a treasurer or admin: the club's balance, and the statement of a year",
    access,
    query: Type.Object({ year: count('Jahr', { minimum: 1970, maximum: 2199 }) }),
    response: ClubAccount,
  },
  'GET /api/{tenantId}/clubs/{id}/documents': {
    summary: "For a treasurer or admin: the club's documents, newest first",
    access,
    query: Type.Object(pageQuery),
    response: Type.Array(IssuedDocument),
  },
  'GET /api/{tenantId}/clubs/{id}/documents/{number}/pdf': {
    summary: 'One of them as a PDF',
    access,
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/clubs/{id}/members': {
    summary: "For an admin: the club's people",
    access,
    response: Type.Array(ClubPerson),
  },
  'PUT /api/{tenantId}/clubs/{id}/members': {
    summary: "For an admin: change a member's role, or invite an address by mail",
    access,
    body: ClubMemberChange,
    response: Type.Array(ClubPerson),
  },
  'DELETE /api/{tenantId}/clubs/{id}/members': {
    summary: 'Remove a member or an invitation: as an admin anyone, else oneself. The last admin stays',
    access,
    query: Type.Pick(ClubMember, ['mail']),
  },
  'POST /api/{tenantId}/clubs/{id}/join': { summary: "Accept the club's invitation", access },

  'POST /api/{tenantId}/club-requests': {
    summary: "Ask for a club's account; the one who asks is to be its admin",
    access,
    tokenUse: 'refused',
    rateLimit: 'mail',
    body: ClubRequestInput,
  },
  'GET /api/{tenantId}/club-requests': {
    summary: 'The requests for a club account that wait, oldest first',
    access: { area: 'manageBookings', actions: ['read'] },
    response: Type.Array(ClubRequest),
  },
  'POST /api/{tenantId}/club-requests/{id}/confirm': {
    summary: 'Make the one who asks an admin of this customer, or without `customerId` of a new one',
    access: office,
    body: Type.Object({ customerId: Type.Optional(id('Kunde')) }),
    response: Type.Object({ customerId: Type.String() }),
  },
  'POST /api/{tenantId}/club-requests/{id}/decline': {
    summary: 'Decline a request, and mail the reason',
    access: office,
    body: ClubRequestRefusal,
  },
});
