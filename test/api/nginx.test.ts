import { createServer } from 'node:http';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listen } from '#backend/http/listener.ts';
import { createClient } from '#common/client.ts';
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

test('the main job runs through nginx with TLS', async () => {
  const tenant = await buildTenant();
  const hall = await tenant.buildBookable({ autoCommitBooking: false });
  const booking = await tenant.checkOut(hall, {}, { as: visitor, headers });

  const signedIn = await visitor.raw('POST /auth/signin', { body: { id: OWNER, password: PASSWORD }, headers });
  const [cookie] = signedIn.headers.getSetCookie();
  expect(cookie).toMatch(/; secure/i);
  expect(signedIn.headers.get('Strict-Transport-Security')).toContain('max-age');
  const released = await visitor('POST /api/{tenantId}/bookings/{id}/commit', {
    params: { ...tenant.params, id: booking.id },
    headers: { ...headers, cookie: cookie.split(';')[0] },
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

test('an event stream passes at once, and does not hold up a shutdown', async () => {
  const stream = createServer((_request, response) => {
    response.setHeader('Content-Type', 'text/event-stream').write('data: 1\n\n');
  });
  const listener = await listen(stream, '127.0.0.1', 0);
  const inFront = await startNginx(Number(new URL(listener.url).port));
  onTestFinished(() => inFront.close());

  const reader = (await inFront.send(inFront.url, { headers: { 'Accept-Encoding': 'gzip' } })).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe('data: 1\n\n');
  await listener.close();
  await expect(reader.read()).rejects.toThrow('aborted');
});
