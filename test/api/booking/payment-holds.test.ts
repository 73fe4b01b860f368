import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { postalAddress } from '#test/support/billing.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { buildPayingOffice } from '#test/support/online-payments.ts';
import { startTestServer } from '#test/support/server.ts';

const giro = await startGiroCockpit();
const server = await startTestServer({ GIROCOCKPIT_URL: giro.url }, { mailsOnDemand: true });
const { knex, owner, visitor } = server;
const office = (offer) => buildPayingOffice(server, giroAccount, offer);
afterAll(() => giro.close());
afterEach(() => {
  giro.mood = 'fine';
});

describe('the hold', () => {
  test('lapses even while the provider is down, and late money revives it', async () => {
    const town = await office();
    const booking = await town.order();
    const url = await town.start(booking);
    expect((await refusal(owner('DELETE /api/{tenantId}/bookings/{id}', town.of(booking)))).detail).toContain(
      'Online-Zahlung',
    );
    giro.mood = 'down';
    await town.endHolds();
    expect(await town.read(booking)).toMatchObject({ state: 'cancelled', cancellationCause: 'lapse', holdUntil: null });
    expect((await town.standing(booking)).stage).toBe('lapsed');
    expect((await refusal(town.start(booking))).status).toBe(409);

    await giro.finish(url).notify();
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', isPayed: true, cancellationCause: null });
  });

  test.each(['slot', 'coupon', 'will'])('late money is a refund due once the %s is gone', async (lost) => {
    const town = await office();
    await owner('PUT /api/{tenantId}/coupons', {
      params: town.params,
      body: { id: 'EINMAL', description: 'Einmal', type: 'fixed', discount: 5, maxAmount: 1 },
    });
    const booking = await town.order({ couponCode: 'EINMAL' });
    const url = await town.start(booking);
    if (lost === 'will') await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...town.of(booking), body: {} });
    await town.endHolds();
    if (lost !== 'will') await town.order(lost === 'slot' ? {} : { couponCode: 'EINMAL', ...period('10:00', '11:00') });

    expect((await giro.finish(url).notify()).status).toBe(200);
    expect(await town.read(booking)).toMatchObject({ isRejected: true, paidEur: 14.99 });
    expect(await knex('bookings').where({ id: booking.id }).pluck('balanceCents')).toEqual([-1499]);
    expect(await town.subjects(booking)).toContain(`Ihre Zahlung für die Buchung ${booking.id} wird erstattet`);
  });

  test('is not revived by late money once its booker has been erased', async () => {
    const town = await office();
    const booking = await town.order();
    const url = await town.start(booking);
    await town.endHolds();
    await owner('POST /api/{tenantId}/privacy/erase', { params: town.params, body: { person: booking.mail } });
    await giro.finish(url).notify();
    expect(await town.read(booking)).toMatchObject({ state: 'cancelled', name: 'Anonymisiert', paidEur: 19.99 });
  });

  test('money and the lapse at the same moment leave the booking paid and released', async () => {
    const town = await office({ amount: 5 });
    const bookings = await Promise.all(Array.from({ length: 5 }, () => town.order()));
    const urls = await Promise.all(bookings.map(town.start));
    await Promise.all([town.endHolds(), ...urls.map((url) => giro.finish(url).notify())]);
    for (const booking of bookings)
      expect(await town.read(booking)).toMatchObject({ state: 'confirmed', paidEur: 19.99 });
  });

  test('ends with a release or a payment by hand, and a released booking never lapses', async () => {
    const town = await office({ amount: 2 });
    const [released, paid] = [await town.order(), await town.order()];
    await owner('POST /api/{tenantId}/bookings/{id}/commit', town.of(released));
    await owner('PUT /api/{tenantId}/bookings', {
      params: town.params,
      body: { ...(await town.read(paid)), isPayed: true },
    });
    await town.endHolds();
    for (const booking of [released, paid])
      expect(await town.read(booking)).toMatchObject({ state: 'confirmed', holdUntil: null });
  });

  test('ends once all that was asked for is paid, though staff have raised the price since', async () => {
    const town = await office();
    const booking = await town.order();
    const url = await town.start(booking);
    await owner('PUT /api/{tenantId}/bookings', { params: town.params, body: { id: booking.id, priceEur: 30 } });
    await giro.finish(url).notify();
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', holdUntil: null, paidEur: 19.99 });
    expect(await town.standing(booking)).toMatchObject({ dueEur: 10.01 });
  });

  test('of a series gets a new page when its dates change their prices, and no further dates', async () => {
    const town = await office();
    const first = await town.order({ recurringBooking: { repeatUnit: 'day', repeatUntil: day(1) } });
    const longer = { ...town.of({ id: first.recurringBookingId }), body: { repeatUntil: day(2) } };
    expect((await refusal(owner('PUT /api/{tenantId}/recurring-bookings/{id}', longer))).detail).toContain(
      'Online-Zahlung',
    );

    await town.start(first);
    const dates = first.series.dates.map(({ bookingId }, index) => ({
      id: bookingId,
      priceEur: [24.99, 14.99][index],
    }));
    for (const body of dates) await owner('PUT /api/{tenantId}/bookings', { params: town.params, body });
    await giro.finish(await town.start(first)).notify();
    for (const date of dates) expect((await town.read(date)).paidEur).toBe(date.priceEur);
  });

  test('is no open request, neither while it lasts nor after it', async () => {
    const town = await office();
    const { params } = town;
    const counts = async () => [
      (await owner('GET /api/{tenantId}/dashboard', { params })).requests,
      (await owner('GET /api/{tenantId}/dashboard/requests', { params })).requests,
    ];
    await town.checkOut(await town.buildBookable({ autoCommitBooking: false }));
    await town.order();
    expect(await counts()).toEqual([1, 1]);
    await town.endHolds();
    expect(await counts()).toEqual([1, 1]);
  });

  test('keeps a booking off the workflow board until it is paid', async () => {
    const town = await office();
    const state = { id: 'neu', name: 'Neu', actions: [{ type: 'bookingStatus', bookingStatus: ['commit'] }] };
    await owner('PUT /api/{tenantId}/workflow', {
      params: town.params,
      body: { active: true, defaultState: 'neu', states: [state] },
    });
    const booking = await town.order();
    expect(await town.read(booking)).toMatchObject({ state: 'requested', workflowStateId: null });
    await giro.finish(await town.start(booking)).notify();
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', workflowStateId: 'neu' });
  });

  test('covers a whole series, which one payment settles or which lapses in one mail', async () => {
    const town = await office({ amount: 2 });
    const recurringBooking = { repeatEvery: 1, repeatUnit: 'day', repeatUntil: day(2) };
    const [paid, abandoned] = [await town.order({ recurringBooking }), await town.order({ recurringBooking })];
    expect(await town.standing(paid)).toMatchObject({ dueEur: 59.97, dates: 3 });
    await giro.finish(await town.start(paid)).notify();
    await town.endHolds();
    const statesOf = ({ recurringBookingId }) => knex('bookings').where({ recurringBookingId }).pluck('state');
    expect(await statesOf(paid)).toEqual(['confirmed', 'confirmed', 'confirmed']);
    expect(await statesOf(abandoned)).toEqual(['cancelled', 'cancelled', 'cancelled']);
    expect(await town.ledger()).toEqual([5997]);
    expect(await town.subjects(abandoned)).toEqual([expect.stringContaining('3 Termine wurden storniert')]);
    expect(await town.tries(paid)).toMatchObject([{ amountEur: 19.99, refundableEur: 19.99 }]);
  });
});

