import { describe, expect, test } from 'vitest';
import { PASSWORD_RULE } from '#common/api/people/accounts.ts';
import { clientFor, refusal, signIn } from '#test/support/api.ts';
import { PASSWORD, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, knex, smtp, visitor, buildUser } = await startTestServer();

const NEW_PASSWORD = 'Größer-als-10';

const signUp = (id, more = {}) =>
  visitor('POST /auth/signup', { body: { id, firstName: 'Nora', lastName: 'Neu', password: PASSWORD, ...more } });
const verify = (token) => visitor('POST /auth/verify', { body: { token } });
const setPassword = (body, as = visitor) =>
  as('POST /auth/resetpassword', { body: { password: NEW_PASSWORD, ...body } });
const codeOf = async (call) => (await refusal(call)).code;

const read = new Set();

/** The token in the next unread mail to an address. */
async function tokenFor(address) {
  const mail = await smtp.waitFor(
    (candidate) => candidate.recipients.includes(address) && /token=/.test(candidate.text) && !read.has(candidate),
  );
  read.add(mail);
  return /token=([\w-]+)/.exec(mail.text)[1];
}

async function resetTokenFor(email) {
  await visitor('POST /auth/reset', { body: { email } });
  return tokenFor(email);
}

const linksOf = (mail) => knex('mailed_links').whereIn('userPk', knex('users').where({ mail }).select('pk'));

describe('signing up', () => {
  test('an account can sign in once its mailed link is used, which works once', async () => {
    const id = uniqueMail();
    await signUp(` ${id.toUpperCase()} `, { company: 'TV Beispiel' });
    expect(await codeOf(signIn(url, id, PASSWORD))).toBe('auth.unverified');

    const token = await tokenFor(id);
    expect(JSON.stringify([await knex('outbox'), await knex('mailed_links')])).not.toContain(token);
    await verify(token);
    const { user, permissions } = await (await signIn(url, id, PASSWORD))('GET /auth/me');
    expect(user).toMatchObject({ id, firstName: 'Nora', company: 'TV Beispiel', isVerified: true });
    expect(permissions).toMatchObject({ instanceOwner: false, tenants: [] });
    expect(await codeOf(verify(token))).toBe('link.invalid');
  });

  test.each(['Kurz-1a', 'nur-klein-123', 'NUR-GROSS-123', 'Ohne-jede-Zahl', 'OhneZeichenÄ123'])(
    'the password %s is refused',
    async (password) => {
      expect((await refusal(signUp(uniqueMail(), { password }))).errors).toEqual({ password: PASSWORD_RULE });
    },
  );

  test('a known address gets the same answer, a mail, and keeps its account', async () => {
    const { mail } = await buildUser();
    expect(await signUp(mail, { password: NEW_PASSWORD })).toBeUndefined();
    await smtp.waitFor(
      ({ recipients, subject }) => recipients.includes(mail) && subject === 'Sie haben bereits ein Konto',
    );
    expect((await (await signIn(url, mail, PASSWORD))('GET /auth/me')).user.firstName).toBe('Kim');
  });

  test('a link confirms the sign-up that it was sent for, and voids the others', async () => {
    const id = uniqueMail();
    await signUp(id);
    const first = await tokenFor(id);
    await signUp(id, { password: NEW_PASSWORD });
    const second = await tokenFor(id);
    await verify(first);
    expect(await codeOf(verify(second))).toBe('link.invalid');
    expect(await codeOf(signIn(url, id, NEW_PASSWORD))).toBe('auth.wrongCredentials');
    await signIn(url, id, PASSWORD);
  });

  test('five sign-ups at once make one account and three mails, and two are told so', async () => {
    const id = uniqueMail();
    const answers = await Promise.allSettled(Array.from({ length: 5 }, () => signUp(id)));
    expect(answers.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(2).fill('request.rateLimited'));
    expect(await knex('users').where({ mail: id })).toHaveLength(1);
    expect(await linksOf(id)).toHaveLength(3);
  });

  test('an expired link is refused, and a new one can be asked for', async () => {
    const id = uniqueMail();
    await signUp(id);
    const expired = await tokenFor(id);
    await linksOf(id).update({ expiresAt: Date.now() - 1 });
    expect(await codeOf(verify(expired))).toBe('link.invalid');
    await visitor('POST /auth/resendverificationemail', { body: { id } });
    await verify(await tokenFor(id));
    await signIn(url, id, PASSWORD);
  });
});

