import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const graphAccount = {
  noreplyUseGraphApi: true,
  noreplyMail: 'buchung@stadt.example',
  noreplyGraphTenantId: 'verzeichnis',
  noreplyGraphClientId: 'belegwerk',
  noreplyGraphClientSecret: 'ge+heim&=',
};

/** Speaks the client-credentials grant of Microsoft Entra and Graph's `sendMail`, for `graphAccount`, on loopback. */
export async function startGraphStandIn() {
  const tokens = new Set();
  const graph = {
    url: '',
    tokens,
    messages: [],
    /** When each request to send came, whatever its answer. */
    arrivals: [],
    /** Answers for the next requests to send: `[status, body, headers]`. */
    refusals: [],
    close: () => server.close().closeAllConnections(),
  };

  function grant(form) {
    const { grant_type, client_id, client_secret, scope } = Object.fromEntries(new URLSearchParams(form));
    if (grant_type !== 'client_credentials' || scope !== `${graph.url}/.default`)
      return [400, { error: 'invalid_request' }];
    if (client_id !== graphAccount.noreplyGraphClientId || client_secret !== graphAccount.noreplyGraphClientSecret) {
      return [401, { error: 'invalid_client', error_description: 'AADSTS7000215: Invalid client secret provided.' }];
    }
    const token = randomUUID();
    tokens.add(`Bearer ${token}`);
    return [200, { token_type: 'Bearer', expires_in: 3599, access_token: token }];
  }

  function answer({ url, headers }, body) {
    if (url === `/${graphAccount.noreplyGraphTenantId}/oauth2/v2.0/token`) return grant(body);
    if (!tokens.has(headers.authorization))
      return [401, { error: { code: 'InvalidAuthenticationToken', message: 'Expired' } }];
    if (decodeURIComponent(url) !== `/v1.0/users/${graphAccount.noreplyMail}/sendMail`) {
      return [404, { error: { code: 'ErrorInvalidUser', message: 'The requested user is invalid.' } }];
    }
    graph.arrivals.push(Date.now());
    if (graph.refusals.length > 0) return graph.refusals.shift();
    graph.messages.push(JSON.parse(body).message);
    return [202];
  }

  async function serve(request, response) {
    const [status, body, headers] = answer(request, await text(request));
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }

  const server = createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  graph.url = `http://127.0.0.1:${server.address().port}`;
  return graph;
}
