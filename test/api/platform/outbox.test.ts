import { simpleParser } from 'mailparser';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { reportUndelivered } from '#backend/office/outbox/notice.ts';
import { SMTP_TIME_LIMITS } from '#backend/platform/mail/transport/smtp.ts';
import { refusal } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';
import { startSmtpServer } from '#test/support/smtp.ts';

/** What the operator's mail server answers for a recipient, in place of its 250: `{ at, code, text }`. */
const refusals = new Map();
const tried = [];
/** Its final 250 for these recipients comes only when the test says so. */
const slow = new Map();

function answer(at, address, done) {
  const { code, text, ...refused } = refusals.get(address) ?? {};
  done(refused.at === at ? Object.assign(new Error(text), { responseCode: code }) : null);
}

const accepted = [];
const relay = await startSmtpServer({
  onRcptTo({ address }, _session, done) {
    tried.push(address);
    answer('RCPT', address, done);
  },
  async onData(stream, { envelope }, done) {
    const [{ address }] = envelope.rcptTo;
    const { subject } = await simpleParser(stream);
    await slow.get(address);
    if (!refusals.has(address)) accepted.push({ address, subject });
    answer('DATA', address, done);
  },
});
afterAll(() => relay.close());

const { services, knex, smtp, owner, buildTenant } = await startTestServer({ SMTP_URL: relay.url });

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const subjectsTo = (mail) => accepted.filter(({ address }) => address === mail).map(({ subject }) => subject);

const saveInstance = (body) => owner('PUT /api/instances', { body });
const auditOf = ({ params }, query = {}) => owner('GET /api/{tenantId}/audit', { params, query });

const ownServer = {
  useInstanceMail: false,
  noreplyMail: 'post@stadt.example',
  noreplyHost: '127.0.0.1',
  noreplyPort: smtp.port,
  noreplyStarttls: false,
};

describe('a tenant’s mail server inside the installation’s network', () => {
  test('is not reached by a test mail, by address or by name, while the instance’s is', async () => {
    const { params } = await buildTenant();
    for (const noreplyHost of ['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]']) {
      const { detail } = await refusal(
        owner('POST /api/{tenantId}/mail/test', { params, body: { ...ownServer, noreplyHost } }),
      );
      expect(detail).toContain('ALLOW_PRIVATE_SERVERS');
    }
    const testMails = () => smtp.mails.filter(({ subject }) => subject === 'Testmail');
    expect(testMails()).toEqual([]);
    await owner('POST /api/instances/mail/test', { body: { ...ownServer, mailEnabled: true, noreplyPassword: '' } });
    expect(testMails()).toHaveLength(1);
  });

  test('is paused, and its mails wait for other settings', async () => {
    const { id, params, checkOut, buildBookable } = await buildTenant(ownServer);
    const { mail } = await checkOut(await buildBookable());
    const paused = { state: 'paused', cause: expect.stringContaining('internen Netz') };
    await eventually(() => owner('GET /api/{tenantId}/mail/state', { params })).toEqual(paused);
    await owner('PUT /api/tenants', { body: { id, useInstanceMail: true } });
    await eventually(() => subjectsTo(mail)).toHaveLength(1);
  });
});

