import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { Dependents, SeenVersion } from '../platform/dependents.ts';
import { cursorQuery, flag, id, instant, list, oneOf, requiredMail, requiredText, text, version } from '../schema.ts';

export const profileFields = {
  firstName: text('Vorname', 100),
  lastName: text('Nachname', 100),
  company: text('Firma'),
  phone: text('Telefon', 50),
  address: text('Straße und Hausnummer'),
  zipCode: text('Postleitzahl', 20),
  city: text('Ort', 100),
};

export const User = Type.Object({
  id: requiredMail(),
  ...profileFields,
  isVerified: flag('Verifiziert'),
  isSuspended: flag('Suspendiert'),
  authType: oneOf('Anmeldeart', ['local', 'keycloak', 'token']),
  hasSecondFactor: flag('Zweiter Faktor'),
  created: instant('Beigetreten'),
  version,
});
export type User = Static<typeof User>;

/** A user as the instance's owners see them. */
export const ManagedUser = Type.Object({
  ...User.properties,
  groups: list('Benutzergruppen', id('Benutzergruppe'), 200, { description: 'Those that count in every tenant' }),
  roles: Type.Array(Type.String(), { description: 'Of all tenants; changed through the members of each' }),
  isProtected: Type.Boolean({ description: 'The first owner, who cannot be deleted or locked out' }),
});
export type ManagedUser = Static<typeof ManagedUser>;

export const UserInput = Type.Object({
  ...Type.Partial(Type.Omit(ManagedUser, ['roles', 'isProtected', 'authType', 'hasSecondFactor', 'created']))
    .properties,
  id: requiredMail(),
});
export type UserInput = Static<typeof UserInput>;

const name = (title: string): Type.TString =>
  requiredText(title, 100, { 'x-messages': { required: `${title} ist erforderlich` } });

export const ProfileInput = Type.Partial(
  Type.Object({ ...profileFields, firstName: name('Vorname'), lastName: name('Nachname'), version }),
);
export type ProfileInput = Static<typeof ProfileInput>;

const userSorts = ['created', 'firstName', 'lastName', 'id', 'isVerified', 'isSuspended', 'hasSecondFactor'] as const;

export const UserQuery = Type.Object({
  ...cursorQuery,
  search: Type.Optional(text('Suche')),
  sort: oneOf('Sortierung', userSorts, { default: 'created' }),
  order: oneOf('Richtung', ['asc', 'desc'], { default: 'desc' }),
});
export type UserQuery = Static<typeof UserQuery>;

export const userEndpoints = declareEndpoints({
  'GET /api/users': {
    summary: 'Every account of the installation, newest first',
    access: 'instanceOwner',
    query: Type.Partial(UserQuery),
    response: Type.Array(ManagedUser),
  },
  'GET /api/users/ids': {
    summary: 'Mail addresses: all for an instance owner, for other staff those of the members of their tenants',
    access: 'staff',
    query: Type.Object({ ...cursorQuery, filterRoles: Type.Optional(list('Rollen', id('Rolle'))) }),
    response: Type.Array(Type.String()),
  },
  'GET /api/users/{id}': { summary: 'One account', access: 'instanceOwner', response: ManagedUser },
  'PUT /api/users': { summary: 'Save an account', access: 'instanceOwner', body: UserInput, response: ManagedUser },
  'DELETE /api/users/{id}': {
    summary: 'Delete an account; its bookings stay',
    access: 'instanceOwner',
    query: SeenVersion,
  },
  'GET /api/users/{id}/dependents': {
    summary: 'What deleting an account would affect',
    access: 'instanceOwner',
    response: Dependents,
  },
  'PUT /api/user': { summary: 'Save one’s own profile', access: 'signedIn', body: ProfileInput, response: User },
});
