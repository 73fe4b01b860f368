import type { Context } from '#backend/platform/context.ts';
import type { Handler, Handlers, Request } from '#backend/platform/http/handler.ts';
import { setSessionCookie } from '#backend/platform/http/session-cookie.ts';
import type { Session } from '#common/api/people/auth.ts';
import type { ssoEndpoints } from '#common/api/people/sso.ts';
import { Problem } from '#common/errors.ts';
import { presentSession } from '../auth/presenter.ts';
import { personOfSession, startSession } from '../auth/sessions.ts';
import { admitIdentity } from './accounts.ts';
import { dropFlow, flowOf, keepFlow } from './flow-cookie.ts';
import { keepGrant } from './grants.ts';
import type { Grant } from './keycloak.ts';
import { getProvider } from './provider.ts';

/** Without a refresh token nobody would hear of a withdrawn role, so such a session ends with its access token. */
async function enter(
  { db, http, services }: Context & Pick<Request<'POST /auth/sso/signin'>, 'http'>,
  userPk: number,
  { identity, refreshToken }: Grant,
): Promise<{ token: string; session: Session }> {
  const started = await startSession(db, userPk, {
    latestEnd: refreshToken ? Infinity : identity.expiresAt,
    isByProvider: true,
  });
  setSessionCookie(http, services.publicUrl, started);
  const person = await personOfSession(db, started.token);
  if (!person) throw new Problem('sso.refused');
  return { token: started.token, session: presentSession(person) };
}

const enterByToken =
  (options: { maySignUp: boolean }): Handler<'POST /auth/sso/signin'> =>
  async (request) => {
    const identity = await (await getProvider(request.services)).identify(request.body.token);
    return (
      await enter(request, await admitIdentity(request, identity, options), { identity, refreshToken: undefined })
    ).session;
  };

export const ssoHandlers: Handlers<typeof ssoEndpoints> = {
  'POST /auth/sso/start': async ({ body: { loopbackPort, redirectUrl = '' }, http, services }) => {
    const redirectUri = loopbackPort ? `http://127.0.0.1:${loopbackPort}/callback` : `${services.publicUrl}/login/sso`;
    const { url, challenge } = await (await getProvider(services)).begin(redirectUri);
    keepFlow(http, services, { ...challenge, redirectUrl });
    return { url };
  },
  'POST /auth/sso/finish': async (request) => {
    const { body, http, services } = request;
    const flow = flowOf(http, services);
    const grant = await (await getProvider(services)).finish(flow, body.answer, `${services.publicUrl}/login`);
    const { token, session } = await enter(
      request,
      await admitIdentity(request, grant.identity, { maySignUp: true }),
      grant,
    );
    await keepGrant(services, token, grant);
    dropFlow(http, services);
    return { ...session, redirectUrl: flow.redirectUrl };
  },
  'POST /auth/sso/signin': enterByToken({ maySignUp: false }),
  'POST /auth/sso/signup': enterByToken({ maySignUp: true }),
};
