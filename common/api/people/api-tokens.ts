import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { date, id, instant, nullable, oneOf, requiredText } from '../schema.ts';

export const LONGEST_TOKEN_MONTHS = 24;

export const ApiTokenInput = Type.Object({
  name: requiredText('Name des Programms', 80),
  roleId: id('Rolle', { 'x-messages': { required: 'Bitte wählen Sie eine Rolle.' } }),
  validUntil: date('Gültig bis', { description: 'The last day on which it works, at most two years ahead' }),
});
export type ApiTokenInput = Static<typeof ApiTokenInput>;

export const ApiToken = Type.Object({
  id: Type.String(),
  name: Type.String(),
  roleId: nullable(Type.String(), { description: 'Null once the role is deleted' }),
  roleName: nullable(Type.String()),
  validUntil: ApiTokenInput.properties.validUntil,
  state: oneOf('Status', ['active', 'paused', 'expired', 'withdrawn'], {
    description: 'Paused while its role is gone, or whoever made it no longer holds the rights of that role',
  }),
  ownerUserId: nullable(Type.String(), { description: 'Who made it' }),
  timeCreated: instant('Erstellt'),
  timeLastUsed: nullable(instant('Zuletzt benutzt'), { description: 'Epoch milliseconds, exact to a minute' }),
  mayWithdraw: Type.Boolean(),
});
export type ApiToken = Static<typeof ApiToken>;

export const NewApiToken = Type.Object({
  ...ApiToken.properties,
  token: Type.String({ description: 'For `Authorization: Bearer`. It is shown only now' }),
});
export type NewApiToken = Static<typeof NewApiToken>;

/** A token that made tokens could outlive its own expiry and withdrawal. */
const byPerson = { tokenUse: 'refused' } as const;

export const apiTokenEndpoints = declareEndpoints({
  'GET /api/{tenantId}/api-tokens': {
    summary: 'The tokens of the tenant’s programs, newest first',
    access: { area: 'manageUsers', actions: ['read', 'create'] },
    ...byPerson,
    response: Type.Array(ApiToken),
  },
  'POST /api/{tenantId}/api-tokens': {
    summary: 'Make a token for a program, with a role that grants no more than the caller holds',
    access: { area: 'manageUsers', actions: ['create'] },
    ...byPerson,
    answersSecret: true,
    body: ApiTokenInput,
    response: NewApiToken,
  },
  'DELETE /api/{tenantId}/api-tokens/{id}': {
    summary: 'Withdraw a token, from its next request on',
    access: { area: 'manageUsers', actions: ['create', 'delete'] },
    ...byPerson,
  },
});
