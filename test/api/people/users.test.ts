import { describe, expect, test } from 'vitest';
import { codeOf, refusal, signIn } from '#test/support/api.ts';
import { OWNER, PASSWORD } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, owner, buildUser } = await startTestServer({}, { mailsOnDemand: true });

describe('users', () => {
  test('a suspension ends open sessions; the first owner is protected', async () => {
    const { mail: id, api } = await buildUser();
    await owner('PUT /api/users', { body: { id, isSuspended: true } });
    expect(await codeOf(api('GET /auth/me'))).toBe('auth.required');
    expect(await codeOf(signIn(url, id, PASSWORD))).toBe('auth.suspended');

    const second = await buildUser({ isInstanceOwner: 1 });
    expect(await codeOf(second.api('PUT /api/users', { body: { id: OWNER, isSuspended: true } }))).toBe(
      'user.protected',
    );
    expect(await codeOf(second.api('DELETE /api/users/{id}', { params: { id: OWNER } }))).toBe('user.protected');
  });

  test('a profile is trimmed, needs its names, and changes nothing else', async () => {
    const { mail, api } = await buildUser();
    expect((await refusal(api('PUT /api/user', { body: { firstName: ' ' } }))).errors).toEqual({
      firstName: 'Vorname ist erforderlich',
    });
    const saved = await api('PUT /api/user', { body: { id: OWNER, firstName: ' Zoë ', isSuspended: true } });
    expect(saved).toMatchObject({ id: mail, firstName: 'Zoë', isSuspended: false });
    expect(await owner('GET /api/users', { query: { search: 'zoe konto' } })).toMatchObject([{ id: mail }]);
  });
});
