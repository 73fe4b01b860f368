import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt } from 'es-toolkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { remindOfExpiringTokens } from '#backend/people/api-tokens/jobs.ts';
import { personsOfSessions, startSession } from '#backend/people/auth/sessions.ts';
import { SEALED_VALUE, Secrets } from '#backend/platform/secrets.ts';
import { createClient } from '#common/client.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { clientFor, codeOf, day, refusal } from '#test/support/api.ts';
import { PASSWORD, uniqueMail } from '#test/support/factories.ts';
import { tableNames } from '#test/support/schema.ts';
import { activateApp, codeAt, startSetup } from '#test/support/second-factor.ts';
import { belegwerk } from '#test/support/server-process.ts';
import { startTestServer } from '#test/support/server.ts';
import { PAYER_IBAN } from '#test/support/statements.ts';

const { url, knex, smtp, services, environment, owner, visitor, buildUser, buildTenant } = await startTestServer(
  {},
  { mailsOnDemand: true },
);
const tenant = await buildTenant();
const { params } = tenant;
const hall = await tenant.buildBookable({ amount: null });

const BOOKINGS = 'GET /api/{tenantId}/bookings';
const FACTOR = 'GET /api/user/second-factor';

async function signIn({ mail }, code, password = PASSWORD) {
  const client = clientFor(url);
  await client('POST /auth/signin', { body: { id: mail, password, code } });
  return client;
}

const protect = async (user) => ({ ...user, ...(await activateApp(user.api)) });
const buildProtectedUser = async () => protect(await buildUser());
const mailTo = ({ mail }, subject) =>
  smtp.waitFor((received) => received.recipients.includes(mail) && subject.test(received.subject));
const historyOf = async ({ mail }) =>
  (await owner('GET /api/instances/audit', { query: { search: mail } })).map(({ action, actor }) => [action, actor]);
const readDatabase = async () =>
  JSON.stringify(await Promise.all((await tableNames(environment.DATABASE_URL)).map((name) => knex(name))));

