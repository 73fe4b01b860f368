import { describe, expect, test } from 'vitest';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildUser, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const saveInstance = (body) => owner('PUT /api/instances', { body });
const saveRole = ({ params }, body, as = owner) =>
  as('PUT /api/{tenantId}/roles', { params, body: { name: 'Rolle', ...body } });
const onMember = ({ params }, call, body, as = owner) => as(`POST /api/tenants/{tenantId}/${call}`, { params, body });
const auditOf = ({ params }, query = {}) => owner('GET /api/{tenantId}/audit', { params, query });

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
      {
        action: 'role.created',
        subject: 'Pforte',
        changes: ['Buchungen', 'Finanzen'].map((area) => ({ label: `${area} verwalten › Alle lesen`, to: 'Ja' })),
      },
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
