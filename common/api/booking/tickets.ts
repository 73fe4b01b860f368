import * as Type from 'typebox';
import type { Static } from 'typebox';
import { ticketStateLabels } from '../../domain/tickets.ts';
import { declareEndpoints } from '../endpoint.ts';
import { flag, id, instant, labelled, list, nullable, oneOf, requiredText, seenVersion, text } from '../schema.ts';

const state = labelled('Status', ticketStateLabels);

const admission = {
  timeCheckedIn: nullable(instant('Eingelassen am')),
  door: Type.String({ description: 'Where it was let in, or empty' }),
};

export const Ticket = Type.Object({ code: Type.String(), title: Type.String(), state, ...admission });
export type Ticket = Static<typeof Ticket>;

/** What a ticket shows, on paper and on the phone. */
export const TicketFace = Type.Object({
  ...Ticket.properties,
  bookingId: Type.String(),
  eventName: Type.String(),
  category: Type.String({ description: "The title without the event's name" }),
  time: Type.String({ description: 'In German' }),
  place: Type.String(),
  priceEur: Type.Number({ description: "Its share of the booking's price" }),
  holder: Type.String(),
  position: Type.String({ description: 'Such as `2 von 4`' }),
  qr: Type.Object({ size: Type.Integer(), path: Type.String({ description: 'The dark modules, as an SVG path' }) }),
});
export type TicketFace = Static<typeof TicketFace>;

/** A ticket as a door knows it: without its code. */
export const DoorTicket = Type.Object({
  id: Type.Integer(),
  digest: Type.String({ description: "The start of its code's SHA-256, in hexadecimal" }),
  bookingId: Type.String(),
  name: Type.String(),
  category: Type.String(),
  state,
  ...admission,
  checkInId: nullable(Type.String()),
});
export type DoorTicket = Static<typeof DoorTicket>;

/** A door without network has let in a ticket that was used already, or not valid. */
export const Incident = Type.Object({
  ticketId: Type.Integer(),
  ...Type.Pick(DoorTicket, ['bookingId', 'name', 'category']).properties,
  checkIns: Type.Array(Type.Object({ time: instant('Eingelassen am'), door: Type.String(), state })),
});
export type Incident = Static<typeof Incident>;

export const DoorList = Type.Object({
  eventId: Type.String(),
  eventName: Type.String(),
  eventTime: Type.String({ description: 'In German' }),
  isCalledOff: Type.Boolean(),
  door: Type.String(),
  time: instant('Stand', { description: "The server's clock. Send it as `since` to get only what changes" }),
  expiresAt: instant('Link gilt bis'),
  tickets: Type.Array(DoorTicket),
  incidents: Type.Array(Incident),
});
export type DoorList = Static<typeof DoorList>;

const checkInId = id('Einlass', { description: 'Chosen by the door, so that a repeat is not taken for a second use' });
const ticketId = Type.Integer({ title: 'Ticket', minimum: 1, maximum: Number.MAX_SAFE_INTEGER });
const code = requiredText('Code', 2000);

const DoorCheckIn = Type.Object({ id: checkInId, code: Type.Optional(code), ticketId: Type.Optional(ticketId) });

export const DoorStep = Type.Object({
  action: oneOf('Aktion', ['admit', 'undo']),
  id: checkInId,
  ticketId,
  time: instant('Zeit'),
});
export type DoorStep = Static<typeof DoorStep>;

export const DoorLink = Type.Object({
  id: Type.String(),
  name: Type.String(),
  url: Type.String(),
  qr: TicketFace.properties.qr,
  timeCreated: instant('Erstellt am'),
});
export type DoorLink = Static<typeof DoorLink>;

export const Admission = Type.Object({
  tickets: Type.Integer({ description: 'The valid ones' }),
  pending: Type.Integer({ description: 'Those that wait for their release or payment' }),
  checkedIn: Type.Integer(),
  unsentBookings: Type.Integer({ description: 'Bookings with valid tickets that were never mailed' }),
  links: Type.Array(DoorLink),
  incidents: Type.Array(Incident),
});
export type Admission = Static<typeof Admission>;

export const TicketCancellation = Type.Object({
  reason: text('Begründung', 500, { default: '' }),
  version: seenVersion,
});
export type TicketCancellation = Static<typeof TicketCancellation>;

