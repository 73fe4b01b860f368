import { describe, expect, test } from 'vitest';
import { codeOf, day, refusal } from '#test/support/api.ts';
import { tenantInput } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { knex, smtp, owner, buildUser, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const saveInstance = (body) => owner('PUT /api/instances', { body });
const auditOf = ({ params }, query = {}) => owner('GET /api/{tenantId}/audit', { params, query });

describe('tenants', () => {
  test('the form’s rules hold on the server, and an old version is refused', async () => {
    const body = tenantInput({
      name: ' ',
      mail: 'amt',
      paymentPurposeSuffix: '1234567890123',
      eventDetailLink: 'stadt',
      bookableDetailLink: 'https://[stadt]/raeume',
    });
    expect((await refusal(owner('POST /api/tenants', { body }))).errors).toEqual({
      name: 'Pflichtfeld',
      mail: 'Muss gültige Email-Adresse sein.',
      paymentPurposeSuffix: 'Maximal 12 Zeichen erlaubt.',
      eventDetailLink: 'Ungültige URL.',
      bookableDetailLink: 'Ungültige URL.',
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
      applications: [
        {},
        { paymentSecret: '********' },
        { paymentSecret: '' },
        { id: 'onSite' },
        { password: '********' },
      ],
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

test('every switch of the settings stays as it was saved', async () => {
  const { id, params } = await buildTenant();
  const account = { noreplyMail: 'amt@stadt.example', noreplyHost: 'mail.stadt.example', noreplyPort: 587 };
  for (const isOn of [true, false]) {
    const { applications } = await owner('GET /api/tenants/{tenantId}', { params });
    const switches = {
      enablePublicStatusView: isOn,
      useInstanceMail: isOn,
      noreplyStarttls: isOn,
      applications: applications.map((application) => ({ ...application, active: isOn })),
    };
    await owner('PUT /api/tenants', { body: { id, ...account, ...switches } });
    expect(await owner('GET /api/tenants/{tenantId}', { params })).toMatchObject(switches);
  }
});
