import type { Person } from '#backend/platform/actors.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { sessionTokenOf, setSessionCookie } from '#backend/platform/http/session-cookie.ts';
import { limitGuesses } from '#backend/platform/limits/rates.ts';
import type { authEndpoints, Session } from '#common/api/people/auth.ts';
import { authenticate } from '../auth/commands.ts';
import { endSession, startSession } from '../auth/sessions.ts';
import { signOutUrlOf } from '../sso/grants.ts';

const presentSession = ({ user, permissions }: Person): Session => ({ user, permissions });

const signOut: Handler<'POST /auth/signout'> = async ({ db, http, services }) => {
  const token = sessionTokenOf(http);
  const ssoSignOutUrl = token ? await signOutUrlOf(services, token) : null;
  if (token) await endSession(db, token);
  setSessionCookie(http, services.publicUrl, null);
  return { ssoSignOutUrl };
};

export const authHandlers: Handlers<typeof authEndpoints> = {
  'POST /auth/signin': async ({ db, body, http, services }) => {
    const person = await limitGuesses(services, { address: http.ip, mail: body.id }, () => authenticate(db, body));
    setSessionCookie(http, services.publicUrl, await startSession(db, person.pk));
    return presentSession(person);
  },
  'POST /auth/signout': signOut,
  'GET /auth/signout': signOut,
  'GET /auth/me': ({ viewer }) => presentSession(viewer),
};