describe('a second factor', () => {
  test('the app of these tests gives the code of RFC 6238', () => {
    expect(codeAt('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', 1 - Math.floor(Date.now() / 30_000))).toBe('287082');
  });

  test('needs the password and a first code, ends the other sessions, and is stored unreadably', async () => {
    const kim = await buildUser();
    expect((await refusal(startSetup(kim.api, { password: 'falsch' }))).errors).toHaveProperty('password');
    const { secret, uri } = await startSetup(kim.api);
    expect(uri).toContain(`otpauth://totp/Belegwerk:${encodeURIComponent(kim.mail)}?`);
    const activate = (code) => kim.api('POST /api/user/second-factor/activate', { body: { code } });
    expect((await refusal(activate(codeAt(secret, 5)))).errors).toHaveProperty('code');
    const elsewhere = await signIn(kim);

    const first = codeAt(secret);
    const { recoveryCodes } = await activate(first);
    expect(await kim.api(FACTOR)).toEqual({
      isActive: true,
      isRequired: false,
      isAppUsable: true,
      recoveryCodesLeft: 10,
    });
    expect(await codeOf(elsewhere('GET /auth/me'))).toBe('auth.required');
    expect(await codeOf(activate(first))).toBe('secondFactor.setupExpired');
    expect(await codeOf(signIn(kim, first))).toBe('auth.wrongCode');
    const stored = await readDatabase();
    for (const text of [secret, recoveryCodes[0], recoveryCodes[0].replaceAll('-', '')])
      expect(stored).not.toContain(text);
    await mailTo(kim, /zweiter Faktor ist eingerichtet/);
  });

  test('is asked for only after the right password, and of racing sign-ins with one code one gets in', async () => {
    const kim = await buildProtectedUser();
    const client = clientFor(url);
    expect(await codeOf(client('POST /auth/signin', { body: { id: kim.mail, password: PASSWORD } }))).toBe(
      'auth.codeRequired',
    );
    expect(await codeOf(client('GET /auth/me'))).toBe('auth.required');
    expect(await codeOf(signIn(kim, codeAt(kim.secret, 1), 'falsch'))).toBe('auth.wrongCredentials');

    const older = codeAt(kim.secret);
    const typed = [codeAt(kim.secret, 1).replace(/^.../, '$& '), kim.recoveryCodes[0].toLowerCase()];
    for (const code of typed) {
      const outcomes = await Promise.allSettled([1, 2, 3, 4].map(() => signIn(kim, code)));
      expect(outcomes.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(3).fill('auth.wrongCode'));
    }
    expect((await mailTo(kim, /Wiederherstellungscode wurde verwendet/)).text).toMatch(/Übrige Codes\W+9/);
    // A code that is still within its time ends when a later one is used.
    expect(await codeOf(signIn(kim, older))).toBe('auth.wrongCode');
  });

  test('counts wrong codes that come at once, pauses ever longer, and still takes a recovery code', async () => {
    const kim = await buildProtectedUser();
    const guess = () => refusal(signIn(kim, codeAt(kim.secret, 9)));
    const guesses = await Promise.all(Array.from({ length: 8 }, guess));
    expect(guesses.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([
      401, 401, 401, 401, 401, 429, 429, 429,
    ]);
    expect(await codeOf(signIn(kim, codeAt(kim.secret, 1)))).toBe('request.rateLimited');
    await mailTo(kim, /falsche Codes/);

    await knex('second_factors').where({ userPk: kim.pk }).update({ pausedUntil: 0 });
    // A guess in an open session counts too, also under a key.
    expect((await refusal(startSetup(kim.api, { code: codeAt(kim.secret, 9) }))).errors).toHaveProperty('code');
    expect((await guess()).retryAfter).toBeGreaterThan(100);
    await signIn(kim, kim.recoveryCodes[0]);
    await signIn(kim, codeAt(kim.secret, 1));
  });

  test('outlasts a mailed link for a new password or for the address, and neither opens a session', async () => {
    const kim = await buildProtectedUser();
    const client = clientFor(url);
    const readToken = async (subject) => /token=([\w-]+)/.exec((await mailTo(kim, subject)).text)[1];
    const password = `${PASSWORD}neu`;
    await client('POST /auth/reset', { body: { email: kim.mail } });
    await client('POST /auth/resetpassword', {
      body: { id: kim.mail, password, token: await readToken(/neues Passwort/) },
    });
    await owner('PUT /api/users', { body: { id: kim.mail, isVerified: false } });
    await client('POST /auth/resendverificationemail', { body: { id: kim.mail } });
    await client('POST /auth/verify', { body: { token: await readToken(/bestätigen/) } });
    expect(await codeOf(client('GET /auth/me'))).toBe('auth.required');
    expect(await codeOf(signIn(kim, undefined, password))).toBe('auth.codeRequired');
  });

  test('moves to another app, gets new recovery codes and is turned off, each only with a code', async () => {
    const kim = await buildProtectedUser();
    const change = (what, code) =>
      kim.api(`POST /api/user/second-factor/${what}`, { body: { password: PASSWORD, code } });
    for (const what of ['setup', 'recovery-codes', 'remove'])
      expect((await refusal(change(what))).errors).toHaveProperty('code');

    const moved = await activateApp(kim.api, { code: kim.recoveryCodes[0] });
    for (const code of [codeAt(kim.secret, 1), kim.recoveryCodes[1]])
      expect(await codeOf(signIn(kim, code))).toBe('auth.wrongCode');
    const { recoveryCodes } = await change('recovery-codes', codeAt(moved.secret, 1));
    expect(await codeOf(signIn(kim, moved.recoveryCodes[0]))).toBe('auth.wrongCode');
    await change('remove', recoveryCodes[0]);
    expect((await (await signIn(kim))('GET /auth/me')).user.hasSecondFactor).toBe(false);
  });

  test('when required, leaves staff without one nothing but to set it up, and others alone', async () => {
    const [chief, citizen] = [await buildUser({ isInstanceOwner: 1 }), await buildUser()];
    const clerk = await tenant.buildMember({ manageBookings: ['readAny'] });
    const require = () => chief.api('PUT /api/instances', { body: { requiresSecondFactor: true } });
    expect((await refusal(require())).errors).toHaveProperty('requiresSecondFactor');
    await activateApp(chief.api);
    onTestFinished(() => knex('instance').update({ requiresSecondFactor: false }));
    await require();

    expect((await clerk.api('GET /auth/me')).mustSetUpSecondFactor).toBe(true);
    for (const route of [BOOKINGS, 'GET /api/mybookings', 'GET /api/{tenantId}/live'])
      expect(await codeOf(clerk.api(route, { params }))).toBe('auth.secondFactorRequired');
    const { id } = await tenant.checkOut(hall, {}, { as: clerk.api });
    expect(await knex('bookings').where({ id }).pluck('assignedUserPk')).toEqual([null]);
    const { token } = await startSession(services.db, clerk.pk);
    expect((await personsOfSessions(services.db, [token]))(token), 'an open live stream').toBeUndefined();
    expect(await citizen.api('GET /api/mybookings')).toEqual([]);

    const { recoveryCodes } = await activateApp(clerk.api);
    expect(await clerk.api(BOOKINGS, { params })).toHaveLength(1);
    const body = { password: PASSWORD, code: recoveryCodes[0] };
    expect(await codeOf(clerk.api('POST /api/user/second-factor/remove', { body }))).toBe('secondFactor.mandatory');
    await chief.api('DELETE /api/users/{id}/second-factor', { params: { id: clerk.mail } });
    await activateApp(await signIn(clerk));
    expect(await codeOf(chief.api('DELETE /api/users/{id}/second-factor', { params: { id: chief.mail } }))).toBe(
      'user.protected',
    );
  });

  test.each([
    ['an owner', /^(?!Automatisch)/, (id) => owner('DELETE /api/users/{id}/second-factor', { params: { id } })],
    ['the operator', /Automatisch/, (id) => belegwerk(['reset-second-factor', id], environment)],
  ])('is reset by %s, which ends the sessions and is recorded and mailed', async (_, actor, reset) => {
    const kim = await buildProtectedUser();
    await reset(kim.mail);
    expect(await codeOf(kim.api('GET /auth/me'))).toBe('auth.required');
    expect(await (await signIn(kim))(FACTOR)).toMatchObject({ isActive: false, recoveryCodesLeft: 0 });
    expect((await historyOf(kim))[0]).toEqual(['user.factorReset', expect.stringMatching(actor)]);
    expect((await mailTo(kim, /zurückgesetzt/)).text).toContain('Zurückgesetzt von');
  });
});

describe('a token', () => {
  const TOKENS = '/api/{tenantId}/api-tokens';
  const DESK = { manageBookings: ['create', 'readOwn', 'updateOwn'], manageUsers: ['create'] };

  const bearing = (token) => (route, input) =>
    createClient({ baseUrl: url })(route, { ...input, headers: { Authorization: `Bearer ${token}` } });

  async function makeToken(as, roleId, more = {}, town = tenant) {
    const body = { name: 'Kasse', roleId, validUntil: day(), ...more };
    const made = await as(`POST ${TOKENS}`, { params: town.params, body });
    return { ...made, api: bearing(made.token) };
  }
  const listed = async ({ id }) => (await owner(`GET ${TOKENS}`, { params })).find((token) => token.id === id);

  test('acts with its role under its name, shows its last use, and stops when withdrawn', async () => {
    const clerk = await tenant.buildMember(DESK);
    const program = await makeToken(clerk.api, clerk.roleId);
    expect(await listed(program)).toMatchObject({ state: 'active', validUntil: day(), timeLastUsed: null });

    const booking = await tenant.book(hall, {}, { as: program.api });
    await program.api('PUT /api/{tenantId}/bookings', { params, body: { ...booking, comment: 'Bezahlt' } });
    expect((await program.api(BOOKINGS, { params })).map(({ id }) => id)).toEqual([booking.id]);
    expect(await codeOf(program.api('GET /api/{tenantId}/coupons', { params }))).toBe('auth.forbidden');
    expect((await listed(program)).timeLastUsed).toBeGreaterThan(Date.now() - 60_000);
    expect(await readDatabase()).not.toContain(program.token);

    for (const _ of [1, 2]) await clerk.api(`DELETE ${TOKENS}/{id}`, { params: { ...params, id: program.id } });
    expect(await refusal(program.api(BOOKINGS, { params }))).toMatchObject({
      status: 401,
      detail: expect.stringContaining('zurückgezogen'),
    });
    const audit = (query) => owner('GET /api/{tenantId}/audit', { params, query: { search: 'Kasse', ...query } });
    expect((await audit({ topic: 'bookings' })).map(({ actor }) => actor)).toEqual([
      'Kasse (Programm)',
      'Kasse (Programm)',
    ]);
    expect((await audit()).map(({ action }) => action)).toEqual(['apiToken.withdrawn', 'apiToken.created']);
  });

  test('reaches no other tenant, no account and no token, is no user, and goes with its tenant', async () => {
    const town = await buildTenant();
    const [everything] = await owner('GET /api/{tenantId}/roles', { params: town.params });
    const { api } = await makeToken(owner, everything.id, { name: uniqueMail() }, town);
    expect((await api('GET /api/tenants')).map(({ id }) => id)).toEqual([town.id]);
    const refused = [
      api(BOOKINGS, { params }),
      api('GET /api/{tenantId}/files/get', { params, query: { name: 'protected/plan.pdf' } }),
      api('PUT /api/user', { body: { firstName: 'Chefin' } }),
      api('GET /api/{tenantId}/audit', town),
      makeToken(api, everything.id, {}, town),
    ];
    expect(new Set(await Promise.all(refused.map(codeOf)))).toEqual(new Set(['auth.forbidden']));
    const { id } = await town.checkOut(await town.buildBookable(), {}, { as: api });
    expect(await knex('bookings').where({ id }).pluck('assignedUserPk')).toEqual([null]);

    const { user } = await api('GET /auth/me');
    expect(await owner('GET /api/users/ids')).not.toContain(user.id);
    expect(await owner('GET /api/users', { query: { search: 'Programm' } })).toEqual([]);
    expect(await codeOf(owner('DELETE /api/users/{id}', { params: { id: user.id } }))).toBe('user.notFound');
    await owner('DELETE /api/tenants/{tenantId}', { params: town.params });
    expect(await codeOf(api('GET /auth/me'))).toBe('auth.tokenInvalid');
    expect(await knex('users').where({ mail: user.id })).toEqual([]);
  });

  test('never holds a right that its maker does not hold, then or later', async () => {
    const [clerk, chief] = [
      await tenant.buildMember(DESK),
      await tenant.buildMember({ manageUsers: ['deleteAny'], manageCoupons: ['create'] }),
    ];
    expect(await codeOf(makeToken(clerk.api, chief.roleId))).toBe('auth.forbidden');
    const program = await makeToken(clerk.api, clerk.roleId);
    expect(await codeOf(chief.api(`DELETE ${TOKENS}/{id}`, { params: { ...params, id: program.id } }))).toBe(
      'auth.forbidden',
    );
    for (const [kind, id] of [
      ['users', clerk.mail],
      ['roles', clerk.roleId],
    ])
      expect(String(await owner(`GET /api/{tenantId}/${kind}/{id}/dependents`, { params: { ...params, id } }))).toMatch(
        /Tokens .*„Kasse“/,
      );

    const suspend = (isSuspended) => owner('PUT /api/users', { body: { id: clerk.mail, isSuspended } });
    await suspend(true);
    expect(await codeOf(program.api(BOOKINGS, { params }))).toBe('auth.tokenInvalid');
    await suspend(false);
    expect(await program.api(BOOKINGS, { params })).toEqual([]);
    await owner('POST /api/tenants/{tenantId}/edit-user-roles', { params, body: { userId: clerk.mail, roles: [] } });
    expect(await codeOf(program.api(BOOKINGS, { params }))).toBe('auth.tokenInvalid');
    expect((await listed(program)).state).toBe('paused');
  });

  test('ends with its last day, of which its maker is reminded once', async () => {
    const clerk = await tenant.buildMember(DESK);
    for (const validUntil of [addDays(localDateOf(Date.now()), -1), day(700)])
      expect((await refusal(makeToken(clerk.api, clerk.roleId, { validUntil }))).errors).toHaveProperty('validUntil');
    const program = await makeToken(clerk.api, clerk.roleId);
    const expireIn = (ms) =>
      knex('api_tokens')
        .where({ id: program.id })
        .update({ expiresAt: Date.now() + ms });
    await expireIn(3_600_000);
    await Promise.all([remindOfExpiringTokens.run(services), remindOfExpiringTokens.run(services)]);
    expect(await knex('outbox').where('payload', 'like', '%bald ab%')).toHaveLength(1);
    await mailTo(clerk, /„Kasse“ läuft bald ab/);
    await expireIn(0);
    expect((await refusal(program.api(BOOKINGS, { params }))).detail).toContain('abgelaufen');
  });

  test("is in the OpenAPI document, and a proxy's own header leaves a session alone", async () => {
    const { paths, components } = await visitor('GET /api/openapi.json');
    expect(components.securitySchemes.token).toMatchObject({ type: 'http', scheme: 'bearer' });
    expect(paths['/api/{tenantId}/bookings'].put.security).toEqual([{ session: [] }, { token: [] }]);
    expect(paths[TOKENS].post.security).toEqual([{ session: [] }]);
    const ask = (token) => owner('GET /auth/me', { headers: { Authorization: `Bearer ${token}` } });
    expect((await ask('eyJhbGciOi')).permissions.instanceOwner).toBe(true);
    expect(await codeOf(ask('bwt_unbekannt'))).toBe('auth.tokenInvalid');
  });
});

test('a lost key leaves the recovery codes, and a changed key takes every secret along', async () => {
  const kim = await buildProtectedUser();
  const customer = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'TV Beispiel' } });
  await owner('PUT /api/{tenantId}/customers/{id}/bank-account', {
    params: { ...params, id: customer.id },
    body: { holder: 'TV Beispiel', iban: PAYER_IBAN },
  });
  await owner('PUT /api/instances', { body: { noreplyPassword: 'geheim' } });
  await owner('PUT /api/tenants', { body: { id: tenant.id, noreplyPassword: 'geheim' } });
  await owner('POST /api/{tenantId}/calendar-feeds', { params, body: { bookableId: hall.id, label: 'Tür' } });
  await visitor('POST /auth/reset', { body: { email: kim.mail } });

  const SECRET_KEY = 'the key that takes over';
  const [previous, next] = [services.secrets, new Secrets(SECRET_KEY)];
  services.secrets = next;
  expect((await refusal(signIn(kim, codeAt(kim.secret, 1)))).detail).toContain('neuen Schlüssel');
  expect(await (await signIn(kim, kim.recoveryCodes[0]))(FACTOR)).toMatchObject({ isAppUsable: false });

  const openWith = async (secrets) =>
    (await readDatabase()).match(SEALED_VALUE).flatMap((sealed) => attempt(() => secrets.open(sealed))[1] ?? []);
  const before = await openWith(previous);
  expect(before).toEqual(expect.arrayContaining(['geheim', kim.secret, expect.stringContaining(PAYER_IBAN)]));
  const file = join(environment.DATA_DIR, 'previous.key');
  await writeFile(file, `${environment.SECRET_KEY}\n`);
  const { output } = await belegwerk(['change-key', file, '--yes'], { ...environment, SECRET_KEY });
  expect(output).toContain('Der neue Schlüssel gilt');
  expect([await openWith(previous), await openWith(next)]).toEqual([[], before]);
  await signIn(kim, codeAt(kim.secret, 1));
});
