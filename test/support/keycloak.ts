import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider, { interactionPolicy } from 'oidc-provider';

const REALM = '/realms/stadt';
const paths = {
  authorization: 'auth',
  token: 'token',
  introspection: 'token/introspect',
  userinfo: 'userinfo',
  jwks: 'certs',
  end_session: 'logout',
  revocation: 'revoke',
};
const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const page = (content) => `<!doctype html><html lang="de"><title>Anmeldedienst</title>${content}</html>`;

/**
 * A real OpenID provider on loopback, with Keycloak's paths and claims. Its login page asks only for a name in `users`.
 * oidc-provider cannot introspect a signed token, so `format` chooses: `opaque` goes with the private client, `jwt` without.
 */
export async function startKeycloak(siteUrl) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const serverUrl = `http://127.0.0.1:${server.address().port}`;
  const publicClient = (client_id) => ({
    client_id,
    application_type: 'native',
    token_endpoint_auth_method: 'none',
    grant_types: ['authorization_code', 'refresh_token'],
    redirect_uris: [`${siteUrl}/login/sso`, 'http://127.0.0.1/callback'],
    post_logout_redirect_uris: [`${siteUrl}/login`],
  });
  const realm = {
    users: new Map(),
    format: 'opaque',
    /** What the public client's audience mapper names. */
    audience: 'belegwerk-api',
    isDown: false,
    application: (fields = {}) => ({
      id: 'keycloak',
      active: true,
      serverUrl,
      realm: 'stadt',
      publicClient: 'belegwerk',
      privateClient: 'belegwerk-api',
      privateClientSecret: 'nur-zum-test',
      ...fields,
    }),
    addUser(name, claims = {}) {
      const user = {
        email: `${name}@stadt.example`,
        email_verified: true,
        given_name: 'Sam',
        family_name: 'Sso',
        ...claims,
      };
      realm.users.set(name, user);
      return user;
    },
    /** An access token as a client would hold it. */
    async tokenFor(accountId, { clientId = 'belegwerk', expiresIn = 300 } = {}) {
      const client = await provider.Client.find(clientId);
      const resourceServer = { ...resourceServerInfo(), identifier: () => 'urn:api' };
      return new provider.AccessToken({ accountId, client, expiresIn, resourceServer }).save();
    },
    /** Does what a browser does on the provider's pages, and answers where it is sent in the end. */
    async visit(url, name) {
      const cookies = new Map();
      let address = new URL(url);
      while (address.origin === serverUrl) {
        const login = address.pathname.startsWith('/login/') && { method: 'POST', body: `name=${name}` };
        const answer = await fetch(address, {
          ...login,
          redirect: 'manual',
          headers: { cookie: [...cookies.values()].join('; ') },
        });
        for (const line of answer.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
        if (!answer.headers.has('location')) throw new Error(await answer.text());
        address = new URL(answer.headers.get('location'), address);
      }
      return address;
    },
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  const resourceServerInfo = () => ({ scope: 'openid', audience: realm.audience, accessTokenFormat: realm.format });

  // Keycloak asks nothing of someone who is signed in already.
  const policy = interactionPolicy.base();
  policy.get('consent').checks.remove('native_client_prompt');

  const provider = new Provider(serverUrl + REALM, {
    clients: [
      publicClient('belegwerk'),
      publicClient('kantine'),
      {
        client_id: 'belegwerk-api',
        client_secret: 'nur-zum-test',
        token_endpoint_auth_method: 'client_secret_post',
        grant_types: [],
        response_types: [],
      },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ['only for tests'] },
    ttl: Object.fromEntries(
      ['AccessToken', 'IdToken', 'RefreshToken', 'Interaction', 'Session', 'Grant'].map((name) => [name, 300]),
    ),
    routes: Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, `/protocol/openid-connect/${path}`])),
    claims: { email: ['email', 'email_verified'], profile: ['given_name', 'family_name'] },
    interactions: { policy, url: (_, { uid }) => `/login/${uid}` },
    findAccount: (_, sub) => (realm.users.has(sub) ? { accountId: sub, claims: () => ({ sub }) } : undefined),
    extraTokenClaims: (_, { accountId, clientId }) => ({ typ: 'Bearer', azp: clientId, ...realm.users.get(accountId) }),
    issueRefreshToken: () => true,
    renderError: (context, error) => void (context.body = JSON.stringify(error)),
    features: {
      devInteractions: { enabled: false },
      introspection: { enabled: true, allowedPolicy: (_, { clientId }, { aud }) => aud === clientId },
      resourceIndicators: {
        defaultResource: () => 'urn:api',
        useGrantedResource: () => true,
        getResourceServerInfo: resourceServerInfo,
      },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = page(`${form}<button form="op.logoutForm" name="logout" value="yes">Abmelden</button>`);
        },
      },
    },
  });

  async function logIn(request, response) {
    if (request.method === 'GET') {
      const form = '<form method="post"><label>Name <input name="name"></label><button>Weiter</button></form>';
      return response.writeHead(200, { 'Content-Type': 'text/html' }).end(page(form));
    }
    const accountId = new URLSearchParams(await text(request)).get('name');
    if (!realm.users.has(accountId)) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope('urn:api', 'openid');
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (realm.isDown) response.writeHead(503).end();
    else if (request.url.startsWith('/login/')) void logIn(request, response);
    else if (!request.url.startsWith(REALM)) response.writeHead(404).end();
    else
      void answer(Object.assign(request, { originalUrl: request.url, url: request.url.slice(REALM.length) }), response);
  });
  return realm;
}