describe('the booker of a hold', () => {
  async function openOffice(offer) {
    const town = await office(offer);
    const applications = [giroAccount, { id: 'invoice', active: true }, { id: 'onSite', active: true }];
    await owner('PUT /api/tenants', { body: { id: town.id, applications } });
    const act =
      (action) =>
      (booking, body = {}, as = visitor) =>
        as(`POST /api/{tenantId}/payments/holds/{id}/${action}`, {
          ...town.of(booking),
          body: { orderKey: booking.orderKey, ...body },
        });
    return {
      ...town,
      hold: (more, options) => town.checkOut(town.hall, { paymentProvider: 'giroCockpit', ...more }, options),
      giveUp: act('give-up'),
      payOtherwise: act('other-way'),
    };
  }
  const twoDays = { recurringBooking: { repeatUnit: 'day', repeatUntil: day(1) } };

  test('gives it up, which frees every date at once, and money that still comes is a refund due', async () => {
    const town = await openOffice();
    const series = await town.hold(twoDays);
    const url = await town.start(series);
    expect(await town.giveUp(series)).toMatchObject({ state: 'cancelled', holdUntil: null });
    expect(await town.subjects(series)).toEqual([]);
    expect((await refusal(town.giveUp(series))).detail).toBe('Die Buchung ist bereits storniert.');
    expect((await town.hold(twoDays)).series.dates).toHaveLength(2);

    await giro.finish(url).notify();
    expect(await town.read(series)).toMatchObject({
      state: 'cancelled',
      cancellationCause: 'customer',
      paidEur: 19.99,
    });
  });

  test('is known by the key of the order or by the session, and not by the number', async () => {
    const town = await openOffice({ amount: 3 });
    const [booker, stranger] = [await server.buildUser(), await server.buildUser()];
    const [guests, own] = [await town.hold(), await town.hold({}, { as: booker.api })];
    for (const [booking, orderKey, as] of [
      [guests, undefined, visitor],
      [guests, own.orderKey, booker.api],
      [own, undefined, stranger.api],
    ]) {
      expect((await refusal(town.giveUp(booking, { orderKey }, as))).status).toBe(404);
      expect((await refusal(town.payOtherwise(booking, { orderKey, paymentProvider: 'invoice' }, as))).status).toBe(
        404,
      );
    }
    expect((await town.standing(own)).isOwn).toBe(false);
    expect((await booker.api('GET /api/{tenantId}/payments/standing/{id}', town.of(own))).isOwn).toBe(true);
    const onSite = await town.payOtherwise(own, { orderKey: undefined, paymentProvider: 'onSite' }, booker.api);
    expect(onSite).toMatchObject({ state: 'confirmed', holdUntil: null, paymentProvider: 'onSite', attachments: [] });
  });

  test('chooses the invoice, with the address that it needs, but no way that is not on offer', async () => {
    const town = await openOffice({ priceCategories: [{ priceEur: 600 }] });
    const booking = await town.hold();
    expect((await refusal(town.payOtherwise(booking, { paymentProvider: 'pmPayment' }))).status).toBe(400);
    expect((await refusal(town.payOtherwise(booking, { paymentProvider: 'invoice' }))).errors).toHaveProperty('street');
    expect(await town.payOtherwise(booking, { paymentProvider: 'invoice', ...postalAddress })).toMatchObject({
      state: 'confirmed',
      attachments: [{ type: 'invoice' }],
    });
    expect(await town.subjects(booking)).toContain(`Ihre Buchung ${booking.id} ist bestätigt`);
    expect((await refusal(town.giveUp(booking))).status).toBe(409);
  });

  test('who has paid without our hearing of it keeps the booking', async () => {
    const town = await openOffice();
    const booking = await town.hold();
    giro.finish(await town.start(booking));
    expect((await refusal(town.giveUp(booking))).detail).toBe('Die Buchung ist bereits bezahlt.');
    expect(await town.read(booking)).toMatchObject({ state: 'confirmed', isPayed: true });
  });

  test("cannot dodge the link of a guest's series by way of the online payment", async () => {
    const town = await openOffice();
    const series = await town.hold(twoDays);
    const waiting = await town.payOtherwise(series, { paymentProvider: 'invoice' });
    expect(waiting).toMatchObject({ state: 'requested', isUnproved: true });
    expect(await town.standing(series)).toMatchObject({ stage: 'none', isUnproved: true });
    await town.endHolds();
    expect(await town.read(series)).toMatchObject({
      state: 'cancelled',
      rejectionReason: 'Die Buchung wurde nicht innerhalb einer Stunde über den Link in der E-Mail bestätigt.',
    });
  });
});
