import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { flag, nullable, requiredMail, secret, text } from '../schema.ts';
import { grantFields } from './roles.ts';
import { User } from './users.ts';

export const Session = Type.Object({
  user: User,
  permissions: Type.Object({
    instanceOwner: Type.Boolean(),
    allowCreateTenant: Type.Boolean(),
    tenants: Type.Array(Type.Object({ tenantId: Type.String(), isOwner: Type.Boolean(), ...grantFields })),
  }),
  mustSetUpSecondFactor: Type.Boolean({ description: 'Until then the session serves for nothing else' }),
});
export type Session = Static<typeof Session>;

export const Credentials = Type.Object({
  id: requiredMail(),
  password: secret('Passwort', { minLength: 1, 'x-messages': { required: 'Passwort ist erforderlich' } }),
  code: Type.Optional(
    text('Code', 40, { description: "For an account with a second factor: the app's code, or a recovery code" }),
  ),
});
export type Credentials = Static<typeof Credentials>;

const signOut = {
  summary: 'End the session',
  access: 'public',
  rateLimit: 'none',
  response: Type.Object({
    ssoSignOutUrl: nullable(Type.String(), { description: "The page that ends the provider's session too" }),
  }),
} as const;

export const authEndpoints = declareEndpoints({
  'POST /auth/signin': {
    summary: 'Start a session, which is kept in a cookie',
    access: 'public',
    rateLimit: 'signIn',
    body: Credentials,
    response: Session,
  },
  'POST /auth/signout': signOut,
  'GET /auth/signout': { ...signOut, changesState: true },
  'GET /auth/me': {
    summary: 'The signed-in user and their permissions',
    access: 'signedIn',
    tokenUse: 'accepted',
    isOpenBeforeSecondFactor: true,
    query: Type.Object({
      populatePermissions: Type.Optional(flag('Berechtigungen', { description: 'Accepted; they are always sent' })),
    }),
    response: Session,
  },
});
