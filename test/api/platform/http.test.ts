import { describe, expect, test } from 'vitest';
import { api } from '#common/api/index.ts';
import { clientFor, refusal, signIn } from '#test/support/api.ts';
import { OWNER, PASSWORD } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, owner, visitor, buildTenant, buildUser, knex } = await startTestServer({}, { mailsOnDemand: true });

describe('sessions', () => {
  test.each(['POST', 'GET'])(
    'signing in sets an HttpOnly cookie, and signing out by %s ends the session',
    async (method) => {
      const response = await clientFor(url).raw('POST /auth/signin', {
        body: { id: ` ${OWNER.toUpperCase()} `, password: PASSWORD },
      });
      const [cookie] = response.headers.getSetCookie();
      expect(cookie).toMatch(/samesite=lax.*httponly/i);

      const headers = { cookie: cookie.split(';')[0] };
      expect(await clientFor(url)('GET /auth/me', { headers })).toMatchObject({
        user: { id: OWNER },
        permissions: { instanceOwner: true },
      });
      await clientFor(url)(`${method} /auth/signout`, { headers });
      expect(await refusal(clientFor(url)('GET /auth/me', { headers }))).toMatchObject({ status: 401 });
    },
  );

  test('a wrong password and an unknown address get the same answer', async () => {
    for (const id of [OWNER, 'niemand@post.example']) {
      expect(await refusal(signIn(url, id, 'falsch'))).toMatchObject({
        status: 401,
        code: 'auth.wrongCredentials',
        detail: 'Falsche E-Mail/Passwort',
      });
    }
  });

  test('an expired session is over', async () => {
    const user = await buildUser();
    await knex('sessions')
      .where({ userPk: user.pk })
      .update({ expiresAt: Date.now() - 1 });
    expect(await refusal(user.api('GET /auth/me'))).toMatchObject({ status: 401, title: 'Sitzung abgelaufen' });
  });

  test("permissions list what a member's roles grant in each tenant", async () => {
    const office = await buildTenant();
    const clerk = await office.buildMember({ manageBookings: ['readAny'], adminInterfaces: ['bookings'] });
    expect((await clerk.api('GET /auth/me')).permissions).toMatchObject({
      instanceOwner: false,
      allowCreateTenant: false,
      tenants: [
        {
          tenantId: office.id,
          isOwner: false,
          adminInterfaces: ['bookings'],
          manageBookings: { readAny: true, create: false },
        },
      ],
    });
  });
});

test.each([
  [{ Origin: 'https://fremd.example' }, 403],
  [{ 'Sec-Fetch-Site': 'cross-site' }, 403],
  [{ Origin: url, 'Sec-Fetch-Site': 'same-origin' }, 200],
  [{}, 200],
])('a change with the headers %j gets %s, by GET too', async (headers, status) => {
  const office = await buildTenant();
  const room = await office.buildBookable({ amount: null });
  for (const method of ['POST', 'GET']) {
    const { id } = await office.checkOut(room);
    expect((await owner.fetch(`/api/${office.id}/bookings/${id}/commit`, { method, headers })).status).toBe(status);
  }
});

test.each([
  ['GET', '/api/niemand/bookables/public', 404],
  ['GET', '/api/gibt/es/nicht', 404],
  ['DELETE', '/auth/me', 405],
  ['GET', '/assets/%2e%2e/%2e%2e/package.json', 404],
])('%s %s is a problem document with %s', async (method, path, status) => {
  expect(await (await visitor.fetch(path, { method })).json()).toMatchObject({ status });
});

test('the API description lists every endpoint, and a default makes a field optional', async () => {
  const { paths } = await visitor('GET /api/openapi.json');
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(new Set(described)).toEqual(new Set(Object.keys(api)));
  const { schema } = paths['/api/{tenantId}/checkout'].post.requestBody.content['application/json'];
  expect(schema.properties.bookableItems.items.required).toEqual(['bookableId']);
});
