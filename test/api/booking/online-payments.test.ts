import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { checkOnlinePayments } from '#backend/booking/online-payments/jobs.ts';
import { setPaused } from '#backend/platform/system/pause.ts';
import { period, refusal } from '#test/support/api.ts';
import { bookingBody } from '#test/support/factories.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { buildPayingOffice } from '#test/support/online-payments.ts';
import { pmAccount, startPmPayment } from '#test/support/pm-payment.ts';
import { startTestServer } from '#test/support/server.ts';

const [giro, pm] = await Promise.all([startGiroCockpit(), startPmPayment()]);
const server = await startTestServer({ GIROCOCKPIT_URL: giro.url, ...pm.env }, { mailsOnDemand: true });
const { services, knex, smtp, owner, visitor } = server;
const office = (account, offer) => buildPayingOffice(server, account, offer);
const { providerTimeoutMs } = services.settings;
afterAll(() => Promise.all([giro.close(), pm.close()]));
afterEach(() => {
  giro.mood = pm.mood = 'fine';
  giro.faults.refund = null;
  Object.assign(services.settings, { providerTimeoutMs });
});

describe.each([
  ['GiroCockpit', giro, giroAccount],
  ['pmPayment', pm, pmAccount],
])('%s', (_, provider, account) => {
  test('a payment names the Kassenzeichen under which the treasury gets its claim', async () => {
    const town = await office(account);
    await owner('PUT /api/tenants', { body: { id: town.id, cashReferencePattern: '51.{NNNN}{P}' } });
    await provider.finish(await town.start(await town.order())).notify();
    const page = provider.pages.at(-1);
    expect(page.purpose ?? page.desc).toBe('51.00011 Gruenhalle');
    const { lines } = await owner('GET /api/{tenantId}/handovers/preview', { params: town.params });
    expect(lines).toMatchObject([{ reference: '51.00011', amountEur: 19.99 }]);
  });

  test('a booking is held, then paid once by all that is reported at once', async () => {
    const town = await office(account);
    const booking = await town.order();
    expect(booking).toMatchObject({ state: 'requested', isPayed: false, paymentProvider: account.id });
    expect(Math.round((booking.holdUntil - booking.timeCreated) / 60_000)).toBe(30);
    expect(await town.subjects(booking)).toEqual([]);
    expect((await refusal(town.order())).status).toBe(409);

    const url = await town.start(booking);
    expect(await town.start(booking), 'a second click').toBe(url);
    const page = provider.pages.at(-1);
    expect([page.amount, page.purpose ?? page.desc]).toEqual(['1999', `${booking.id} Gruenhalle`]);

    const { notify, comeBack } = provider.finish(url);
    const answers = await Promise.all([notify(), comeBack(), notify(), comeBack(), notify()]);
    expect(answers.map(({ status }) => status)).toEqual([200, 303, 200, 303, 200]);
    expect(answers[1].headers.get('location')).toContain(`/payment/redirection?tenant=${town.id}&id=${booking.id}`);
    expect((await notify()).status).toBe(200);

    const paid = await town.read(booking);
    expect(paid).toMatchObject({ state: 'confirmed', paidEur: 19.99, paymentMethod: 'PAYPAL', holdUntil: null });
    expect(paid.attachments.map(({ type }) => type)).toEqual(['receipt']);
    expect(await town.ledger()).toEqual([1999]);
    expect(await town.subjects(booking)).toEqual([
      `Ihre Buchung ${booking.id} ist bestätigt`,
      expect.stringContaining(paid.attachments[0].title.replace('.pdf', '')),
    ]);
    expect(await refusal(town.start(booking))).toMatchObject({
      code: 'payment.notPayable',
      detail: 'Die Buchung ist bereits bezahlt.',
    });
  });

  test('a payer who comes back by GET, before any notification, finds the booking paid', async () => {
    const town = await office(account);
    const booking = await town.order();
    const { returnUrl, fields } = provider.finish(await town.start(booking));
    const answer = await fetch(`${returnUrl}&${new URLSearchParams(fields).toString()}`, { redirect: 'manual' });
    expect(answer.headers.get('location')).toContain(`/payment/redirection?tenant=${town.id}&id=${booking.id}`);
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', paidEur: 19.99 });
  });

  test('a wrong amount, an altered message and the message of another payment pay nothing', async () => {
    const town = await office(account);
    const [booking, other] = [await town.order(), await town.order(period('10:00', '11:00'))];
    const url = await town.start(booking);
    const cancelled = provider.finish(url, { isPaid: false });
    await cancelled.notify({ gcResultPayment: '4000', status: '1' });
    await cancelled.comeBack({ gcResultPayment: '4000', status: '1' });
    const genuine = provider.finish(await town.start(other));
    expect((await cancelled.notify(genuine.fields)).status).toBe(400);
    expect((await visitor.fetch(`/api/${town.id}/payments/notify?payment=nothing`)).status).toBe(400);

    const short = provider.finish(url, { cents: 999 });
    expect((await short.notify()).status).toBe(400);
    await short.comeBack();
    await owner('POST /api/{tenantId}/bookings/{id}/online-payments/check', town.of(booking));
    expect(await town.read(booking)).toMatchObject({ state: 'requested', paidEur: 0 });
    expect(await town.tries(booking)).toMatchObject([
      { state: 'uncertain', message: expect.stringContaining('9,99 EUR statt 19,99') },
    ]);

    const remove = () => owner('DELETE /api/{tenantId}/bookings/{id}', town.of(booking));
    expect((await refusal(remove())).detail).toContain('mit falschem Betrag');
    const [{ id: paymentId }] = await town.tries(booking);
    const clear = () =>
      owner('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/clear', town.of(booking, { paymentId }));
    await clear();
    expect((await refusal(clear())).status).toBe(409);
    await short.notify();
    await owner('POST /api/{tenantId}/bookings/{id}/online-payments/check', town.of(booking));
    expect(await town.tries(booking), 'reported again').toMatchObject([{ state: 'cleared' }]);
    expect(await town.ledger()).not.toContain(999);
    expect((await town.read(booking)).paidEur).toBe(0);
    await remove();
  });

  test('too much money, or the right amount in another currency, pays nothing', async () => {
    const town = await office(account);
    const booking = await town.order();
    const url = await town.start(booking);
    expect((await provider.finish(url, { cents: 2000 }).notify()).status).toBe(400);
    // pmPayment knows only euros.
    if (provider === giro) {
      giro.pages.at(-1).currency = 'CHF';
      expect((await giro.finish(url, { cents: 1999 }).notify()).status).toBe(400);
    }
    expect(await town.read(booking)).toMatchObject({ state: 'requested', paidEur: 0 });
  });

  test('after a failure there is another try, and a failure that comes late undoes nothing', async () => {
    const town = await office(account);
    const booking = await town.order();
    const first = await town.start(booking);
    const failure = provider.finish(first, { isPaid: false });
    await failure.comeBack();
    expect(await town.standing(booking)).toMatchObject({
      stage: 'due',
      dueEur: 19.99,
      failure: 'Die Zahlung wurde abgebrochen.',
    });

    const second = await town.start(booking);
    expect(second).not.toBe(first);
    await provider.finish(second).comeBack();
    expect((await failure.notify()).status).toBe(200);
    expect((await town.standing(booking)).stage).toBe('paid');
    expect((await town.tries(booking)).map(({ state }) => state)).toEqual(['failed', 'done']);
  });

  test('a lost notification is found by the timed query, by a new start, and before the lapse', async () => {
    const town = await office(account, { amount: 3 });
    const bookings = [await town.order(), await town.order(), await town.order()];
    for (const booking of bookings) provider.finish(await town.start(booking));

    await knex('online_payments').where({ bookingId: bookings[0].id }).update({ checkAt: 1 });
    await checkOnlinePayments.run(services);
    await expect.poll(() => town.ledger(), { timeout: 20_000 }).toEqual([1999]);
    expect((await refusal(town.start(bookings[1]))).code).toBe('payment.notPayable');
    await town.endHolds();
    for (const booking of bookings)
      expect(await town.read(booking)).toMatchObject({ state: 'confirmed', paidEur: 19.99 });
  });

  test('a provider that is down, slow or garbled loses no booking', async () => {
    const town = await office(account);
    const booking = await town.order();
    for (const mood of ['down', 'garbled', 'slow', ...(provider === giro ? ['forged'] : [])]) {
      provider.mood = mood;
      Object.assign(services.settings, { providerTimeoutMs: mood === 'slow' ? 200 : providerTimeoutMs });
      expect(await refusal(town.start(booking)), mood).toMatchObject({ status: 503, code: 'payment.providerDown' });
    }
    expect((await town.tries(booking))[2].message).toContain('nicht rechtzeitig');
    provider.mood = 'fine';
    Object.assign(services.settings, { providerTimeoutMs });
    await provider.finish(await town.start(booking)).notify();
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', isPayed: true });
  });

  test('in test mode it is offered to staff alone, and settles nothing', async () => {
    const town = await office({ ...account, paymentMode: 'test' }, { amount: 5 });
    const { params } = town;
    const offeredTo = (as) => as('GET /api/tenants/{tenantId}/payment-apps', { params });
    const { api: clerk } = await town.buildMember({ manageBookings: ['readAny'] });
    const { api: outsider } = await (await office(account)).buildMember({ manageBookings: ['readAny'] });
    expect([await offeredTo(visitor), await offeredTo(outsider)]).toEqual([[], []]);
    expect(await offeredTo(clerk)).toMatchObject([{ id: 'onSite' }, { id: account.id, isTest: true }]);
    expect((await refusal(town.order({ paymentProvider: account.id }))).errors).toHaveProperty('paymentProvider');
    expect(await town.order()).toMatchObject({ state: 'confirmed', paymentProvider: 'onSite' });

    const body = bookingBody(town.hall, { paymentProvider: account.id });
    const booking = await clerk('POST /api/{tenantId}/checkout', { params, body });
    expect((await refusal(town.start(booking))).detail).toContain('keine Online-Zahlung');
    expect((await town.standing(booking)).stage).toBe('unavailable');
    const link = owner('POST /api/{tenantId}/bookings/{id}/online-payments/link', town.of(booking));
    expect((await refusal(link)).code).toBe('payment.notPayable');

    const { url } = await clerk('POST /api/{tenantId}/payments', { params, body: { bookingId: booking.id } });
    // The payment stays a test, whatever becomes of the settings.
    await owner('PUT /api/tenants', { body: { id: town.id, applications: [account] } });
    const { notify, comeBack } = provider.finish(url);
    expect([(await notify()).status, (await comeBack()).status]).toEqual([200, 303]);
    expect(await town.standing(booking)).toMatchObject({ stage: 'due', isTested: true, isPending: false });
    expect(await town.tries(booking)).toMatchObject([{ state: 'tested', isTest: true, refundableEur: 0 }]);
    await town.endHolds();
    await notify();
    expect(await town.read(booking)).toMatchObject({ state: 'cancelled', paidEur: 0, attachments: [] });
    expect(await town.ledger()).toEqual([]);
    expect((await owner('GET /api/tenants/{tenantId}', { params })).receiptCount).toBe(0);
  });

  test('the connection test tries unsaved settings, in the chosen mode', async () => {
    const { params, buildMember } = await office(account);
    const tryOut = (fields, as = owner) =>
      as('POST /api/{tenantId}/payments/connection-test', {
        params,
        body: { applications: [{ ...account, ...fields }] },
      });
    await tryOut({ paymentSecret: '********', paymentMode: 'test' });
    await tryOut({ paymentMode: 'prod' });
    expect(provider.pages.slice(-2).map((page) => page.test ?? page.system)).toEqual(
      provider === giro ? ['1', '0'] : ['test', 'prod'],
    );
    expect((await refusal(tryOut({ paymentSecret: 'falsch' }))).detail).toMatch(/Schlüssel stimmen nicht|Invalid hash/);
    expect((await refusal(tryOut({ paymentSecret: '' }))).detail).toContain('unvollständig');
    expect((await refusal(tryOut({}, (await buildMember({ manageBookings: ['updateAny'] })).api))).status).toBe(403);
  });
});

