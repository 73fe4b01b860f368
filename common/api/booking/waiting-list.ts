import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, id, instant, list, nullable, pageQuery, requiredMail, requiredText } from '../schema.ts';
import { periodFields } from './bookings.ts';

export const MOST_WAITING_PER_OFFER = 1000;

/** The times are those of a checkout: tickets and other stock need none. */
export const WaitingRequest = Type.Object({
  bookableId: id('Buchungsobjekt'),
  amount: count('Anzahl', { minimum: 1, default: 1 }),
  name: requiredText('Name'),
  mail: requiredMail(),
  ...Type.Partial(Type.Object(periodFields)).properties,
});
export type WaitingRequest = Static<typeof WaitingRequest>;

/** What someone waits for. Tickets have the times of their event. */
export const WaitingWish = Type.Object({
  id: id('Eintrag'),
  bookableId: id('Buchungsobjekt'),
  eventId: nullable(id('Veranstaltung')),
  title: Type.String(),
  amount: count('Anzahl'),
  ...periodFields,
});
export type WaitingWish = Static<typeof WaitingWish>;

export const OwnWaitingEntry = Type.Object({
  ...WaitingWish.properties,
  name: Type.String(),
  mail: Type.String(),
  position: Type.Integer({ description: '1 is next; 0 once it has an offer' }),
  offeredUntil: nullable(instant('Reserviert bis'), { description: 'Set while what it waits for is held for it' }),
});
export type OwnWaitingEntry = Static<typeof OwnWaitingEntry>;

export const WaitingEntry = Type.Object({
  ...OwnWaitingEntry.properties,
  listId: Type.String({ description: 'The same for the entries of one event, or of one hall at times that meet' }),
  listTitle: Type.String(),
  timeCreated: instant('Eingetragen'),
});
export type WaitingEntry = Static<typeof WaitingEntry>;

const area = 'manageBookings';

export const waitingListEndpoints = declareEndpoints({
  'POST /api/{tenantId}/waiting-list': {
    summary: 'Wait for a sold-out event or a taken time; the link to the entry comes by mail',
    access: 'public',
    body: WaitingRequest,
    response: WaitingWish,
  },
  'GET /api/{tenantId}/waiting-list/links/{token}': {
    summary: "The entry that a mailed link is for; a checkout with this `waitingListToken` takes up the entry's offer",
    access: 'public',
    rateLimit: 'lookup',
    response: OwnWaitingEntry,
  },
  'DELETE /api/{tenantId}/waiting-list/links/{token}': {
    summary: 'Leave the waiting list, and decline the offer if there is one',
    access: 'public',
  },
  'GET /api/{tenantId}/waiting-list': {
    summary: 'Who waits: list by list, the earliest date first, and each in its order',
    access: { area, actions: ['read'] },
    query: Type.Object(pageQuery),
    response: Type.Array(WaitingEntry),
  },
  'POST /api/{tenantId}/waiting-list/order': {
    summary: 'Put some entries into this order, in the places that they have between them',
    access: { area, actions: ['update'] },
    body: Type.Object({ ids: list('Einträge', id('Eintrag'), 10_000, { minItems: 1 }) }),
  },
  'POST /api/{tenantId}/waiting-list/{id}/booking': {
    summary: 'Book what is held for an entry, as for someone who accepts on the phone',
    access: { area, actions: ['update'] },
    response: Type.Object({ bookingId: id('Buchung') }),
  },
  'DELETE /api/{tenantId}/waiting-list/{id}': {
    summary: 'Remove an entry and tell its person; what was held for it passes on',
    access: { area, actions: ['update'] },
  },
});
