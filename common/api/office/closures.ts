import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag, id, instant, list, nullable, pageQuery, requiredText, text } from '../schema.ts';

export const MOST_CLOSURE_HITS = 2000;

const period = { timeBegin: instant('Beginn'), timeEnd: instant('Ende') };
const Room = Type.Object({ id: Type.String(), title: Type.String() });

const Choice = Type.Object({
  id: id('Buchung oder Veranstaltung'),
  targetId: nullable(id('Ausweichraum'), { description: 'Null cancels it' }),
  keepsRest: Type.Optional(
    flag('Übriges behalten', {
      description: 'Without a target, takes only what is closed out of the booking, or else keeps its largest rest',
    }),
  ),
  restId: Type.Optional(id('Rest', { description: 'Without a target, keeps this one of its `rests`' })),
});
export type ClosureChoice = Static<typeof Choice>;

export const ClosureQuestion = Type.Object({
  bookableIds: list('Räume', id('Raum'), 100, {
    minItems: 1,
    'x-messages': { minItems: 'Bitte wählen Sie mindestens einen Raum.' },
  }),
  ...period,
  choices: Type.Optional(
    list('Entscheidungen', Choice, MOST_CLOSURE_HITS, {
      description:
        'A hit without a choice that can be met goes to a comparable room or loses its closed equipment, or else is cancelled',
    }),
  ),
});
export type ClosureQuestion = Static<typeof ClosureQuestion>;

export const ClosureInput = Type.Object({
  ...ClosureQuestion.properties,
  reason: requiredText('Grund', 200),
  fingerprint: Type.Optional(text('Vorschau', 64, { description: "The preview's; needed when anything is hit" })),
});
export type ClosureInput = Static<typeof ClosureInput>;

/** What a booking that is hit in part can keep. */
export const ClosureRest = Type.Object({
  id: Type.String(),
  ...period,
  partTitles: Type.Array(Type.String(), { description: 'The parts of its hall; empty where it only gets shorter' }),
  later: Type.Optional(
    Type.Object(period, { description: 'The second of both ends, which becomes a booking of its own' }),
  ),
});
export type ClosureRest = Static<typeof ClosureRest>;

const hitFields = {
  id: Type.String({ description: "A booking's number or an event's id" }),
  isEvent: flag('Veranstaltung'),
  ...period,
  title: Type.String({ description: 'What is booked; for an event, its room' }),
  target: nullable(Room, { description: 'Where it moves to; null if it does not move' }),
  droppedTitles: Type.Array(Type.String(), {
    description:
      'What is taken out of a booking that stays. With no target, no rest and none of these, it is cancelled',
  }),
  rest: nullable(Type.Object({ ...ClosureRest.properties, priceEur: Type.Number() })),
  refundEur: Type.Number(),
};

/** A booking or an event in a closed room, and what is going to happen to it. */
export const ClosureHit = Type.Object({
  ...hitFields,
  name: Type.String({ description: "The booker's or the event's" }),
  recurringBookingId: nullable(Type.String()),
  bookingCount: Type.Integer({ description: 'For an event, the bookings of its tickets' }),
  isInvoiced: Type.Boolean(),
  priceEur: Type.Number({ description: 'As it stands' }),
  paidEur: Type.Number(),
  closedTitles: Type.Array(Type.String(), { description: 'What a booking holds of the closed offers' }),
  canKeepRest: Type.Boolean({ description: 'The booking can stay without them' }),
  rests: Type.Array(ClosureRest, { description: 'The largest first' }),
  lacksMail: Type.Boolean({ description: 'Someone has to be told by hand' }),
  options: Type.Array(Type.Object({ ...Room.properties, isComparable: Type.Boolean() }), {
    description: 'Rooms that are free and open at that time, the most alike first',
  }),
});
export type ClosureHit = Static<typeof ClosureHit>;

export const ClosurePreview = Type.Object({
  hits: Type.Array(ClosureHit),
  mailCount: Type.Integer({ description: 'The addresses that are going to be told' }),
  fingerprint: Type.String(),
});
export type ClosurePreview = Static<typeof ClosurePreview>;

export const Closure = Type.Object({
  id: Type.String(),
  ...period,
  reason: Type.String(),
  rooms: Type.Array(Room),
  movedCount: Type.Integer(),
  reducedCount: Type.Integer({
    description: 'Bookings that stayed where they were, without what is closed or with their rest',
  }),
  cancelledCount: Type.Integer(),
  refundEur: Type.Number(),
  timeCreated: instant('Angelegt'),
  timeLifted: nullable(instant('Aufgehoben')),
});
export type Closure = Static<typeof Closure>;

/** What was done. It names no person, so that erasing one leaves nothing here. */
export const ClosureOutcome = Type.Object({ ...hitFields, eventName: Type.String() });
export type ClosureOutcome = Static<typeof ClosureOutcome>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;

export const closureEndpoints = declareEndpoints({
  'GET /api/{tenantId}/closures': {
    summary: 'The closures, latest start first',
    access: read,
    query: Type.Object(pageQuery),
    response: Type.Array(Closure),
  },
  'GET /api/{tenantId}/closures/{id}/outcomes': {
    summary: 'What a closure moved and cancelled',
    access: read,
    response: Type.Array(ClosureOutcome),
  },
  'POST /api/{tenantId}/closures/preview': {
    summary: 'What closing some rooms would hit, and where it could go; nothing is stored',
    access: update,
    body: ClosureQuestion,
    response: ClosurePreview,
  },
  'POST /api/{tenantId}/closures': {
    summary: 'Close rooms and do what the preview showed, or nothing if that has changed',
    access: update,
    body: ClosureInput,
    response: Closure,
  },
  'POST /api/{tenantId}/closures/{id}/lift': {
    summary: 'Open the rooms again from now on; no booking changes',
    access: update,
    response: Closure,
  },
});
