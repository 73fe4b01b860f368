import * as Type from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, requiredText, text } from '../schema.ts';
import { Session } from './auth.ts';

const SsoStart = Type.Object({
  redirectUrl: Type.Optional(text('Ziel', 1000, { description: 'Comes back from `/auth/sso/finish` as it is' })),
  loopbackPort: Type.Optional(
    count('Port', {
      minimum: 1024,
      maximum: 65_535,
      description: 'The provider then answers to `http://127.0.0.1:{port}/callback`, and not to `/login/sso`',
    }),
  ),
});

const byToken = {
  access: 'public',
  rateLimit: 'signIn',
  body: Type.Object({ token: requiredText('Token', 32_000) }),
  response: Session,
} as const;

export const ssoEndpoints = declareEndpoints({
  'POST /auth/sso/start': {
    summary: "Begin a single sign-on, which a cookie ties to this client, and answer the provider's page",
    access: 'public',
    rateLimit: 'signIn',
    body: SsoStart,
    response: Type.Object({ url: Type.String() }),
  },
  'POST /auth/sso/finish': {
    summary: "Start a session from the query of the provider's answer; a newcomer gets an account",
    access: 'public',
    rateLimit: 'signIn',
    body: Type.Object({ answer: requiredText('Antwort des Anmeldedienstes', 8000) }),
    response: Type.Object({ ...Session.properties, redirectUrl: Type.String() }),
  },
  'POST /auth/sso/signin': { summary: "Start a session with one of the provider's access tokens", ...byToken },
  'POST /auth/sso/signup': { summary: 'The same, opening an account where there is none', ...byToken },
});
