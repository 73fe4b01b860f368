import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { identifyAccount } from '#backend/platform/mail/pauses.ts';
import { createMailer } from '#backend/platform/mail/transport/mailer.ts';
import { sendBySmtp } from '#backend/platform/mail/transport/smtp.ts';
import { refusal } from '#test/support/api.ts';
import { bookingBody, tenantInput, uniqueMail } from '#test/support/factories.ts';
import { graphAccount, startGraphStandIn } from '#test/support/graph.ts';
import { owner, signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';

const folder = mkdtempSync(join(tmpdir(), 'belegwerk-mail-'));

function certificate(name) {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1 -keyout ${name}.key -out ${name}.pem`;
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'pipe' });
  return { key: readFileSync(join(folder, `${name}.key`)), cert: readFileSync(join(folder, `${name}.pem`)) };
}

const unknownRecipients = new Set();

/** Takes mail only over TLS and with the password. */
const strict = {
  ...certificate('trusted'),
  disabledCommands: [],
  authOptional: false,
  allowInsecureAuth: false,
  onAuth: ({ username, password }, _session, done) =>
    password === ' Geheim ä ' ? done(null, { user: username }) : done(new Error('Wrong password')),
  onRcptTo: ({ address }, _session, done) => done(unknownRecipients.has(address) ? new Error('No such user') : null),
};

const [starttls, implicit, untrusted, plain, graph] = await Promise.all([
  startSmtpServer(strict),
  startSmtpServer({ ...strict, secure: true }),
  startSmtpServer({ ...strict, ...certificate('untrusted') }),
  startSmtpServer(),
  startGraphStandIn(),
]);

// A process of its own, because Node reads further authorities only when it starts.
const server = await startServerProcess({
  DATA_DIR: join(folder, 'data'),
  NODE_EXTRA_CA_CERTS: join(folder, 'trusted.pem'),
  ALLOW_PRIVATE_SERVERS: '1',
  GRAPH_URL: graph.url,
  GRAPH_LOGIN_URL: graph.url,
});
const api = await signInAt(server.url);

afterAll(async () => {
  await server.close();
  graph.close();
  await Promise.all([starttls, implicit, untrusted, plain].map((smtp) => smtp.close()));
  rmSync(folder, { recursive: true });
});

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

const smtpAccount = ({ port }, more = {}) => ({
  noreplyMail: 'buchung@stadt.example',
  noreplyHost: '127.0.0.1',
  noreplyPort: port,
  noreplyUser: 'sportamt',
  noreplyPassword: ' Geheim ä ',
  noreplyStarttls: true,
  ...more,
});

async function buildOffice(settings) {
  const tenant = await api('POST /api/tenants', { body: tenantInput({ useInstanceMail: false, ...settings }) });
  const params = { tenantId: tenant.id };
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: { type: 'room', title: 'Halle', isPublic: true, isScheduleRelated: true, amount: 10 },
  });
  return {
    tenant,
    params,
    book: (more) => api('POST /api/{tenantId}/checkout', { params, body: bookingBody(hall, more) }),
    testMail: (body = {}) => api('POST /api/{tenantId}/mail/test', { params, body }),
    undelivered: () => api('GET /api/{tenantId}/outbox', { params }),
  };
}

const mailAbout = (smtp, { id }) => smtp.waitFor(({ subject }) => subject.includes(id));

describe('SMTP', () => {
  test.each([
    ['STARTTLS', starttls, {}],
    ['implicit TLS', implicit, { noreplyStarttls: false, noreplyImplicitTls: true }],
  ])('a booking is confirmed by %s, in the tenant’s template and with a text part', async (_way, smtp, more) => {
    const genericMailTemplate = '<h1>Eigene Vorlage</h1>{{ content }}';
    const office = await buildOffice({
      ...smtpAccount(smtp, more),
      noreplyDisplayName: 'Hallenbüro',
      genericMailTemplate,
    });
    // Saving what was read keeps the password behind its mask.
    await api('PUT /api/tenants', { body: office.tenant });

    const mail = await mailAbout(smtp, await office.book({ name: '<b>Max</b>' }));
    expect(mail.from.value).toEqual([{ name: 'Hallenbüro', address: 'buchung@stadt.example' }]);
    expect(mail.replyTo.text).toBe(office.tenant.mail);
    expect(mail.html).toMatch(/Eigene Vorlage.*Guten Tag &#60;b&#62;Max/s);
    expect(mail.text).toMatch(/Guten Tag <b>Max<\/b>,.*Angebot: Halle/s);
  });

  test('the test mail tries unsaved settings and names the real cause of a failure', async () => {
    const { testMail } = await buildOffice(smtpAccount(starttls));
    expect(await testMail()).toEqual({ to: owner.mail, isWrittenToFile: false });
    await starttls.waitFor(({ subject, recipients }) => subject === 'Testmail' && recipients[0] === owner.mail);

    const closed = await startSmtpServer();
    await closed.close();
    const failures = [
      [{ noreplyPassword: 'falsch' }, /lehnt Benutzername oder Passwort ab.*535/],
      [smtpAccount(untrusted), /Zertifikat des Mailservers ist nicht vertrauenswürdig/],
      [smtpAccount(plain), /bietet die gewählte Verschlüsselung auf diesem Port nicht an/],
      [{ noreplyStarttls: false, noreplyImplicitTls: true }, /bietet die gewählte Verschlüsselung/],
      [smtpAccount(closed), /nimmt auf diesem Port keine Verbindung an/],
    ];
    for (const [draft, cause] of failures) {
      expect(await refusal(testMail(draft))).toMatchObject({
        code: 'mail.notSent',
        detail: expect.stringMatching(cause),
      });
    }
    expect([...untrusted.mails, ...plain.mails]).toEqual([]);
    expect((await refusal(testMail({ noreplyPort: plain.port }))).errors).toHaveProperty('noreplyPassword');
  });

  test('a password is never sent in the clear, from an account or from SMTP_URL', async () => {
    const passwords = [];
    const careless = await startSmtpServer({
      onAuth: ({ password }, _session, done) => done(null, { user: passwords.push(password) }),
    });
    const { errors } = await refusal(buildOffice(smtpAccount(careless, { noreplyStarttls: false })));
    expect(errors.noreplyUser).toContain('STARTTLS oder SSL/TLS');

    // An account that was stored before that rule, and the operator's server.
    const message = { from: 'a@stadt.example', to: 'b@post.example', text: 'Hallo' };
    const stored = smtpAccount(careless, { noreplyStarttls: false });
    await expect(sendBySmtp({ allowPrivateServers: true }, stored, message)).rejects.toThrow('nur verschlüsselt');
    const mailer = createMailer({ smtpUrl: `smtp://amt:ge%40heim@127.0.0.1:${careless.port}?ignoreTLS=true` });
    await expect(mailer.send(message, 'eins')).rejects.toThrow('nur verschlüsselt');
    mailer.close();
    await careless.close();
    expect([passwords, careless.mails]).toEqual([[], []]);
  });

  test('without a server, the file of a mail goes with an erasure and with its discarded entry', async () => {
    const { book, undelivered, params } = await buildOffice({ useInstanceMail: true });
    const [erased, discarded, kept] = [await book(), await book(), await book()];
    await eventually(undelivered).toHaveLength(3);
    const hasFile = ({ mail }) =>
      readdirSync(join(folder, 'data/mail')).some((name) =>
        readFileSync(join(folder, 'data/mail', name), 'utf8').includes(mail),
      );
    expect([erased, discarded, kept].map(hasFile)).toEqual([true, true, true]);

    await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: erased.id }, body: {} });
    await eventually(undelivered).toHaveLength(4);
    await api('POST /api/{tenantId}/privacy/erase', { params, body: { person: erased.mail } });
    expect([erased, discarded, kept].map(hasFile)).toEqual([false, true, true]);
    const { id } = (await undelivered()).find(({ recipient }) => recipient === discarded.mail);
    await api('POST /api/{tenantId}/outbox/discard', { params, body: { ids: [id] } });
    expect([discarded, kept].map(hasFile)).toEqual([false, true]);
  });

  test('a tenant without an account uses the instance’s, and before there is one, files', async () => {
    const office = await buildOffice({ useInstanceMail: true });
    expect((await office.testMail()).isWrittenToFile).toBe(true);
    const { params } = office;
    expect((await api('GET /api/{tenantId}/mail/state', { params })).state).toBe('noServer');
    const early = await office.book();
    await eventually(office.undelivered).toMatchObject([{ cause: expect.stringContaining('kein Mailserver') }]);
    const mails = await api('GET /api/{tenantId}/bookings/{id}/mails', { params: { ...params, id: early.id } });
    expect(mails).toMatchObject([{ state: 'failed' }]);

    await api('PUT /api/instances', {
      body: { mailEnabled: true, ...smtpAccount(starttls, { noreplyMail: 'post@stadt.example' }) },
    });
    const mail = await mailAbout(starttls, await office.book());
    expect(mail.from.value).toEqual([{ name: 'Sportamt', address: 'post@stadt.example' }]);
    await api('POST /api/{tenantId}/outbox/retry', { params, body: { ids: [mails[0].id] } });
    await mailAbout(starttls, early);
  });

  test('a refused recipient is listed with the cause, and arrives after a retry', async () => {
    const { book, undelivered, params } = await buildOffice(smtpAccount(starttls));
    const mail = uniqueMail();
    unknownRecipients.add(mail);
    const booking = await book({ mail });
    await eventually(undelivered).toMatchObject([
      {
        bookingId: booking.id,
        recipient: mail,
        nextAttempt: null,
        cause: expect.stringMatching(/lehnt den Empfänger ab.*No such user/),
      },
    ]);

    unknownRecipients.clear();
    await api('POST /api/{tenantId}/outbox/retry', { params, body: { ids: [(await undelivered())[0].id] } });
    await mailAbout(starttls, booking);
    await eventually(undelivered).toEqual([]);
    expect(server.output()).not.toContain(mail);
  });

  test('a wrong password pauses the account until the settings are mended', async () => {
    const { book, undelivered, tenant, params } = await buildOffice(
      smtpAccount(starttls, { noreplyPassword: 'falsch' }),
    );
    const booking = await book();
    await eventually(undelivered).toMatchObject([
      { nextAttempt: expect.any(Number), cause: expect.stringContaining('Passwort') },
    ]);
    expect((await api('GET /api/{tenantId}/mail/state', { params })).state).toBe('paused');
    await api('PUT /api/tenants', { body: { id: tenant.id, ...smtpAccount(starttls) } });
    await mailAbout(starttls, booking);
  });

  test('a mail that keeps an account paused can be discarded', async () => {
    const { book, undelivered, params } = await buildOffice(smtpAccount(starttls, { noreplyPassword: 'verkehrt' }));
    await book();
    await eventually(undelivered).toMatchObject([{ nextAttempt: expect.any(Number) }]);
    const ids = (await undelivered()).map(({ id }) => id);
    // It cannot be discarded in the moment in which it is tried again.
    await eventually(() => api('POST /api/{tenantId}/outbox/discard', { params, body: { ids } })).toBeUndefined();
    expect(await undelivered()).toEqual([]);
  });

  test("without MAIL_FROM, one tenant's refused address does not pause another's mail", () => {
    const keyOf = (mailFrom, replyTo) =>
      identifyAccount({ settings: { secretKey: 'k', smtpUrl: 'smtp://relay', mailFrom } }, { account: null, replyTo });
    expect(keyOf(null, 'a@stadt.example')).not.toBe(keyOf(null, 'b@stadt.example'));
    expect(keyOf('amt@stadt.example', 'a@stadt.example')).toBe(keyOf('amt@stadt.example', 'b@stadt.example'));
  });
});

