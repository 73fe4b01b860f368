import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { recheckGrants } from '#backend/people/sso/grants.ts';
import { clientFor, refusal, signIn } from '#test/support/api.ts';
import { OWNER, PASSWORD } from '#test/support/factories.ts';
import { startKeycloak } from '#test/support/keycloak.ts';
import { activateApp, startSetup } from '#test/support/second-factor.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, knex, services, owner, visitor, buildUser, buildTenant } = await startTestServer(
  {},
  { mailsOnDemand: true },
);
const realm = await startKeycloak(url);
afterAll(() => realm.close());

const configure = (fields) => owner('PUT /api/instances', { body: { applications: [realm.application(fields)] } });

beforeEach(async () => {
  Object.assign(realm, { format: 'opaque', audience: 'belegwerk-api', isDown: false });
  await configure();
});

async function begin(name, body = {}) {
  const api = clientFor(url);
  const started = await api('POST /auth/sso/start', { body });
  return { api, page: new URL(started.url), callback: await realm.visit(started.url, name) };
}

const finish = ({ api, callback }) => api('POST /auth/sso/finish', { body: { answer: callback.search } });

async function signOn(name) {
  const flow = await begin(name);
  return { api: flow.api, ...(await finish(flow)) };
}

async function recheckNow() {
  await knex('sso_grants').update({ checkAt: 0 });
  while (await recheckGrants.run(services));
}

describe('the code flow', () => {
  test('opens an account, with PKCE, and signs out at the provider too', async () => {
    realm.addUser('nora', { email: 'Nora@Stadt.example' });
    const flow = await begin('nora', { redirectUrl: '/admin/buchungen' });
    expect(flow.page.pathname).toBe('/realms/stadt/protocol/openid-connect/auth');
    expect(flow.page.searchParams.get('code_challenge_method')).toBe('S256');
    expect(flow.callback.href).toContain(`${url}/login/sso?code=`);
    expect(await finish(flow)).toMatchObject({
      redirectUrl: '/admin/buchungen',
      user: { id: 'nora@stadt.example', firstName: 'Sam', authType: 'keycloak', isVerified: true },
    });
    expect((await flow.api('GET /auth/me')).user.id).toBe('nora@stadt.example');
    expect(await refusal(finish(flow))).toMatchObject({ code: 'sso.refused' });

    const { ssoSignOutUrl } = await flow.api('POST /auth/signout');
    expect(ssoSignOutUrl).toMatch(/\/protocol\/openid-connect\/logout\?id_token_hint=ey/);
    expect((await refusal(flow.api('GET /auth/me'))).status).toBe(401);
    expect(await (await buildUser()).api('POST /auth/signout')).toEqual({ ssoSignOutUrl: null });
  });

  test("leaves the second factor to the provider, but for an owner's password", async () => {
    const [clerk, chief] = [
      await (await buildTenant()).buildMember({ isOwner: true }),
      await buildUser({ isInstanceOwner: 1 }),
    ];
    await activateApp(clerk.api);
    await knex('instance').update({ requiresSecondFactor: true });
    onTestFinished(() => knex('instance').update({ requiresSecondFactor: false }));
    for (const [name, { mail }] of Object.entries({ clerk, chief })) {
      realm.addUser(`factor-${name}`, { email: mail });
      const { api, ...session } = await signOn(`factor-${name}`);
      expect(session).toMatchObject({ user: { hasSecondFactor: false }, mustSetUpSecondFactor: false });
      expect(await api('GET /api/tenants')).not.toEqual([]);
      if (name === 'clerk') expect((await refusal(startSetup(api))).code).toBe('secondFactor.byProvider');
    }
    expect((await refusal(chief.api('GET /api/tenants'))).code).toBe('auth.secondFactorRequired');
  });

  test('answers a desktop app on its loopback port, and works without a private client', async () => {
    realm.format = 'jwt';
    await configure({ privateClient: '' });
    realm.addUser('theo');
    const flow = await begin('theo', { loopbackPort: 50_123 });
    expect(flow.callback.href).toContain('http://127.0.0.1:50123/callback?code=');
    expect((await finish(flow)).user.id).toBe('theo@stadt.example');
  });

  test("refuses the answer to someone else's sign-on, and says when the provider declined", async () => {
    realm.addUser('ida');
    const [own, other] = [await begin('ida'), await begin('ida')];
    for (const api of [own.api, visitor]) expect((await refusal(finish({ ...other, api }))).code).toBe('sso.refused');
    expect((await refusal(signOn('nobody'))).detail).toContain('abgebrochen oder abgelehnt');
  });

  test('names what is wrong with the set-up', async () => {
    realm.addUser('jan');
    await configure({ privateClientSecret: 'falsch' });
    expect(await refusal(signOn('jan'))).toMatchObject({
      status: 503,
      detail: expect.stringContaining('Client-Secret'),
    });
    const gone = await startKeycloak(url);
    await gone.close();
    const { serverUrl } = realm.application();
    const causes = [
      [{ realm: 'land' }, 'kennt diesen Realm nicht'],
      [{ serverUrl: gone.application().serverUrl }, 'keine Verbindung an'],
      [{ serverUrl: serverUrl.replace('http:', 'https:') }, 'kein https'],
      [{ serverUrl: serverUrl.replace('127.0.0.1', 'localhost') }, 'nennt sich anders'],
    ];
    for (const [fields, cause] of causes) {
      await configure(fields);
      expect(await refusal(signOn('jan'))).toMatchObject({
        code: 'sso.unreachable',
        detail: expect.stringContaining(cause),
      });
    }
    await configure();
    realm.isDown = true;
    expect((await refusal(signOn('jan'))).detail).toContain('Störung');
    realm.isDown = false;
    realm.addUser('jan', { email_verified: false });
    expect((await refusal(signOn('jan'))).detail).toContain('„Trust Email“');
    realm.addUser('jan', { email: undefined });
    expect((await refusal(signOn('jan'))).detail).toContain('keine E-Mail-Adresse');
    await configure({ active: false });
    expect((await refusal(signOn('jan'))).code).toBe('sso.inactive');
  });
});

