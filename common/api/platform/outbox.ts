import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { cursorQuery, instant, list, nullable } from '../schema.ts';

/** A mail or an outside call whose last attempt failed. */
export const Undelivered = Type.Object({
  id: Type.Integer(),
  tenantId: nullable(Type.String()),
  bookingId: nullable(Type.String()),
  title: Type.String({ description: 'The subject of a mail, or what else was to be done' }),
  recipient: Type.String(),
  cause: Type.String(),
  attempts: Type.Integer(),
  timeCreated: instant('Erstellt'),
  nextAttempt: nullable(instant('Nächster Versuch'), { description: 'Null once it has been given up' }),
});
export type Undelivered = Static<typeof Undelivered>;

const listing = { query: Type.Object(cursorQuery), response: Type.Array(Undelivered) };
const named = { body: Type.Object({ ids: list('Einträge', Type.Integer({ minimum: 0 }), 1000, { minItems: 1 }) }) };
const retry = { summary: 'Try undelivered entries again at once', ...named };
const discard = { summary: 'Drop entries that have been given up', ...named };
const access = { area: 'manageBookings', actions: ['update'] } as const;

export const outboxEndpoints = declareEndpoints({
  'GET /api/instances/outbox': {
    summary: 'What the whole installation could not deliver, newest first',
    access: 'instanceOwner',
    ...listing,
  },
  'POST /api/instances/outbox/retry': { ...retry, access: 'instanceOwner' },
  'POST /api/instances/outbox/discard': { ...discard, access: 'instanceOwner' },
  'GET /api/{tenantId}/outbox': { summary: 'What the tenant could not deliver, newest first', access, ...listing },
  'POST /api/{tenantId}/outbox/retry': { ...retry, access },
  'POST /api/{tenantId}/outbox/discard': { ...discard, access },
});