test("pmPayment's unsigned notification is repeated while it cannot be confirmed, and it has no refund", async () => {
  const town = await office(pmAccount);
  const booking = await town.order();
  const { notify } = pm.finish(await town.start(booking));
  pm.mood = 'down';
  expect((await notify()).status).toBe(503);
  expect(await town.ledger()).toEqual([]);
  pm.mood = 'fine';
  await notify();
  const [payment] = await town.tries(booking);
  expect(payment).toMatchObject({ state: 'done', refundableEur: 0 });
  expect((await refusal(town.refund(booking, payment, 1))).detail).toContain('kennt keine Erstattung');
});

test("GiroCockpit is asked about the undecided one of a page's transactions", async () => {
  const town = await office(giroAccount);
  const booking = await town.order();
  const url = await town.start(booking);
  await giro.finish(url, { isPaid: false, transaction: 'card' }).notify();
  await giro.finish(url, { result: '4152', transaction: 'paypal' }).notify();
  const check = () => owner('POST /api/{tenantId}/bookings/{id}/online-payments/check', town.of(booking));
  await check();
  expect(await town.ledger()).toEqual([]);

  giro.finish(url, { transaction: 'paypal' });
  const [payment] = await check();
  expect(await town.read(booking)).toMatchObject({ state: 'confirmed', paidEur: 19.99 });
  await town.refund(booking, payment, 1);
  expect(giro.refunds.at(-1).txreference).toBe(`paypal-${giro.pages.at(-1).reference}`);
});

