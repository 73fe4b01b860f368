import { describe, expect, test } from 'vitest';
import { reportUndelivered } from '#backend/features/outbox/notice.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { day, refusal, signIn } from '#test/support/api.ts';
import { OWNER, PASSWORD, tenantInput, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, services, knex, smtp, owner, visitor, buildUser, buildTenant } = await startTestServer();

const codeOf = async (call) => (await refusal(call)).code;
const saveInstance = (body) => owner('PUT /api/instances', { body });
const saveRole = ({ params }, body, as = owner) =>
  as('PUT /api/{tenantId}/roles', { params, body: { name: 'Rolle', ...body } });
const saveGroup = ({ params }, body, as = owner) =>
  as('PUT /api/{tenantId}/user-groups', { params, body: { name: 'Gruppe', ...body } });
const onMember = ({ params }, call, body, as = owner) => as(`POST /api/tenants/{tenantId}/${call}`, { params, body });
const auditOf = ({ params }, query = {}) => owner('GET /api/{tenantId}/audit', { params, query });

const ownServer = {
  useInstanceMail: false,
  noreplyMail: 'post@stadt.example',
  noreplyHost: '127.0.0.1',
  noreplyPort: smtp.port,
  noreplyStarttls: false,
};

describe('tenants', () => {
  test('the form’s rules hold on the server, and an old version is refused', async () => {
    const body = tenantInput({
      name: ' ',
      mail: 'amt',
      paymentPurposeSuffix: '1234567890123',
      eventDetailLink: 'stadt',
    });
    expect((await refusal(owner('POST /api/tenants', { body }))).errors).toEqual({
      name: 'Pflichtfeld',
      mail: 'Muss gültige Email-Adresse sein.',
      paymentPurposeSuffix: 'Maximal 12 Zeichen erlaubt.',
      eventDetailLink: 'Ungültige URL.',
    });
    const { id, version } = await buildTenant();
    for (const taken of [id, 'instances']) expect(await codeOf(buildTenant({ id: taken }))).toBe('tenant.idTaken');
    await owner('PUT /api/tenants', { body: { id, version, name: 'Neu' } });
    expect((await refusal(owner('PUT /api/tenants', { body: { id, version, name: 'Alt' } }))).status).toBe(409);
  });

  test('secrets are never sent back, stored or recorded in the clear', async () => {
    const tenant = await buildTenant();
    const applications = [
      { id: 'giroCockpit', paymentSecret: 'streng-geheim' },
      { id: 'pareva', password: 'streng-geheim' },
    ];
    const ofMail = { noreplyPassword: 'streng-geheim', noreplyGraphClientSecret: 'streng-geheim' };
    const saved = await owner('PUT /api/tenants', { body: { id: tenant.id, ...ofMail, applications } });
    await saveInstance(ofMail);
    // A sealed secret must not leave the server either.
    const masks = { noreplyPassword: '********', noreplyGraphClientSecret: '********' };
    expect(await owner('GET /api/instances')).toMatchObject(masks);
    expect(saved).toMatchObject({
      ...masks,
      applications: [{}, { paymentSecret: '********' }, { paymentSecret: '' }, { password: '********' }],
    });
    const everything = [
      saved,
      await owner('GET /api/instances'),
      await knex('tenants'),
      await knex('instance'),
      await knex('history'),
    ];
    expect(JSON.stringify(everything)).not.toContain('streng-geheim');
    expect((await auditOf(tenant))[0].changes).toContainEqual({ label: 'Passwort', from: '', to: 'neu gesetzt' });
  });

  test('only those allowed create one, and they own it', async () => {
    const { mail, api } = await buildUser();
    const create = () => api('POST /api/tenants', { body: tenantInput() });
    expect(await codeOf(create())).toBe('auth.forbidden');
    await saveInstance({ allowedUsersToCreateTenant: [mail] });
    expect((await create()).ownerUserIds).toEqual([mail]);
    expect(await codeOf(owner('DELETE /api/users/{id}', { params: { id: mail } }))).toBe('owner.last');
  });

  test('a deletion takes all that was announced, unless documents must be kept', async () => {
    const tenant = await buildTenant();
    const { params } = tenant;
    await tenant.checkOut(await tenant.buildBookable());
    expect(await owner('GET /api/tenants/{tenantId}/contents', { params })).toEqual({
      bookables: 1,
      bookings: 1,
      customers: 1,
      members: 1,
      documents: 0,
    });
    await owner('DELETE /api/tenants/{tenantId}', { params });
    for (const table of ['bookings', 'bookables', 'customers', 'roles', 'history'])
      expect(await knex(table).where(params)).toEqual([]);
    expect((await owner('GET /api/instances/audit'))[0]).toMatchObject({
      action: 'tenant.deleted',
      subject: 'Sportamt',
    });

    const billing = await buildTenant({ applications: [{ id: 'invoice', active: true }] });
    const hall = await billing.buildBookable({ autoCommitBooking: true, priceCategories: [{ priceEur: 10 }] });
    await billing.checkOut(hall, { paymentProvider: 'invoice' });
    expect(await codeOf(owner('DELETE /api/tenants/{tenantId}', { params: billing.params }))).toBe(
      'tenant.holdsDocuments',
    );
  });

  test('booking mails link to the offer on the tenant’s own website', async () => {
    const tenant = await buildTenant({
      eventDetailLink: 'https://stadt.example/termine',
      bookableDetailLink: 'https://stadt.example/raeume?seite=2',
    });
    const hall = await tenant.buildBookable();
    const { id } = await tenant.checkOut(hall);
    const { text } = await smtp.waitFor(({ subject }) => subject.includes(id));
    expect(text).toContain(`Mehr zu „Halle“: https://stadt.example/raeume?seite=2&bkid=${hall.id}`);

    const event = await owner('PUT /api/{tenantId}/events', {
      params: tenant.params,
      query: { withTickets: true },
      body: {
        isPublic: true,
        information: { name: 'Konzert', startDate: day(), startTime: '18:00' },
        attendees: { needsRegistration: true, priceCategories: [{ name: 'Erwachsene' }] },
      },
    });
    const ticket = await tenant.checkOut({ id: event.ticketIds[0] });
    const mail = await smtp.waitFor(({ subject }) => subject.includes(ticket.id));
    expect(mail.html).toContain(`href="https://stadt.example/termine?bkid=${event.id}"`);
  });
});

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