describe('Microsoft Graph', () => {
  const messagesAbout = ({ id }) => graph.messages.filter(({ subject }) => subject.includes(id));

  test('mails share a token, wait as long as the throttling asks, and survive a token’s end', async () => {
    const { book, undelivered } = await buildOffice(graphAccount);
    graph.refusals.push([429, { error: { code: 'TooManyRequests' } }, { 'retry-after': '1.2' }]);
    const first = await book({ mail: 'gast@post.example' });
    await eventually(() => graph.arrivals).toHaveLength(1);
    await eventually(() => messagesAbout(first)).toMatchObject([
      {
        from: { emailAddress: { address: graphAccount.noreplyMail } },
        toRecipients: [{ emailAddress: { address: 'gast@post.example' } }],
        body: { contentType: 'HTML', content: expect.stringContaining('Halle') },
      },
    ]);
    expect(graph.arrivals[1] - graph.arrivals[0]).toBeGreaterThanOrEqual(1200);
    expect(graph.tokens.size).toBe(1);

    graph.tokens.clear();
    const second = await book();
    await eventually(() => messagesAbout(second)).toHaveLength(1);
    await eventually(undelivered).toEqual([]);
  });

  test('a missing permission pauses the account until a test mail passes, and a refused message is final', async () => {
    const { book, undelivered, testMail, params } = await buildOffice({ ...graphAccount, noreplyDisplayName: 'Amt' });
    graph.refusals.push([403, { error: { code: 'ErrorAccessDenied', message: 'Access is denied.' } }]);
    const held = await book();
    await eventually(undelivered).toMatchObject([{ nextAttempt: expect.any(Number) }]);
    expect(await api('GET /api/{tenantId}/mail/state', { params })).toEqual({
      state: 'paused',
      cause: expect.stringContaining('Mail.Send'),
    });
    await testMail();
    await eventually(() => messagesAbout(held)).toHaveLength(1);

    graph.refusals.push([400, { error: { code: 'ErrorInvalidRecipients', message: 'Not a valid recipient.' } }]);
    await book();
    await eventually(undelivered).toMatchObject([{ nextAttempt: null, attempts: 1 }]);
  });

  test('the test mail names a wrong secret, an unknown mailbox and a missing permission', async () => {
    const { testMail } = await buildOffice(graphAccount);
    const causeOf = async (draft) => (await refusal(testMail(draft))).detail;
    expect(await causeOf({ noreplyGraphClientSecret: 'falsch' })).toMatch(/Client-Secret ab.*AADSTS7000215/);
    expect(await causeOf({ noreplyMail: 'niemand@stadt.example' })).toMatch(/kennt das Postfach/);
    graph.refusals.push([403, { error: { code: 'ErrorAccessDenied', message: 'Access is denied.' } }]);
    expect(await causeOf()).toMatch(/Mail\.Send.*Access is denied/);
  });
});

test('a template is previewed, and refused if it is faulty or drops the content', async () => {
  const { params, tenant } = await buildOffice({ useInstanceMail: true });
  const preview = await api('POST /api/{tenantId}/mail/preview', {
    params,
    body: { genericMailTemplate: '<i>{{ senderName }}</i>{{ content }}' },
  });
  expect(preview).toEqual({
    html: expect.stringContaining('<i>Sportamt</i>'),
    text: expect.stringContaining('TEST-0000'),
  });
  for (const genericMailTemplate of ['<p>ohne Inhalt</p>', '{% if %}{{ content }}']) {
    const { errors } = await refusal(api('PUT /api/tenants', { body: { id: tenant.id, genericMailTemplate } }));
    expect(errors).toHaveProperty('genericMailTemplate');
  }
});