describe.each(['opaque', 'jwt'])('an access token (%s)', (format) => {
  const byToken = (route, token) => clientFor(url)(`POST /auth/sso/${route}`, { body: { token } });
  beforeEach(async () => {
    realm.format = format;
    if (format === 'jwt') await configure({ privateClient: '' });
  });

  test('signs up, and only then signs in', async () => {
    const { email } = realm.addUser(`neu-${format}`);
    const token = await realm.tokenFor(`neu-${format}`);
    expect(await refusal(byToken('signin', token))).toMatchObject({ status: 404, code: 'user.notFound' });
    expect((await byToken('signup', token)).user.id).toBe(email);
    expect((await byToken('signin', token)).user.id).toBe(email);
  });

  test('starts a session that ends with it, unlike one that can be refreshed', async () => {
    const { email } = realm.addUser(`kurz-${format}`);
    await byToken('signup', await realm.tokenFor(`kurz-${format}`, { expiresIn: 120 }));
    await signOn(`kurz-${format}`);
    const sessions = await knex('sessions')
      .whereIn('userPk', knex('users').where({ mail: email }).select('pk'))
      .orderBy('timeCreated');
    const [bare, refreshed] = sessions.map(({ timeCreated, expiresAt }) => expiresAt - timeCreated);
    expect(bare).toBeGreaterThan(0);
    expect(bare).toBeLessThanOrEqual(120_000);
    expect(refreshed).toBe(12 * 3_600_000);
  });

  test('is refused when expired, made up, for another client, from another issuer or unverified', async () => {
    const { email } = realm.addUser('ben');
    // It signs with the same key, so that only the issuer tells it apart.
    const elsewhere = Object.assign(await startKeycloak(url), { format: 'jwt' });
    elsewhere.addUser('ben');
    const tokens = {
      expired: await realm.tokenFor('ben', { expiresIn: -60 }),
      madeUp: 'a.b.c',
      otherClient: await realm.tokenFor('ben', { clientId: 'kantine' }),
      otherIssuer: await elsewhere.tokenFor('ben'),
    };
    await elsewhere.close();
    for (const [kind, token] of Object.entries(tokens))
      expect(await refusal(byToken('signup', token)), kind).toMatchObject({ status: 401, code: 'sso.refused' });

    for (const claims of [{ email_verified: false }, { email: undefined }]) {
      realm.addUser('ben', claims);
      expect((await refusal(byToken('signup', await realm.tokenFor('ben')))).code).toBe('auth.unverified');
    }
    expect(await knex('users').where({ mail: email })).toEqual([]);
  });
});