describe('a refusal', () => {
  test('that is final leaves the mail in the outbox, for those who may change its booking', async () => {
    const tenant = await buildTenant();
    const { params } = tenant;
    const hall = await tenant.buildBookable({ amount: 2 });
    const [first, second] = ['sendasdenied@post.example', uniqueMail()];
    refusals.set(first, { at: 'RCPT', code: 550, text: `5.1.1 <${first}>: User unknown in relay recipient table` });
    refusals.set(second, { at: 'DATA', code: 554, text: '5.7.1 Message refused as spam' });
    const bookings = [await tenant.checkOut(hall, { mail: first }), await tenant.checkOut(hall, { mail: second })];
    const list = (as = owner) => as('GET /api/{tenantId}/outbox', { params });
    const failed = { nextAttempt: null, attempts: 1, cause: expect.stringContaining('Der Mailserver lehnt') };
    await expect.poll(list, { timeout: 30_000 }).toMatchObject([failed, failed]);
    const ids = (await list()).map(({ id }) => id);
    expect(await owner('GET /api/instances/outbox')).toMatchObject([params, params]);

    const clerk = await tenant.buildMember({ manageBookings: ['updateOwn'] });
    expect(await list(clerk.api)).toEqual([]);
    const other = await buildTenant();
    for (const route of ['POST /api/{tenantId}/outbox/retry', 'POST /api/{tenantId}/outbox/discard']) {
      expect((await refusal(clerk.api(route, { params, body: { ids } }))).status).toBe(404);
      expect((await refusal(owner(route, { params: other.params, body: { ids } }))).status).toBe(404);
    }

    await saveInstance({ mailAddress: 'it@stadt.example' });
    await Promise.all([reportUndelivered.run(services), reportUndelivered.run(services)]);
    await eventually(() => subjectsTo('it@stadt.example')).toEqual(['2 Nachrichten nicht zugestellt']);
    expect(await knex('outbox').where('payload', 'like', '%it@stadt.example%')).toHaveLength(1);

    refusals.clear();
    await owner('POST /api/{tenantId}/outbox/discard', { params, body: { ids: [ids[0]] } });
    await owner('POST /api/{tenantId}/outbox/retry', { params, body: { ids } });
    await expect.poll(list, { timeout: 30_000 }).toEqual([]);
    expect(bookings.map(({ mail }) => subjectsTo(mail).length)).toEqual([1, 0]);
    expect((await auditOf(tenant, { search: 'Zustellung' })).map(({ action }) => action)).toEqual([
      'outbox.retried',
      'outbox.discarded',
    ]);
  });

  test('for the moment is tried again', async () => {
    const { params, checkOut, buildBookable } = await buildTenant();
    const mail = uniqueMail();
    refusals.set(mail, { at: 'RCPT', code: 454, text: '4.7.1 Relay access denied' });
    await checkOut(await buildBookable(), { mail });
    await eventually(() => owner('GET /api/{tenantId}/outbox', { params })).toHaveLength(1);
    expect(await knex('mail_pauses').where('cause', 'like', '%454%')).toEqual([]);
    refusals.clear();
    await eventually(() => subjectsTo(mail)).toHaveLength(1);
  });

  test.each([
    ['RCPT', 554, '5.7.1 <geheim@post.example>: Relay access denied', 'leitet'],
    ['RCPT', 530, '5.7.0 Authentication required', 'Anmeldung'],
    ['DATA', 550, '5.7.60 Client does not have permissions to send as this sender', 'Absenderadresse'],
  ])('of the set-up (%s %i) pauses the account, tells staff and loses no mail', async (at, code, text, words) => {
    const { params, checkOut, buildBookable, buildMember } = await buildTenant();
    const [hall, clerk] = [await buildBookable({ amount: 2 }), await buildMember({ manageBookings: ['readOwn'] })];
    const readState = () => clerk.api('GET /api/{tenantId}/mail/state', { params });
    const list = () => owner('GET /api/{tenantId}/outbox', { params });
    const [first, second] = [uniqueMail(), uniqueMail()];
    refusals.set(first, { at, code, text });
    await checkOut(hall, { mail: first });
    await eventually(readState).toEqual({ state: 'paused', cause: expect.stringContaining(words) });
    expect((await readState()).cause).not.toContain('geheim');

    await checkOut(hall, { mail: second });
    const waiting = { nextAttempt: expect.any(Number), cause: expect.stringContaining(words) };
    await eventually(list).toMatchObject([waiting, waiting]);
    expect(tried.filter((address) => [first, second].includes(address))).toEqual([first]);

    // The pause ends when staff ask for it, or when its time is up and a trial succeeds.
    refusals.clear();
    if (at === 'DATA') await knex('mail_pauses').update({ retryAt: 0 });
    else
      await owner('POST /api/{tenantId}/outbox/retry', { params, body: { ids: (await list()).map(({ id }) => id) } });
    await eventually(() => [subjectsTo(first).length, subjectsTo(second).length]).toEqual([1, 1]);
    await eventually(readState).toEqual({ state: 'sending', cause: '' });
  });
});

test('a mail whose final 250 takes long keeps its lease, and is sent once', async () => {
  expect(SMTP_TIME_LIMITS.socketTimeout).toBeGreaterThanOrEqual(10 * 60_000);
  const { id, checkOut, buildBookable } = await buildTenant();
  const [hall, mail] = [await buildBookable(), uniqueMail()];
  let confirm;
  slow.set(mail, new Promise((resolve) => (confirm = resolve)));
  const intervals = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => intervals.mockRestore());
  await checkOut(hall, { mail });
  await eventually(() => tried).toContain(mail);

  const entry = () => knex('outbox').where({ tenantId: id }).first();
  const { dueAt, lease } = await entry();
  const [renew] = intervals.mock.calls.findLast(([, everyMs]) => everyMs === 15_000);
  renew();
  await eventually(async () => (await entry()).dueAt).toBeGreaterThan(dueAt);
  expect(await entry()).toMatchObject({ lease, state: 'pending' });
  confirm();
  await eventually(entry).toMatchObject({ state: 'done', attempts: 1 });
  expect(subjectsTo(mail)).toHaveLength(1);
});
