import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { callService } from '#backend/platform/network/service-call.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { clientFor, refusal } from '#test/support/api.ts';
import { makeCertificate } from '#test/support/certificate.ts';
import { tenantInput } from '#test/support/factories.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { graphAccount, startGraphStandIn } from '#test/support/graph.ts';
import { startKeycloak } from '#test/support/keycloak.ts';
import { freePort } from '#test/support/nginx.ts';
import { startPareva } from '#test/support/pareva.ts';
import { startProxy } from '#test/support/proxy.ts';
import { signInAt, startServerProcess } from '#test/support/server-process.ts';

const folder = await mkdtemp(join(tmpdir(), 'belegwerk-proxy-'));
const { cert, key } = await makeCertificate(folder, 'DNS:localhost');
const [giro, graph, pareva] = await Promise.all([startGiroCockpit(), startGraphStandIn(), startPareva()]);

/** Pareva's stand-in under https. */
const secure = createServer({ cert: await readFile(cert), key: await readFile(key) }, (socket) => {
  const onward = connect(new URL(pareva.url).port, '127.0.0.1').on('error', () => {});
  socket
    .on('error', () => {})
    .pipe(onward)
    .pipe(socket);
});
await once(secure.listen(0, '127.0.0.1'), 'listening');
const securePort = String(secure.address().port);

const ports = [securePort, ...[giro, graph].map(({ url }) => new URL(url).port)];
const proxy = await startProxy(ports);
const throughProxy = { HTTPS_PROXY: proxy.url, http_proxy: proxy.url, NO_PROXY: '.intern.example' };
const server = await startServerProcess({
  ...throughProxy,
  ALLOW_PRIVATE_SERVERS: '1',
  NODE_EXTRA_CA_CERTS: cert,
  GIROCOCKPIT_URL: giro.url,
  GRAPH_URL: graph.url,
  GRAPH_LOGIN_URL: graph.url,
});
const realm = await startKeycloak(server.url);
ports.push(new URL(realm.application().serverUrl).port);
const owner = await signInAt(server.url);
const tenant = await owner('POST /api/tenants', { body: tenantInput({ useInstanceMail: false, ...graphAccount }) });
const params = { tenantId: tenant.id };

beforeEach(() => void proxy.asked.splice(0));
afterAll(async () => {
  await server.close();
  for (const part of [proxy, secure, giro, graph, pareva, realm]) await part.close();
  await rm(folder, { recursive: true });
});

const askLockers = (serverUrl) =>
  owner('POST /api/{tenantId}/lockers/connection-test', {
    params,
    body: { applications: [{ ...pareva.account, serverUrl }] },
  });

test('an https call is tunnelled, and the certificate must still name the service', async () => {
  expect(await askLockers(`https://localhost:${securePort}`)).toEqual({ freeSizes: ['S', 'L'] });
  expect(proxy.asked).toEqual([`CONNECT localhost:${securePort}`]);
  expect((await refusal(askLockers(`https://127.0.0.1:${securePort}`))).detail).toContain(
    'ERR_TLS_CERT_ALTNAME_INVALID',
  );
});

test('a payment provider is called through it', async () => {
  await owner('POST /api/{tenantId}/payments/connection-test', { params, body: { applications: [giroAccount] } });
  expect(proxy.asked).toEqual([`POST ${giro.url}/paypage/init`]);
});

test('Microsoft Graph is called through it', async () => {
  await owner('POST /api/{tenantId}/mail/test', { params, body: {} });
  expect(graph.messages).toHaveLength(1);
  expect(proxy.asked).toEqual([expect.stringMatching(/\/token$/), expect.stringMatching(/\/sendMail$/)]);
});

test.each([
  ['opaque', {}, 'introspect'],
  ['jwt', { privateClient: '' }, 'certs'],
])('Keycloak is called through it, with %s tokens', async (format, fields, check) => {
  realm.format = format;
  realm.addUser(format);
  await owner('PUT /api/instances', { body: { applications: [realm.application(fields)] } });
  const api = clientFor(server.url);
  const callback = await realm.visit((await api('POST /auth/sso/start', { body: {} })).url, format);
  await api('POST /auth/sso/finish', { body: { answer: callback.search } });
  const called = proxy.asked.map((line) => line.split('/').at(-1));
  expect(called).toEqual(expect.arrayContaining(['openid-configuration', 'token', check]));
});

const call = (env, address) =>
  callService('Pareva', readSettings({ ...throughProxy, ALLOW_PRIVATE_SERVERS: '1', ...env }), address, {
    timeoutMs: 20_000,
  });

test('a call that ends at the proxy is known to have had no effect', async () => {
  const down = (cause) => ({
    kind: 'down',
    message: `Pareva ist nicht erreichbar. Der Proxy stellt keine Verbindung her (${cause}).`,
  });
  const wrongPassword = proxy.url.replace('heim', 'raten');
  const closedPort = await freePort();
  await expect(call({}, `https://localhost:${closedPort}`)).rejects.toMatchObject(down('HTTP 403'));
  await expect(call({ http_proxy: wrongPassword }, giro.url)).rejects.toMatchObject(down('HTTP 407'));
  await expect(
    call({ HTTPS_PROXY: `127.0.0.1:${closedPort}` }, `https://localhost:${securePort}`),
  ).rejects.toMatchObject(down('ECONNREFUSED'));
});

test("it opens no way into the installation's own network", async () => {
  await expect(call({ ALLOW_PRIVATE_SERVERS: '0' }, `https://localhost:${securePort}`)).rejects.toMatchObject({
    kind: 'refused',
    message: expect.stringContaining('im internen Netz'),
  });
  expect(proxy.asked).toEqual([]);
});