test('a request gets its link with the release, and again on demand', async () => {
  const town = await office(giroAccount, { autoCommitBooking: false });
  const booking = await town.order();
  expect(booking).toMatchObject({ state: 'requested', holdUntil: null });
  expect((await refusal(town.start(booking))).detail).toContain('erst nach ihrer Freigabe');
  await owner('POST /api/{tenantId}/bookings/{id}/commit', town.of(booking));
  await owner('POST /api/{tenantId}/bookings/{id}/online-payments/link', town.of(booking));
  for (const wording of [`${booking.id} ist bestätigt`, `Zahlungslink für die Buchung ${booking.id}`]) {
    const { text } = await smtp.waitFor(({ subject }) => subject.includes(wording));
    expect(text).toContain(`/payment/redirection?tenant=${town.id}&id=${booking.id}`);
  }
  await giro.finish(await town.start(booking)).notify();
  expect((await town.read(booking)).isPayed).toBe(true);
});

describe('a refund', () => {
  async function paidBooking() {
    const town = await office(giroAccount);
    const booking = await town.order();
    await giro.finish(await town.start(booking)).notify();
    return { town, booking, payment: (await town.tries(booking))[0] };
  }

  test('goes back in parts, never past what was paid, and needs the right', async () => {
    const { town, booking, payment } = await paidBooking();
    const reader = await town.buildMember({ manageBookings: ['readAny'] });
    expect((await refusal(town.refund(booking, payment, 5, reader.api))).status).toBe(403);
    expect((await refusal((await office(giroAccount)).refund(booking, payment, 5))).status).toBe(404);

    const sent = giro.refunds.length;
    const rivals = await Promise.allSettled([1, 2, 3].map(() => town.refund(booking, payment, 15)));
    expect(rivals.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect((await refusal(town.refund(booking, payment, 5))).errors.amountEur).toContain('höchstens 4,99');
    await town.refund(booking, payment, 4.99);
    expect(giro.refunds.slice(sent).map(({ amount }) => amount)).toEqual(['1500', '499']);
    expect(await town.ledger()).toEqual([1999, -1500, -499]);
  });

  test.each([{ rc: 5100 }, { rc: '5101' }, { rc: 9999 }, { resultPayment: 5100 }])(
    'that is answered with %o may have gone out, and is not sent again',
    async (fault) => {
      const { town, booking, payment } = await paidBooking();
      giro.faults.refund = fault;
      expect((await refusal(town.refund(booking, payment, 19.99))).detail).toContain('sehen Sie beim Anbieter nach');
      expect(await town.tries(booking)).toMatchObject([{ refundableEur: 0 }, { state: 'uncertain' }]);
    },
  );

  test('from a dialog that has not seen the last one is refused', async () => {
    const { town, booking, payment } = await paidBooking();
    const send = () =>
      owner('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund', {
        ...town.of(booking, { paymentId: payment.id }),
        body: { amountEur: 5, expectedRefundableEur: 19.99 },
      });
    await send();
    expect(await refusal(send())).toMatchObject({ code: 'entity.stale', detail: expect.stringContaining('14,99') });
    expect(await town.ledger()).toEqual([1999, -500]);
  });

  test('of a test payment that an earlier version booked takes that out of the ledger', async () => {
    const { town, booking, payment } = await paidBooking();
    await knex('online_payments').where({ id: payment.id }).update({ mode: 'test' });
    await giro.finish(giro.pages.at(-1).url).notify();
    expect(await town.tries(booking)).toMatchObject([{ state: 'done', isTest: true }]);
    await town.refund(booking, payment, 19.99);
    expect(await town.ledger()).toEqual([1999, -1999]);
  });

  test('that gets no answer is not repeated until staff say what became of it', async () => {
    const { town, booking, payment } = await paidBooking();
    const decide = async (wasRefunded) => {
      const { id } = (await town.tries(booking)).at(-1);
      const route = 'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/outcome';
      return owner(route, { ...town.of(booking, { paymentId: id }), body: { wasRefunded } });
    };
    giro.mood = 'down';
    expect((await refusal(town.refund(booking, payment, 19.99))).detail).toContain('Es wurde nichts erstattet');
    giro.mood = 'garbled';
    expect((await refusal(town.refund(booking, payment, 19.99))).detail).toContain('sehen Sie beim Anbieter nach');
    expect((await refusal(town.refund(booking, payment, 1))).detail).toContain('höchstens 0,00');
    expect((await decide(false))[0].refundableEur).toBe(19.99);

    await refusal(town.refund(booking, payment, 19.99));
    expect((await decide(true)).map(({ state }) => state)).toEqual(['done', 'failed', 'failed', 'done']);
    expect((await refusal(decide(true))).status).toBe(409);
    expect(await town.ledger()).toEqual([1999, -1999]);
  });
});

test('no save gives a tenant the test page', async () => {
  const town = await office({ id: 'giroCockpit', active: true, paymentMode: 'prod', isDemo: true });
  const booking = await town.order();
  expect((await refusal(town.start(booking))).status).toBe(503);
  const params = { ...town.params, paymentId: (await town.tries(booking))[0].id };
  const route = 'POST /api/{tenantId}/payments/test-page/{paymentId}';
  expect((await refusal(visitor(route, { params, body: { succeeds: true } }))).status).toBe(404);
});

test('after a restore nothing is started or booked until operation resumes', async () => {
  const town = await office(giroAccount);
  const booking = await town.order();
  const { notify } = giro.finish(await town.start(booking));
  await setPaused(services.db, true);
  expect((await refusal(town.start(booking))).code).toBe('server.paused');
  expect((await notify()).status).toBe(409);
  await setPaused(services.db, false);
  expect((await notify()).status).toBe(200);
});
