import { randomBytes } from 'node:crypto';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createClient } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import { refusal } from '#test/support/api.ts';
import { OWNER, PASSWORD } from '#test/support/factories.ts';
import { freePort, startNginx } from '#test/support/nginx.ts';
import { startTestServer } from '#test/support/server.ts';

const port = await freePort();
const proxy = await startNginx(port);
afterAll(() => proxy.close());
const { smtp, buildTenant } = await startTestServer({ PORT: String(port), PUBLIC_URL: proxy.url, TRUST_PROXY: '1' });

const visitor = createClient({ baseUrl: proxy.url, send: proxy.send });
const headers = { Origin: proxy.url };

const signIn = () => visitor.raw('POST /auth/signin', { body: { id: OWNER, password: PASSWORD }, headers });
const ownerHeaders = async () => ({ ...headers, cookie: (await signIn()).headers.getSetCookie()[0].split(';')[0] });

test('the session is bound to TLS', async () => {
  const answer = await signIn();
  expect(answer.headers.get('Set-Cookie')).toMatch(/; secure/i);
  expect(answer.headers.get('Strict-Transport-Security')).toContain('max-age');
});

test('the main job runs through nginx with TLS', async () => {
  const tenant = await buildTenant();
  const hall = await tenant.buildBookable({ autoCommitBooking: false });
  const booking = await tenant.checkOut(hall, {}, { as: visitor, headers });

  const released = await visitor('POST /api/{tenantId}/bookings/{id}/commit', {
    params: { ...tenant.params, id: booking.id },
    headers: await ownerHeaders(),
  });
  expect(released.isCommitted).toBe(true);
  await smtp.waitFor(({ subject, text }) => text.includes(booking.id) && /freigegeben|bestätigt/i.test(subject + text));

  // The id is the one in nginx's own log.
  expect(await refusal(tenant.checkOut(hall, {}, { as: visitor, headers }))).toMatchObject({
    code: 'checkout.unavailable',
    requestId: expect.stringMatching(/^[\da-f]{32}$/),
  });
});

test('plain HTTP leads to HTTPS', async () => {
  const response = await fetch(`${proxy.plainUrl}/admin?a=1`, { redirect: 'manual' });
  expect(response.headers.get('Location')).toBe('https://buchung.musterstadt.example/admin?a=1');
});

test("a body past nginx's usual limit reaches the server, which refuses it in its own words", async () => {
  const body = { id: OWNER, password: 'x'.repeat(2_000_000) };
  expect(await refusal(visitor('POST /auth/signin', { body }))).toMatchObject({
    status: 413,
    requestId: expect.any(String),
  });
});

test('live updates pass as they come', async () => {
  const tenant = await buildTenant();
  const hall = await tenant.buildBookable();
  const stream = await visitor.raw('GET /api/{tenantId}/live', {
    params: tenant.params,
    headers: { ...(await ownerHeaders()), 'Accept-Encoding': 'gzip' },
  });
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let received = defined((await reader.read()).value);
  expect(received).toContain('event: ready');

  const { id } = await tenant.checkOut(hall, {}, { as: visitor, headers });
  while (!received.includes(id)) received += defined((await reader.read()).value);
  expect(received).toContain('booking.created');
});

test('an upload of several megabytes comes back whole', async () => {
  const { params } = await buildTenant();
  const content = Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(5_000_000)]);
  const { filename } = await visitor('POST /api/{tenantId}/files', {
    params,
    body: { file: new File([content], 'Hallenordnung.pdf'), accessLevel: 'public' },
    headers: await ownerHeaders(),
  });

  const download = await visitor.raw('GET /api/{tenantId}/files/get', { params, query: { name: filename } });
  expect(content.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
});
