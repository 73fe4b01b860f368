import { describe, expect, test } from 'vitest';
import { reportUndelivered } from '#backend/features/outbox/notice.ts';
import { refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { services, knex, smtp, owner, buildTenant } = await startTestServer();

const saveInstance = (body) => owner('PUT /api/instances', { body });
const auditOf = ({ params }, query = {}) => owner('GET /api/{tenantId}/audit', { params, query });

const ownServer = {
  useInstanceMail: false,
  noreplyMail: 'post@stadt.example',
  noreplyHost: '127.0.0.1',
  noreplyPort: smtp.port,
  noreplyStarttls: false,
};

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