describe('the audit log', () => {
  test('says who changed settings, roles, members, prices and offers, and who exported', async () => {
    const tenant = await buildTenant();
    const { params } = tenant;
    const { mail, api } = await tenant.buildMember({ isOwner: true });
    const colleague = await buildUser();
    const hall = await tenant.buildBookable({ title: 'Aula', priceCategories: [{ priceEur: 10 }] });
    const booking = await tenant.checkOut(hall);

    await api('PUT /api/tenants', { body: { id: tenant.id, phone: '0999' } });
    const role = await saveRole(tenant, { name: 'Pforte', manageBookings: { readAny: true } }, api);
    await onMember(tenant, 'add-user', { userId: colleague.mail, roles: [role.id] }, api);
    await api('PUT /api/{tenantId}/bookables', { params, body: { ...hall, priceCategories: [{ priceEur: 12.5 }] } });
    for (const path of [`/csv/${tenant.id}/bookings?search=Mustermann`, `/excel/${tenant.id}/bookings`]) {
      await (await api.fetch(path)).arrayBuffer();
    }

    const entries = await auditOf(tenant, { search: 'kim' });
    expect(entries.toReversed().slice(0, 6)).toMatchObject([
      {
        actor: 'Kim Konto',
        title: 'Mandant geändert',
        changes: [{ label: 'Telefon', from: '01234 5550', to: '0999' }],
      },
      { action: 'role.created', subject: 'Pforte', changes: [{ label: 'Buchungen verwalten › Alle lesen', to: 'Ja' }] },
      { action: 'member.added', subject: colleague.mail, changes: [{ label: 'Rollen', to: 'Pforte' }] },
      { subject: 'Aula', changes: [{ from: expect.stringMatching(/^10,00/), to: expect.stringMatching(/^12,50/) }] },
      { action: 'export.made', subject: expect.stringMatching(/\.csv$/), changes: [{ to: 'Suche' }] },
      { action: 'export.made', subject: expect.stringMatching(/\.xlsx$/) },
    ]);
    expect(JSON.stringify(entries)).not.toContain('Mustermann');

    const actionsOf = async (query) => (await auditOf(tenant, query)).map(({ action }) => action);
    const today = localDateOf(entries[0].time);
    expect(await actionsOf({ search: 'aula 12,50' })).toEqual(['bookable.updated']);
    expect(await actionsOf({ search: 'aula 10,00' })).toEqual(['bookable.updated', 'bookable.created']);
    expect(await actionsOf({ search: colleague.mail })).toEqual(['member.added']);
    expect(
      await actionsOf({ search: `exportiert ${mail}`, startDate: addDays(today, -1), endDate: today }),
    ).toHaveLength(2);
    expect(await actionsOf({ topic: 'access' })).toEqual(['member.added', 'role.created']);
    expect(await actionsOf({ topic: 'bookings', search: booking.id })).toEqual(['booking.created']);
    for (const query of [{ search: booking.id }, { search: '%' }, { startDate: addDays(today, 1) }])
      expect(await actionsOf(query)).toEqual([]);

    const page = await owner.page('GET /api/{tenantId}/audit', { params, query: { limit: 5 } });
    expect([page.total, (await auditOf(tenant, { after: page.next })).length]).toEqual([8, 3]);

    await owner('DELETE /api/users/{id}', { params: { id: colleague.mail } });
    expect((await auditOf(tenant, { topic: 'access' }))[0].subject).toBe('Gelöschtes Konto');
  });

  test('names what changed in the workflow', async () => {
    const tenant = await buildTenant();
    const body = {
      name: 'Vergabe',
      active: true,
      defaultState: 'neu',
      states: [{ id: 'neu', name: 'Eingang', actions: [] }],
    };
    await owner('POST /api/{tenantId}/workflow', { params: tenant.params, body });
    expect((await auditOf(tenant))[0].changes).toContainEqual({
      label: 'Status für neue Buchungen',
      from: '',
      to: 'Eingang',
    });
    const paused = await owner('PUT /api/{tenantId}/workflow', { params: tenant.params, body: { active: false } });
    expect(paused).toMatchObject({ ...body, active: false });
    expect((await auditOf(tenant))[0].changes).toEqual([{ label: 'Aktiv', from: 'Ja', to: 'Nein' }]);
  });

  test('has German words and names in place of codes and ids', async () => {
    const tenant = await buildTenant({ name: 'Bäderamt' });
    const applications = [{ id: 'pmPayment', paymentMode: 'prod' }];
    await owner('PUT /api/tenants', { body: { id: tenant.id, defaultEventCreationMode: 'simple', applications } });
    expect((await auditOf(tenant))[0].changes).toMatchObject([
      { from: 'Detailliert', to: 'Einfach' },
      { from: 'Testbetrieb', to: 'Echtbetrieb' },
    ]);

    const role = await saveRole(tenant, { name: 'Kasse' });
    const roles = [{ tenantId: tenant.id, keycloakRole: 'cashier', tenantRoleId: role.id }];
    await saveInstance({ applications: [{ id: 'keycloak', roleMapping: { roles } }] });
    const [{ changes }] = await owner('GET /api/instances/audit', { query: { search: 'cashier' } });
    expect(changes.slice(-3).map(({ to }) => to)).toEqual(['Bäderamt', 'cashier', 'Kasse']);
  });

  test('the instance has its own, and its settings show in public', async () => {
    await saveInstance({ isTestSystem: true, pageTitlePrefix: 'Musterstadt' });
    expect(await visitor('GET /api/instances/public')).toMatchObject({
      isTestSystem: true,
      pageTitlePrefix: 'Musterstadt',
    });
    expect(await owner('GET /api/instances/audit', { query: { search: 'testsystem' } })).toMatchObject([
      { action: 'instance.updated' },
    ]);
    expect(await auditOf(await buildTenant(), { search: 'testsystem' })).toEqual([]);
  });
});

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

  test('leaves its mails in the outbox, for those who may change their bookings', async () => {
    const tenant = await buildTenant(ownServer);
    const { params } = tenant;
    const hall = await tenant.buildBookable({ amount: 2 });
    const bookings = [await tenant.checkOut(hall), await tenant.checkOut(hall)];
    const list = (as = owner) => as('GET /api/{tenantId}/outbox', { params });
    const failed = { nextAttempt: null, cause: expect.stringContaining('internen Netz') };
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
    expect((await smtp.waitFor(({ recipients }) => recipients[0] === 'it@stadt.example')).subject).toBe(
      '2 Nachrichten nicht zugestellt',
    );
    expect(await knex('outbox').where('payload', 'like', '%it@stadt.example%')).toHaveLength(1);

    await owner('PUT /api/tenants', { body: { id: tenant.id, useInstanceMail: true } });
    await owner('POST /api/{tenantId}/outbox/discard', { params, body: { ids: [ids[0]] } });
    await owner('POST /api/{tenantId}/outbox/retry', { params, body: { ids } });
    await expect.poll(list, { timeout: 30_000 }).toEqual([]);
    expect(bookings.map(({ id }) => smtp.mails.filter(({ subject }) => subject.includes(id)).length)).toEqual([1, 0]);
    expect((await auditOf(tenant, { search: 'Zustellung' })).map(({ action }) => action)).toEqual([
      'outbox.retried',
      'outbox.discarded',
    ]);
  });
});
