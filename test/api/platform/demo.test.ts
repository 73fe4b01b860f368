import { expect, test } from 'vitest';
import { prepareFirstRun } from '#backend/cli/first-run.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, services } = await startTestServer({ DEMO_DATA: '1' }, { mailsOnDemand: true });

test('the demo town has two tenants, a three-part hall and a picture for every offer', async () => {
  expect(await visitor('GET /api/tenants/public')).toHaveLength(2);
  const offers = await visitor('GET /api/catalogue');
  expect(offers.find(({ title }) => title === 'Sporthalle am Stadtpark').relatedBookableIds).toHaveLength(3);
  for (const { imgUrl } of offers.filter(({ type }) => type !== 'ticket')) {
    expect((await visitor.fetch(imgUrl)).headers.get('content-type')).toBe('image/jpeg');
  }
});

test('its bookings lie around today, in every state', async () => {
  const bookings = await owner('GET /api/{tenantId}/bookings', { params: { tenantId: 'sportamt' } });
  expect(bookings.length).toBeGreaterThan(150);
  expect(new Set(bookings.map(({ state }) => state)).size).toBe(4);
  expect(new Set(bookings.map(({ timeBegin }) => timeBegin > Date.now())).size).toBe(2);
});

test('its plan has a closure and an event in the hall', async () => {
  const blocks = await services.db.knex('occupancy').where({ tenantId: 'sportamt', bookingPk: null }).orderBy('pk');
  expect(blocks).toMatchObject([{ closurePk: expect.any(Number) }, { eventPk: expect.any(Number) }]);
});

test('it mails none of its invented people', async () => {
  expect(await services.db.knex('outbox')).toMatchObject([
    { state: 'failed', lastError: expect.stringContaining('Beispiel') },
  ]);
});

test('a later start adds nothing', async () => {
  expect(await prepareFirstRun(services)).toBeNull();
  expect(await visitor('GET /api/tenants/public')).toHaveLength(2);
});

test('its online payment can be refunded, and a real account ends its test page for good', async () => {
  const { id: paymentId, bookingId: id, tenantId } = await services.db.knex('online_payments').first();
  const refund = 'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund';
  const payments = await owner(refund, { params: { tenantId, id, paymentId }, body: { amountEur: 10 } });
  expect(payments).toMatchObject([{ state: 'done' }, { kind: 'refund', state: 'done', amountEur: 10 }]);

  const statusAfterSaving = async (paymentMerchantId) => {
    const applications = [{ id: 'giroCockpit', active: true, isDemo: true, paymentMerchantId }];
    await owner('PUT /api/tenants', { body: { id: tenantId, applications } });
    return (await visitor.fetch(`/api/${tenantId}/payments/test-page/${paymentId}`)).status;
  };
  expect([await statusAfterSaving(''), await statusAfterSaving('1234567'), await statusAfterSaving('')]).toEqual([
    200, 404, 404,
  ]);
});
