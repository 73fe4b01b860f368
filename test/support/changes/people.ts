import { clientFor } from '../api.ts';
import { PASSWORD, tenantInput, uniqueMail } from '../factories.ts';
import { tokenBody } from '../requests.ts';
import { activateApp, codeAt, startSetup } from '../second-factor.ts';
import { word } from './scene.ts';

export function listPeopleChanges(scene) {
  const { url, visitor, buildUser, buildTenant, realm, tenant, records } = scene;
  const { of, save, customer, mailedToken, ownSession } = scene;

  const member = async (rights) => ({ body: { userId: (await tenant.buildMember(rights)).mail } });
  async function signUp() {
    const id = uniqueMail();
    await visitor('POST /auth/signup', { body: { id, firstName: 'Kim', lastName: 'Neu', password: PASSWORD } });
    return id;
  }
  async function withSecondFactor() {
    const { api, mail } = await buildUser();
    const { recoveryCodes } = await activateApp(api);
    return { as: api, ...of({ id: mail }), body: { password: PASSWORD, code: recoveryCodes[0] } };
  }
  async function bareToken() {
    const name = word();
    realm.addUser(name);
    return { as: clientFor(url), body: { token: await realm.tokenFor(name) } };
  }

  return {
    'POST /auth/signup': () => ({
      as: visitor,
      body: { id: uniqueMail(), firstName: 'Kim', lastName: 'Neu', password: PASSWORD },
    }),
    'POST /auth/verify': async () => ({ as: visitor, body: { token: await signUp().then(mailedToken) } }),
    'POST /auth/resendverificationemail': async () => ({ as: visitor, body: { id: await signUp() } }),
    'POST /auth/reset': async () => ({ as: visitor, body: { email: (await buildUser()).mail } }),
    'POST /auth/resetpassword': async () => {
      const { api, mail } = await buildUser();
      return { as: api, body: { id: mail, currentPassword: PASSWORD, password: `${PASSWORD}neu` } };
    },
    'POST /auth/signin': async () => ({
      as: clientFor(url),
      body: { id: (await buildUser()).mail, password: PASSWORD },
    }),
    'POST /api/user/second-factor/setup': withSecondFactor,
    'POST /api/user/second-factor/activate': async () => {
      const { api } = await buildUser();
      return { as: api, body: { code: codeAt((await startSetup(api)).secret) } };
    },
    'POST /api/user/second-factor/recovery-codes': withSecondFactor,
    'POST /api/user/second-factor/remove': withSecondFactor,
    'DELETE /api/users/{id}/second-factor': async () => ({ params: (await withSecondFactor()).params }),
    'POST /api/{tenantId}/api-tokens': () => ({ body: tokenBody(records.roles.id) }),
    'POST /auth/signout': ownSession,
    'GET /auth/signout': ownSession,
    'POST /auth/sso/start': () => ({ as: clientFor(url) }),
    'POST /auth/sso/finish': async () => {
      const [as, name] = [clientFor(url), word()];
      realm.addUser(name);
      const callback = await realm.visit((await as('POST /auth/sso/start', { body: {} })).url, name);
      return { as, body: { answer: callback.search } };
    },
    'POST /auth/sso/signup': bareToken,
    'POST /auth/sso/signin': async () => {
      const input = await bareToken();
      await clientFor(url)('POST /auth/sso/signup', input);
      return input;
    },
    'POST /api/tenants': () => ({ body: tenantInput() }),
    'PUT /api/tenants': () => ({ body: { id: tenant.id, name: word() } }),
    'DELETE /api/tenants/{tenantId}': async () => ({ params: (await buildTenant()).params }),
    'PUT /api/users': async () => ({ body: { id: (await buildUser()).mail, firstName: 'Ada' } }),
    'DELETE /api/users/{id}': async () => of({ id: (await buildUser()).mail }),
    'POST /api/tenants/{tenantId}/add-user': async () => ({ body: { userId: (await buildUser()).mail } }),
    'POST /api/tenants/{tenantId}/remove-user': member,
    'POST /api/tenants/{tenantId}/add-owner': member,
    // She takes away her own right to ask.
    'POST /api/tenants/{tenantId}/remove-owner': async () => {
      await member({ isOwner: true });
      const { api, mail } = await tenant.buildMember({ isOwner: true });
      return { as: api, body: { userId: mail } };
    },
    'PUT /api/{tenantId}/roles': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/roles/{id}': async () => of(await save('roles', { name: word() })),
    'PUT /api/{tenantId}/user-groups': () => ({ body: { name: word() } }),
    'DELETE /api/{tenantId}/user-groups/{id}': async () => of(await save('user-groups', { name: word() })),
    'PUT /api/{tenantId}/customers': () => ({ body: { company: word() } }),
    'POST /api/{tenantId}/customers/{id}/merge': async () => ({
      ...of(await customer()),
      body: { duplicateId: (await customer()).id },
    }),
    'DELETE /api/{tenantId}/customers/{id}': async () => of(await customer()),
  };
}
