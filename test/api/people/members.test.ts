import { describe, expect, test } from 'vitest';
import { codeOf, refusal } from '#test/support/api.ts';
import { OWNER, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, buildUser, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const saveInstance = (body) => owner('PUT /api/instances', { body });
const saveRole = ({ params }, body, as = owner) =>
  as('PUT /api/{tenantId}/roles', { params, body: { name: 'Rolle', ...body } });
const saveGroup = ({ params }, body, as = owner) =>
  as('PUT /api/{tenantId}/user-groups', { params, body: { name: 'Gruppe', ...body } });
const onMember = ({ params }, call, body, as = owner) => as(`POST /api/tenants/{tenantId}/${call}`, { params, body });

describe('members, roles and groups', () => {
  test('a role takes effect, and ends, within an open session', async () => {
    const tenant = await buildTenant();
    const { mail: userId, api } = await buildUser();
    const role = await saveRole(tenant, { manageBookings: { readAny: true } });
    const read = () => api('GET /api/{tenantId}/bookings', { params: tenant.params });
    expect(await codeOf(read())).toBe('auth.forbidden');

    expect(await refusal(onMember(tenant, 'add-user', { userId: uniqueMail() }))).toMatchObject({
      status: 404,
      detail: expect.stringContaining('Benutzer nicht gefunden'),
    });
    await onMember(tenant, 'add-user', { userId, roles: [role.id] });
    expect((await refusal(onMember(tenant, 'add-user', { userId }))).detail).toBe('Benutzer existiert bereits');
    expect(await read()).toEqual([]);
    await owner('DELETE /api/{tenantId}/roles/{id}', { params: { ...tenant.params, id: role.id } });
    expect(await codeOf(read())).toBe('auth.forbidden');
  });

  test('nobody grants or takes a right they do not hold, or uses another tenant’s role', async () => {
    const tenant = await buildTenant();
    const [builtIn] = await owner('GET /api/{tenantId}/roles', { params: tenant.params });
    const clerk = await tenant.buildMember({
      manageUsers: ['updateAny', 'deleteAny'],
      manageRoles: ['create', 'updateOwn'],
    });
    const senior = await tenant.buildMember({ manageBookings: ['deleteAny'] });
    const refused = [
      () => saveRole(tenant, { manageBookings: { readAny: true } }, clerk.api),
      () => saveRole(tenant, { freeBookings: true }, clerk.api),
      () => saveRole(tenant, { id: senior.roleId }, clerk.api),
      () => onMember(tenant, 'edit-user-roles', { userId: clerk.mail, roles: [builtIn.id] }, clerk.api),
      () => onMember(tenant, 'edit-user-roles', { userId: senior.mail, roles: [] }, clerk.api),
      () => onMember(tenant, 'add-owner', { userId: clerk.mail }, clerk.api),
      () => onMember(tenant, 'remove-user', { userId: OWNER }, clerk.api),
    ];
    for (const call of refused) expect(await codeOf(call())).toBe('auth.forbidden');
    const own = await saveRole(tenant, { manageUsers: { updateOwn: true } }, clerk.api);
    expect((await saveRole(tenant, { ...own, name: 'Umbenannt' }, clerk.api)).name).toBe('Umbenannt');
    expect(await codeOf(saveRole(tenant, builtIn))).toBe('role.builtIn');

    const foreign = await saveRole(await buildTenant());
    expect(
      (await refusal(onMember(tenant, 'edit-user-roles', { userId: clerk.mail, roles: [foreign.id] }))).status,
    ).toBe(404);
  });

  test('a member becomes an owner within an open session, and a member again', async () => {
    const tenant = await buildTenant({ applications: [{ id: 'pareva', active: true, user: 'geheim' }] });
    const { mail: userId, api, roleId } = await tenant.buildMember({ manageBookables: ['readAny'] });
    const read = () => api('GET /api/tenants/{tenantId}', { params: tenant.params });
    expect((await read()).applications.at(-1)).toEqual({ id: 'pareva', type: 'locker', title: 'Pareva', active: true });

    expect((await onMember(tenant, 'add-owner', { userId })).owner).toEqual(expect.arrayContaining([userId, OWNER]));
    expect((await read()).ownerUserIds).toContain(userId);
    expect((await onMember(tenant, 'remove-owner', { userId })).owner).toEqual([OWNER]);
    expect(await codeOf(saveGroup(tenant, {}, api))).toBe('auth.forbidden');
    expect(await owner('GET /api/users/{id}', { params: { id: userId } })).toMatchObject({ roles: [roleId] });
  });

  test('the last owner stays, also when two demote each other at once', async () => {
    const tenant = await buildTenant();
    for (const call of ['remove-owner', 'remove-user'])
      expect(await codeOf(onMember(tenant, call, { userId: OWNER }))).toBe('owner.last');
    const second = await tenant.buildMember({ isOwner: true });
    await Promise.allSettled([
      onMember(tenant, 'remove-owner', { userId: second.mail }),
      onMember(tenant, 'remove-owner', { userId: OWNER }, second.api),
    ]);
    expect((await owner('GET /api/{tenantId}/users', { params: tenant.params })).owner).toHaveLength(1);
    expect(await codeOf(saveInstance({ ownerUserIds: [] }))).toBe('owner.last');
  });

  test('groups of the instance are its owners’, who may let tenants assign them', async () => {
    const tenant = await buildTenant();
    const { mail: userId, api } = await tenant.buildMember({ isOwner: true });
    expect(await codeOf(saveGroup(tenant, { tenantId: null }, api))).toBe('auth.forbidden');
    const shared = await saveGroup(tenant, { tenantId: null });
    const own = await saveGroup(tenant, {}, api);
    expect((await refusal(saveGroup(tenant, { ...own, tenantId: null }))).errors).toHaveProperty('tenantId');

    const assign = () => onMember(tenant, 'edit-user-groups', { userId, groups: [own.id, shared.id] }, api);
    expect((await refusal(assign())).detail).toBe('Nur Instanzbesitzer können diese Gruppe zuweisen');
    await saveGroup(tenant, { ...shared, allowAssignmentToTenantUsers: true });
    expect((await assign()).users.find((member) => member.userId === userId).groups).toHaveLength(2);
  });
});

test('an owner who is suspended does not count as another owner', async () => {
  const { params, buildMember } = await buildTenant();
  const { mail } = await buildMember({ isOwner: true });
  await owner('PUT /api/users', { body: { id: mail, isSuspended: true } });
  const leaving = owner('POST /api/tenants/{tenantId}/remove-owner', { params, body: { userId: OWNER } });
  expect((await refusal(leaving)).code).toBe('owner.last');
});

test('a change to a member, or a deletion, is refused where its sender saw something else', async () => {
  const { params, buildMember } = await buildTenant();
  const { mail: userId, roleId } = await buildMember({ manageBookings: ['updateAny'] });
  const role = await owner('PUT /api/{tenantId}/roles', { params, body: { name: 'Kasse' } });
  const group = await owner('PUT /api/{tenantId}/user-groups', { params, body: { name: 'Schulen' } });
  const change = (what, body) => owner(`POST /api/tenants/{tenantId}/${what}`, { params, body: { userId, ...body } });
  const read = async () =>
    (await owner('GET /api/{tenantId}/users', { params })).users.find((user) => user.userId === userId);
  const seen = await read();
  await change('edit-user-roles', { roles: [], seen });
  await change('edit-user-groups', { groups: [group.id], seen: { groups: [] } });

  const stale = [
    () => change('edit-user-roles', { roles: [roleId, role.id], seen: { roles: seen.roles } }),
    () => change('edit-user-groups', { groups: [], seen: { groups: seen.groups } }),
    () => change('add-owner', { seen }),
    () => change('remove-owner', { seen: { isOwner: true } }),
    () => change('remove-user', { seen }),
    () => owner('DELETE /api/{tenantId}/roles/{id}', { params: { ...params, id: role.id }, query: { version: 0 } }),
    () =>
      owner('DELETE /api/{tenantId}/user-groups/{id}', { params: { ...params, id: group.id }, query: { version: 0 } }),
    () => owner('DELETE /api/users/{id}', { params: { id: userId }, query: { version: 0 } }),
  ];
  for (const send of stale) expect((await refusal(send())).code, String(send)).toBe('entity.stale');
  expect(await read()).toMatchObject({ roles: [], groups: [group.id], isOwner: false });

  const current = await read();
  await change('remove-user', { seen: current });
  expect((await refusal(change('add-owner', { seen: current }))).detail).toContain('inzwischen entfernt');
});

test('the question before a deletion names what depends on a role, a member, a group or an account', async () => {
  const { params, buildMember, buildBookable } = await buildTenant({ name: 'Bäderamt' });
  const clerk = await buildMember({ manageBookings: ['updateAny'] });
  const group = await owner('PUT /api/{tenantId}/user-groups', { params, body: { name: 'Schulen' } });
  await owner('POST /api/tenants/{tenantId}/edit-user-groups', {
    params,
    body: { userId: clerk.mail, groups: [group.id] },
  });
  const hall = await buildBookable({
    title: 'Lehrbecken',
    permittedUserGroups: [group.id],
    freeBookingUsers: [clerk.mail],
  });
  await buildBookable({ title: 'Sauna', permittedUserGroups: [group.id], permittedUsers: [clerk.mail] });
  const addFeed = (as, label) =>
    as('POST /api/{tenantId}/calendar-feeds', { params, body: { bookableId: hall.id, label } });
  await addFeed(clerk.api, 'Reinigung');
  await addFeed(owner, 'Leitung');
  const mailing = (name, receiverType, to) => ({ name, actions: [{ type: 'email', receiverType, sendTo: [to] }] });
  const states = [mailing('Prüfung', 'role', clerk.roleId), mailing('Abnahme', 'user', clerk.mail)];
  await owner('PUT /api/{tenantId}/workflow', { params, body: { name: 'Vergabe', active: true, states } });
  const ask = (kind, id) => owner(`GET /api/{tenantId}/${kind}/{id}/dependents`, { params: { ...params, id } });
  const feeds = 'Diese Kalender-Abos liefern keine Termine mehr: „Reinigung“.';

  expect(await ask('roles', clerk.roleId)).toEqual([
    '1 Mitglied verliert die Rechte dieser Rolle sofort.',
    'Der Workflow sendet im Status „Prüfung“ E-Mails an diese Rolle. Diese entfallen.',
    feeds,
  ]);
  expect(await ask('users', clerk.mail)).toEqual([expect.stringContaining('„Prüfung“ und „Abnahme“'), feeds]);
  expect(await ask('user-groups', group.id)).toEqual([
    '1 Benutzer gehört zu dieser Gruppe.',
    'Im Portal kann danach niemand mehr buchen: „Lehrbecken“.',
    'Der Zugang zu diesen Angeboten entfällt: „Sauna“.',
  ]);
  expect((await owner('GET /api/users/{id}/dependents', { params: { id: clerk.mail } })).join()).toMatch(
    /Bäderamt.*Abnahme.*Reinigung.*Sauna.*Lehrbecken/,
  );

  await owner('DELETE /api/{tenantId}/roles/{id}', { params: { ...params, id: clerk.roleId } });
  const workflow = await owner('GET /api/{tenantId}/workflow', { params });
  const saved = await owner('PUT /api/{tenantId}/workflow', { params, body: workflow });
  expect(saved.states.map(({ actions }) => actions.length)).toEqual([0, 1]);
});
