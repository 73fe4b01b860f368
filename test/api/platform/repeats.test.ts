import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { dropExpiredAnswers } from '#backend/platform/repeats/store.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { startServer } from '#backend/server.ts';
import { api } from '#common/api/index.ts';
import { createClient } from '#common/client.ts';
import { ArrivedEarlier, Unanswered } from '#common/tries.ts';
import { clientFor, codeOf, period, refusal, signIn } from '#test/support/api.ts';
import { prepareChanges } from '#test/support/changes/index.ts';
import { bookingBody, OWNER, PASSWORD } from '#test/support/factories.ts';
import { startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { startKeycloak } from '#test/support/keycloak.ts';
import { startLossyLine } from '#test/support/lossy-line.ts';
import { startPareva } from '#test/support/pareva.ts';
import { isChange, routes } from '#test/support/requests.ts';
import { prepareChecksums } from '#test/support/schema.ts';
import { startTestServer } from '#test/support/server.ts';

// With no job running, every change in the database is a request's.
const WITHOUT_JOBS = { runsJobs: false };

const [giro, pareva] = await Promise.all([startGiroCockpit(), startPareva()]);
const server = await startTestServer({ GIROCOCKPIT_URL: giro.url, ALLOW_PRIVATE_SERVERS: '1' }, WITHOUT_JOBS);
const { url, knex, services, smtp, owner, visitor, buildTenant, buildUser } = server;
const [realm, line] = await Promise.all([startKeycloak(url), startLossyLine(url)]);
const second = await startServer(readSettings({ ...server.environment, PUBLIC_URL: url }), WITHOUT_JOBS);
afterAll(() => Promise.all([giro, pareva, realm, line, second].map(async (part) => part.close())));

const prepare = await prepareChanges(server, { giro, pareva, realm });
const tenant = await buildTenant();
const { params } = tenant;
const lawn = await tenant.buildBookable({ amount: null });

const readChecksums = await prepareChecksums(knex, ['lockCount']);

/** A checksum of every table, but for what only counts locks, and what has reached the outside. */
async function traces(except = []) {
  const stored = (await readChecksums()).filter(({ name }) => !except.includes(name));
  return { stored, mails: smtp.mails.length, refunds: giro.refunds.length };
}

/** A client as the apps have it, with the cookies of `as`, behind the line that loses answers. */
const overLine = (as) => createClient({ baseUrl: line.url, send: as.sendPlainly });

async function loseAnswer(call) {
  const lost = line.cutNext();
  expect(await codeOf(call())).toBe('server.unreachable');
  return lost;
}

const keyed = (key = randomUUID()) => ({ 'Idempotency-Key': key });
const countBookings = async (mail) => (await knex('bookings').where({ mail })).length;

/** A repeat checks the credentials again and opens a session of its own. The first one's cookie never arrived. */
const SIGN_INS = ['POST /auth/signin', 'POST /auth/sso/signin', 'POST /auth/sso/signup'];

const changes = routes.filter((route) => isChange(route) && !api[route].isCallback && !api[route].produces);

test.each(changes)('%s can be repeated after a lost answer', async (route) => {
  const { as, ...input } = await prepare(route);
  const client = overLine(as);
  // Only other programs change things by GET.
  const headers = route.startsWith('GET') ? keyed() : undefined;
  const lost = await loseAnswer(() => client(route, { ...input, headers }));
  expect(lost.status, `test/support/changes needs a request that succeeds: ${lost.body}`).toBe(200);

  const ownSession = SIGN_INS.includes(route) ? ['sessions', 'sso_grants'] : [];
  const before = await traces(ownSession);
  const answer = await client(route, { ...input, headers });
  expect(await traces(ownSession)).toEqual(before);
  // Each start of a sign-on has its own secret, in a cookie.
  if (route === 'POST /auth/sso/start') expect(answer.url).toContain(new URL(JSON.parse(lost.body).url).pathname);
  else expect(answer).toEqual(lost.body ? JSON.parse(lost.body) : undefined);
  if (lost.cookies.some((cookie) => /^belegwerk_session=[^;]/.test(cookie)))
    expect(await as('GET /auth/me'), 'the repeat signs in').toHaveProperty('user');
});

describe('the server', () => {
  const SAVE = 'PUT /api/{tenantId}/bookings';
  const CHECKOUT = 'POST /api/{tenantId}/checkout';
  const REFUND = 'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund';

  test.each([SAVE, 'POST /api/{tenantId}/ledger', 'POST /api/{tenantId}/bookings/bulk-reject', REFUND])(
    'gives repeats of %s that arrive at once, on two servers, the one answer',
    async (route) => {
      const input = { ...(await prepare(route)), headers: keyed() };
      const clients = [owner, await signIn(second.url, OWNER, PASSWORD)];
      const responses = await Promise.all([0, 1, 0, 1, 0, 1].map((at) => clients[at].raw(route, input)));
      const statuses = responses.map(({ headers }) => headers.get('Idempotency-Status'));
      expect(statuses.filter((status) => status === 'first')).toHaveLength(1);
      expect(new Set(await Promise.all(responses.map((response) => response.text()))).size).toBe(1);
    },
  );

  test.each([SAVE, CHECKOUT])('stores nothing of %s if it fails before its answer is kept', async (route) => {
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    const quiet = vi.spyOn(services.log, 'error').mockImplementation(() => {});
    vi.spyOn(services.secrets, 'seal').mockImplementationOnce(() => {
      throw new Error('The server dies here.');
    });
    expect(await codeOf(owner(route, input))).toBe('server.failed');
    quiet.mockRestore();
    expect(await countBookings(input.body.mail)).toBe(0);
    await owner(route, input);
    expect(await countBookings(input.body.mail)).toBe(1);
  });

  test('never runs a change in steps again that was cut off with its server', async () => {
    const input = { ...(await prepare(REFUND)), headers: keyed() };
    const known = await knex('request_keys').pluck('keyHash');
    await owner(REFUND, input);
    await knex('request_keys').whereNotIn('keyHash', known).update({ state: 'running', answer: null, dueAt: 1 });
    const before = await traces();
    expect(await codeOf(owner(REFUND, input))).toBe('request.alreadyDone');
    expect(await traces()).toEqual(before);
  });

  test('repeats the refusal of a refund whose outcome is unknown, and sends no second one', async () => {
    const input = { ...(await prepare(REFUND)), headers: keyed() };
    giro.mood = 'garbled';
    const { code, detail } = await refusal(owner(REFUND, input));
    giro.mood = 'fine';
    const before = await traces();
    expect(await refusal(owner(REFUND, input))).toMatchObject({ code, detail });
    expect([code, await traces()]).toEqual(['payment.refundFailed', before]);
  });

  test('does not remember any other refusal', async () => {
    const room = await tenant.buildBookable();
    const { id } = await tenant.book(room);
    const input = { params, body: bookingBody(room), headers: keyed() };
    expect((await refusal(visitor(CHECKOUT, input))).status).toBe(409);
    await owner('DELETE /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
    expect(await visitor(CHECKOUT, input)).toMatchObject({ mail: input.body.mail });
  });

  test('gives an answer only to the same caller and request, also after a new sign-in', async () => {
    const [kim, other] = [await buildUser(), await buildUser()];
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    const first = await kim.api(CHECKOUT, input);
    for (const stranger of [other.api, visitor])
      expect(await codeOf(stranger(CHECKOUT, input))).toBe('checkout.keyReused');
    expect(await codeOf(kim.api(CHECKOUT, { ...input, body: bookingBody(lawn) }))).toBe('checkout.keyReused');
    expect(await (await signIn(url, kim.mail, PASSWORD))(CHECKOUT, input)).toEqual(first);
  });

  test("gives a clerk's answer to no session that has ended", async () => {
    const clerk = await tenant.buildMember({ isOwner: true });
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    await clerk.api(SAVE, input);
    await knex('sessions').where({ userPk: clerk.pk }).delete();
    expect(await codeOf(clerk.api(SAVE, input))).toBe('auth.required');
  });

  test('tells a file from another of the same name', async () => {
    const headers = keyed();
    const upload = (content) =>
      owner('POST /api/{tenantId}/files', { params, headers, body: { file: new File([content], 'a.txt') } });
    await upload('eins');
    expect(await codeOf(upload('zwei'))).toBe('checkout.keyReused');
  });

  test('uses up no key for a simulation, and never acts when only asked for a replay', async () => {
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    const asking = { ...input, headers: { ...input.headers, 'Idempotency-Replay-Only': 'true' } };
    await visitor(CHECKOUT, { ...input, query: { simulate: true } });
    expect(await codeOf(visitor(CHECKOUT, asking))).toBe('request.notFound');
    expect(await countBookings(input.body.mail)).toBe(0);
    const first = await visitor(CHECKOUT, input);
    expect(await visitor(CHECKOUT, asking)).toEqual(first);
  });

  test('answers a repeat past the rate limit', async () => {
    const guest = clientFor(url);
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    services.settings.rateLimitPerMinute = 1;
    try {
      const first = await guest(CHECKOUT, input);
      expect(await codeOf(tenant.checkOut(lawn))).toBe('request.rateLimited');
      expect(await guest(CHECKOUT, input)).toEqual(first);
    } finally {
      services.settings.rateLimitPerMinute = 0;
    }
  });

  test('keeps an answer sealed for a day, and its key for a month', async () => {
    const input = { params, body: bookingBody(lawn), headers: keyed() };
    await visitor(CHECKOUT, input);
    expect(JSON.stringify(await knex('request_keys'))).not.toMatch(/post\.example|Mustermann/);
    async function letPass(days) {
      await knex('request_keys').decrement('dueAt', days * 86_400_000);
      await dropExpiredAnswers.run(services);
    }
    await letPass(1);
    expect(await knex('request_keys').whereNotNull('answer')).toEqual([]);
    expect(await codeOf(visitor(CHECKOUT, input))).toBe('request.alreadyDone');
    await letPass(30);
    expect(await knex('request_keys')).toEqual([]);
  });

  test.each(['POST /api/{tenantId}/privacy/erase', 'POST /api/privacy/erase'])(
    'forgets answers on %s',
    async (route) => {
      const input = { params, body: bookingBody(lawn), headers: keyed() };
      const { id } = await visitor(CHECKOUT, input);
      await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: {} });
      await owner(route, { params, body: { person: input.body.mail } });
      expect(await codeOf(visitor(CHECKOUT, input))).toBe('request.alreadyDone');
    },
  );

  test('forgets answers with their tenant, but for that of the deletion', async () => {
    const town = await buildTenant();
    await town.checkOut(await town.buildBookable());
    await owner('DELETE /api/tenants/{tenantId}', { params: town.params });
    expect(await knex('request_keys').where({ ofTenant: town.id, state: 'answered' })).toHaveLength(1);
  });

  test.each([
    ['bookings', 'POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release'],
    ['recurring-bookings', 'POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release'],
  ])('shows what a used cancellation link of %s has done, and lets it do no more', async (kind, route) => {
    const input = await prepare(route);
    const cancelled = await visitor(route, input);
    const open = () => visitor(`GET /api/{tenantId}/${kind}/{id}/hooks/{hook}`, { params: input.params });
    expect(await open()).toEqual(cancelled);
    const [{ id }] = [cancelled].flat();
    await owner('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...input.params, id } });
    expect([await codeOf(open()), await codeOf(visitor(route, input))]).toEqual(['link.invalid', 'link.invalid']);
  });
});

describe('a client', () => {
  const SAVE = 'PUT /api/{tenantId}/bookings';
  const bookWith = (client, body) => () => client(SAVE, { params, body });

  test('joins a double click, also where the answer comes between the clicks, and acts on a later one', async () => {
    const body = bookingBody(lawn);
    const book = bookWith(overLine(owner), body);
    vi.useFakeTimers({ toFake: ['Date'] });
    const answers = await Promise.all([book(), book()]).finally(() => vi.useRealTimers());
    answers.push(await book());
    expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
    await expect.poll(async () => (await book()).id, { timeout: 10_000 }).not.toBe(answers[0].id);
    expect(await countBookings(body.mail)).toBe(2);
  });

  test('sends no changed form after a try that has arrived, until it has said so', async () => {
    const [client, body] = [overLine(owner), bookingBody(lawn)];
    const lost = await loseAnswer(bookWith(client, body));
    const changed = bookWith(client, { ...body, ...period('08:00', '09:00') });
    const error = await changed().catch((thrown) => thrown);
    expect([error instanceof ArrivedEarlier, error.answer]).toEqual([true, JSON.parse(lost.body)]);
    expect(await countBookings(body.mail)).toBe(1);
    await changed();
    expect(await countBookings(body.mail)).toBe(2);
  });

  test('tells what became of a try, and never takes it for a later change that was held back', async () => {
    const [client, body] = [overLine(owner), bookingBody(lawn)];
    const errors = [];
    const failing = (sent) => () =>
      bookWith(client, sent)().catch((error) => {
        errors.push(error);
        throw error;
      });
    const lost = await loseAnswer(failing(body));
    await loseAnswer(failing({ ...body, ...period('08:00', '09:00') }));
    expect(errors.map((error) => error instanceof Unanswered)).toEqual([true, false]);
    expect(await errors[0].recall()).toEqual({ answer: JSON.parse(lost.body) });
    expect(await countBookings(body.mail)).toBe(1);
  });

  test("tells a save that is stale by its own lost try from one that is by a colleague's", async () => {
    const client = overLine(owner);
    const { id, version } = await tenant.book(lawn);
    const save = (internalNote) => bookWith(client, { id, version, internalNote });
    await loseAnswer(save('Erste Notiz'));
    const [own, other] = [
      await save('Zweite')().catch((error) => error),
      await save('Dritte')().catch((error) => error),
    ];
    expect([own.document.code, other.document.code]).toEqual(['entity.stale', 'entity.stale']);
    expect([own instanceof ArrivedEarlier, other instanceof ArrivedEarlier]).toEqual([true, false]);
  });

  test('sends the changed form after a try that was refused unheard', async () => {
    const [client, body] = [overLine(owner), bookingBody(lawn)];
    await loseAnswer(bookWith(client, { ...body, ...period('09:00', '08:00') }));
    expect(await bookWith(client, body)()).toMatchObject({ timeBegin: body.timeBegin });
  });

  test('does not pass an old answer off as new after other changes', async () => {
    const client = overLine(owner);
    const at = { params: { ...params, id: (await tenant.book(lawn, { isCommitted: false })).id } };
    const release = () => client('POST /api/{tenantId}/bookings/{id}/commit', at);
    await loseAnswer(release);
    await client('POST /api/{tenantId}/bookings/{id}/reject', { ...at, body: {} });
    await expect(release()).rejects.toBeInstanceOf(ArrivedEarlier);
    await release();
    expect(await owner('GET /api/{tenantId}/bookings/{id}', at)).toMatchObject({ state: 'confirmed' });
  });

  test('nor after a change that got no answer either, or once the user has moved on', async () => {
    const client = overLine(owner);
    const at = { params: { ...params, id: (await tenant.book(lawn, { isCommitted: false })).id } };
    const release = () => client('POST /api/{tenantId}/bookings/{id}/commit', at);
    await loseAnswer(release);
    await loseAnswer(() => client('POST /api/{tenantId}/bookings/{id}/reject', { ...at, body: {} }));
    await expect(release()).rejects.toBeInstanceOf(ArrivedEarlier);
    await loseAnswer(release);
    client.moveOn();
    await expect(release()).rejects.toBeInstanceOf(ArrivedEarlier);
  });

  test('keeps its key through a session that has ended', async () => {
    const { api: clerk, pk, mail } = await tenant.buildMember({ isOwner: true });
    const [client, body] = [overLine(clerk), bookingBody(lawn)];
    const lost = await loseAnswer(bookWith(client, body));
    await knex('sessions').where({ userPk: pk }).delete();
    expect(await codeOf(bookWith(client, body)())).toBe('auth.required');
    await client('POST /auth/signin', { body: { id: mail, password: PASSWORD } });
    expect(await bookWith(client, body)()).toEqual(JSON.parse(lost.body));
  });
});