describe('a new password', () => {
  test('an unknown address gets the same answer as a known one', async () => {
    expect(await visitor('POST /auth/reset', { body: { email: uniqueMail() } })).toBeUndefined();
    expect(await visitor('POST /auth/resendverificationemail', { body: { id: uniqueMail() } })).toBeUndefined();
  });

  test('the mailed token sets it once and ends every session', async () => {
    const { mail: id, api } = await buildUser();
    const token = await resetTokenFor(id);
    const outcomes = await Promise.allSettled([setPassword({ id, token }), setPassword({ id, token })]);
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect(await codeOf(api('GET /auth/me'))).toBe('auth.required');
    await signIn(url, id, NEW_PASSWORD);
    await smtp.waitFor(
      ({ recipients, subject }) => recipients.includes(id) && subject === 'Ihr Passwort wurde geändert',
    );
  });

  test("it is refused without proof, for another's account, and with a link of another kind", async () => {
    const [own, other] = [await buildUser(), await buildUser()];
    const token = await resetTokenFor(own.mail);
    expect(await codeOf(setPassword({ id: own.mail }))).toBe('auth.required');
    expect(await codeOf(setPassword({ id: other.mail, token }))).toBe('link.invalid');
    expect(await codeOf(setPassword({ id: other.mail, currentPassword: PASSWORD }, own.api))).toBe('auth.forbidden');
    expect(await codeOf(verify(token))).toBe('link.invalid');
    for (const currentPassword of [undefined, 'falsch']) {
      expect((await refusal(setPassword({ id: own.mail, currentPassword }, own.api))).errors).toHaveProperty(
        'currentPassword',
      );
    }
    await Promise.all([signIn(url, own.mail, PASSWORD), signIn(url, other.mail, PASSWORD)]);
  });

  test('changing it keeps this device signed in and signs out the others', async () => {
    const { mail: id, api } = await buildUser();
    const otherDevice = await signIn(url, id, PASSWORD);
    await setPassword({ id, currentPassword: PASSWORD }, api);
    expect((await api('GET /auth/me')).user.id).toBe(id);
    expect(await codeOf(otherDevice('GET /auth/me'))).toBe('auth.required');
  });

  test.each([{ authType: 'keycloak' }, { isSuspended: 1 }])(
    'a link no longer works once the account has %o',
    async (change) => {
      const { mail: id, pk } = await buildUser();
      const token = await resetTokenFor(id);
      await knex('users').where({ pk }).update(change);
      expect(await codeOf(setPassword({ id, token }, clientFor(url)))).toBe('link.invalid');
    },
  );
});

test('a fourth mail is refused alike with and without an account, and every accepted request gets its mail', async () => {
  const [known, unverified, unknown] = [(await buildUser()).mail, uniqueMail(), uniqueMail()];
  await signUp(unverified);
  const requests = {
    resend: (id) => visitor('POST /auth/resendverificationemail', { body: { id } }),
    reset: (email) => visitor('POST /auth/reset', { body: { email } }),
  };
  for (const ask of Object.values(requests)) {
    const refusals = [];
    for (const address of [known, unverified, unknown]) {
      for (let count = 0; count < 3; count++) await ask(address);
      const { status, title, detail } = await refusal(ask(address));
      refusals.push({ status, title, detail });
    }
    expect(refusals[0]).toMatchObject({ status: 429, title: 'Keine weitere E-Mail gesendet' });
    expect(refusals).toEqual(Array(3).fill(refusals[0]));
  }
  await signUp(known);
  expect([(await linksOf(known)).length, (await linksOf(unverified)).length]).toEqual([3 + 1, 1 + 3 + 3]);
});
