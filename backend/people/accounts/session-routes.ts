import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { sessionTokenOf, setSessionCookie } from '#backend/platform/http/session-cookie.ts';
import { limitGuesses } from '#backend/platform/limits/rates.ts';
import type { authEndpoints } from '#common/api/people/auth.ts';
import { authenticate } from '../auth/commands.ts';
import { presentSession } from '../auth/presenter.ts';
import { endSession, startSession } from '../auth/sessions.ts';
import { demandCode } from '../second-factor/checking.ts';
import { signOutUrlOf } from '../sso/grants.ts';

const signOut: Handler<'POST /auth/signout'> = async ({ db, http, services }) => {
  const token = sessionTokenOf(http);
  const ssoSignOutUrl = token ? await signOutUrlOf(services, token) : null;
  if (token) await endSession(db, token);
  setSessionCookie(http, services.publicUrl, null);
  return { ssoSignOutUrl };
};

export const authHandlers: Handlers<typeof authEndpoints> = {
  'POST /auth/signin': async (request) => {
    const { db, body, http, services } = request;
    const person = await limitGuesses(services, { address: http.ip, mail: body.id }, () => authenticate(db, body));
    await demandCode({ ...request, viewer: person }, body.code, {
      missing: 'auth.codeRequired',
      wrong: 'auth.wrongCode',
    });
    setSessionCookie(http, services.publicUrl, await startSession(db, person.pk));
    return presentSession(person);
  },
  'POST /auth/signout': signOut,
  'GET /auth/signout': signOut,
  'GET /auth/me': ({ viewer }) => presentSession(viewer),
};