const key = Type.Optional(
  text('Link', 100, { description: 'From the mail, or the `orderKey`. Staff and the signed-in booker need none' }),
);

const onBooking = { area: 'manageBookings', actions: ['update'] } as const;
const onEvent = { area: 'manageBookables', actions: ['update'] } as const;

/** The doors of one hall share a network address, and their token cannot be guessed. */
const atDoor = { access: 'public', rateLimit: 'none' } as const;

export const ticketEndpoints = declareEndpoints({
  'GET /api/{tenantId}/bookings/{id}/tickets': {
    summary: "One ticket for each of a booking's seats",
    access: 'public',
    query: Type.Object({ key, withVoid: Type.Optional(flag('Auch ungültige')) }),
    response: Type.Array(Ticket),
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/faces': {
    summary: 'The same with all that a ticket shows',
    access: 'public',
    query: Type.Object({ key }),
    response: Type.Array(TicketFace),
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/pdf': {
    summary: 'The valid tickets, one on each A6 page',
    access: 'public',
    query: Type.Object({ key }),
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/bookings/{id}/tickets/{code}/cancel': {
    summary: 'What would be left of the booking without this ticket',
    access: onBooking,
    response: Type.Object({ cancelsBooking: Type.Boolean(), priceEur: Type.Number(), refundEur: Type.Number() }),
  },
  'POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel': {
    summary: 'Cancel one ticket: its seat comes free and its share of the price goes. The last one cancels the booking',
    access: onBooking,
    body: TicketCancellation,
    response: Type.Array(Ticket),
  },
  'DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in': {
    summary: 'Take a check-in back, so that the ticket can be used again',
    access: onBooking,
    query: Type.Object({
      expectedTime: Type.Optional(
        instant('Eingelassen am', { description: '`timeCheckedIn` as it was seen. Another is a 409' }),
      ),
    }),
    response: Ticket,
  },
});

export const doorEndpoints = declareEndpoints({
  'POST /api/{tenantId}/events/{id}/check-in': {
    summary: 'Let a ticket in, once. It takes the right to update the event, or all bookings',
    access: 'staff',
    body: Type.Object({ code, door: requiredText('Eingang', 60, { default: 'Verwaltung' }) }),
    response: Type.Object({ ...Ticket.properties, bookingId: Type.String(), name: Type.String() }),
  },
  'GET /api/{tenantId}/events/{id}/admission': {
    summary: 'How many are in, the links of the doors, and the tickets that were used twice',
    access: onEvent,
    response: Admission,
  },
  'POST /api/{tenantId}/events/{id}/ticket-mails': {
    summary: 'Mail the valid tickets that never were mailed, as after an import',
    access: onEvent,
    body: Type.Object({
      expectedBookings: Type.Optional(Type.Integer({ title: 'Buchungen', description: 'If it differs: 409' })),
    }),
    response: Type.Object({ bookings: Type.Integer() }),
  },
  'POST /api/{tenantId}/events/{id}/door-links': {
    summary: "Make a link that opens the door's page for this event",
    access: onEvent,
    body: Type.Object({ name: requiredText('Eingang', 60, { default: 'Einlass' }) }),
    response: DoorLink,
  },
  'DELETE /api/{tenantId}/events/{id}/door-links/{linkId}': {
    summary: "Withdraw a door's link",
    access: onEvent,
  },
  'GET /api/{tenantId}/doors/{token}': {
    summary: 'What a door needs to go on without network',
    ...atDoor,
    query: Type.Object({ since: Type.Optional(instant('Seit')) }),
    response: DoorList,
  },
  'POST /api/{tenantId}/doors/{token}/check-in': {
    summary: 'Let a ticket in by its code, or by its id after a search by name',
    ...atDoor,
    body: DoorCheckIn,
    response: DoorTicket,
  },
  'POST /api/{tenantId}/doors/{token}/steps': {
    summary: 'Hand in whom a door has let in without network, and what it has taken back. Repeating does no harm',
    ...atDoor,
    body: Type.Object({ steps: list('Schritte', DoorStep, 500) }),
    response: Type.Array(DoorTicket),
  },
});