test('a token whose audience lacks the private client is refused', async () => {
  realm.addUser('ali');
  realm.audience = 'account';
  expect((await refusal(signOn('ali'))).code).toBe('sso.refused');
});

describe('accounts', () => {
  test('one with the same address is taken over, and only an instance owner keeps the password', async () => {
    const local = await buildUser();
    realm.addUser('kim', { email: local.mail });
    expect((await signOn('kim')).user).toMatchObject({ firstName: 'Kim', authType: 'keycloak' });
    expect((await refusal(local.api('GET /auth/me'))).status).toBe(401);
    expect((await refusal(signIn(url, local.mail, PASSWORD))).code).toBe('auth.wrongCredentials');

    realm.addUser('chefin', { email: OWNER });
    expect((await signOn('chefin')).permissions.instanceOwner).toBe(true);
    await signIn(url, OWNER, PASSWORD);
  });

  test('follow a new address, are not handed to the next holder of an old one, and can be suspended', async () => {
    const user = realm.addUser('eva');
    const { created } = (await signOn('eva')).user;
    realm.addUser('eva2', { email: user.email });
    expect((await refusal(signOn('eva2'))).code).toBe('sso.addressTaken');

    user.email = 'eva.neu@stadt.example';
    expect((await signOn('eva')).user).toMatchObject({ id: user.email, created });
    await owner('PUT /api/users', { body: { id: user.email, isSuspended: true } });
    expect((await refusal(signOn('eva'))).code).toBe('auth.suspended');
  });
});

test('mapped roles come and go with the provider, also in an open session; one given by hand stays', async () => {
  const office = await buildTenant();
  const [desk, cash, byHand] = [
    await office.buildMember({ adminInterfaces: ['bookings'] }),
    await office.buildMember({ adminInterfaces: ['coupons'] }),
    await office.buildMember({ adminInterfaces: ['rooms'] }),
  ];
  const roles = Object.entries({ schalter: desk, kasse: cash, raum: byHand }).map(([keycloakRole, { roleId }]) => ({
    tenantId: office.id,
    keycloakRole,
    tenantRoleId: roleId,
  }));
  await configure({ roleMapping: { active: true, roles } });
  const user = realm.addUser('pia', {
    realm_access: { roles: ['schalter'] },
    resource_access: { belegwerk: { roles: ['kasse'] }, kantine: { roles: ['raum'] } },
  });
  const { api } = await signOn('pia');
  const screens = async () => (await api('GET /auth/me')).permissions.tenants.map((tenant) => tenant.adminInterfaces);
  expect(await screens()).toEqual([['bookings', 'coupons']]);

  Object.assign(user, { realm_access: undefined, resource_access: undefined });
  await recheckNow();
  await expect.poll(screens).toEqual([]);

  await owner('POST /api/tenants/{tenantId}/add-user', {
    params: office.params,
    body: { userId: user.email, roles: [byHand.roleId] },
  });
  user.realm_access = { roles: ['raum', 'kasse'] };
  await signOn('pia');
  expect(await screens()).toEqual([['coupons', 'rooms']]);
  user.realm_access = { roles: [] };
  await signOn('pia');
  expect(await screens()).toEqual([['rooms']]);

  realm.isDown = true;
  await recheckNow();
  expect(await screens()).toEqual([['rooms']]);
  realm.isDown = false;
  realm.users.delete('pia');
  await recheckNow();
  await expect.poll(async () => (await api.fetch('/auth/me')).status).toBe(401);
});
