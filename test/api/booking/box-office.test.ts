import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { localDateOf } from '#common/domain/time.ts';
import { codeOf, day, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { knex, owner, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

async function buildBoxOffice(settings = {}, maxAttendees = 100) {
  const tenant = await buildTenant(settings);
  const call = (route, id, body, as = owner) =>
    as(route.replace(' ', ' /api/{tenantId}'), { params: { ...tenant.params, id }, body });
  const priceCategories = [
    { name: 'Erwachsene', price: 18 },
    { name: 'Ermäßigt', price: 9.5 },
  ];
  const event = await owner('PUT /api/{tenantId}/events', {
    params: tenant.params,
    query: { withTickets: true },
    body: {
      isPublic: true,
      information: { name: 'Konzert', startDate: day(), startTime: '19:00' },
      attendees: { needsRegistration: true, maxAttendees, free: false, priceValueAddedTax: 7, priceCategories },
    },
  });
  const [adult, reduced] = event.ticketIds.map((id) => ({ id }));
  return {
    ...tenant,
    call,
    event,
    adult,
    reduced,
    read: (as) => call('GET /events/{id}/box-office', event.id, undefined, as),
    sell: (items, more = {}, as) =>
      call(
        'POST /events/{id}/box-office/sales',
        event.id,
        { bookableItems: basket(...items), method: 'CASH', ...more },
        as,
      ),
    readCsv: async (path) =>
      parse(await (await owner.fetch(path)).text(), { delimiter: ';', columns: true, bom: true }),
  };
}

test("an evening's sales, slips and reservations add up on the sheet, in the exports and at the treasury", async () => {
  const office = await buildBoxOffice({ cashReferencePattern: '{NNNNNN}{P}' });
  const { id: tenantId, call, event, adult, reduced, read, sell, readCsv } = office;
  await call('PUT /bookables', null, { id: adult.id, budgetAccount: '3320.1' });
  await call('PUT /workflow', null, { active: true, name: 'W', defaultState: 'n', states: [{ id: 'n', name: 'Neu' }] });

  expect(await codeOf(sell([adult], { expectedPriceEur: 17 }))).toBe('checkout.priceChanged');
  const first = await sell([[adult, 2], reduced], { expectedPriceEur: 45.5 });
  expect(first).toMatchObject({ text: '2 × Erwachsene, Ermäßigt', receiptNumber: expect.any(String) });
  expect(await call('GET /bookings/{id}', first.bookingId)).toMatchObject({ isPayed: true, workflowStateId: null });
  const mistyped = await sell([adult]);
  const codes = await call('GET /bookings/{id}/tickets', mistyped.bookingId);
  await call('POST /till-sales/{id}/switch-method', mistyped.id);
  expect(await call('GET /bookings/{id}/tickets', mistyped.bookingId)).toEqual(codes);
  await call('POST /events/{id}/check-in', event.id, { code: codes[0].code });
  expect(await codeOf(call('POST /till-sales/{id}/take-back', (await read()).till.sales[0].id))).toBe('ticket.used');
  const slip = await sell([[adult, 5]]);
  const [{ code }] = await call('GET /bookings/{id}/tickets', slip.bookingId);
  await call('POST /till-sales/{id}/take-back', slip.id);
  expect(await codeOf(call('POST /till-sales/{id}/take-back', slip.id))).toBe('booking.wrongState');
  expect((await refusal(call('POST /events/{id}/check-in', event.id, { code }))).status).toBe(409);
  expect(await knex('outbox').where({ tenantId, kind: 'mail' })).toEqual([]);

  const reserved = await office.book(reduced, { paymentProvider: 'onSite' });
  expect((await read()).reservations).toMatchObject([{ bookingId: reserved.id, openEur: 9.5 }]);
  const collect = () =>
    call('POST /events/{id}/box-office/payments', event.id, { bookingId: reserved.id, method: 'CASH' });
  await call('POST /till-sales/{id}/take-back', (await collect()).id);
  await collect();
  expect(await codeOf(collect())).toBe('booking.wrongState');

  const { till, seatsLeft, reservations } = await read();
  expect([seatsLeft, reservations]).toEqual([95, []]);
  expect(till.sums).toMatchObject({
    cashEur: 55,
    cardEur: 18,
    tickets: [
      { title: 'Erwachsene', amount: 3, cashEur: 36, cardEur: 18 },
      { title: 'Ermäßigt', amount: 1, cashEur: 9.5 },
    ],
    reservations: [{ bookingId: reserved.id, cashEur: 9.5 }],
    accounts: [
      { budgetAccount: '', cashEur: 19, cardEur: 0 },
      { budgetAccount: '3320.1', taxRate: 7, cashEur: 36, cardEur: 18 },
    ],
    takenBack: [{ totalEur: 18 }, { totalEur: 90 }, { totalEur: 9.5 }],
  });
  const close = (body) => call('POST /tills/{id}/close', till.id, { floatEur: 50, countedEur: 103, ...body });
  expect((await refusal(close())).errors.note).toContain('Fehlbetrag von 2,00');
  expect(await codeOf(close({ note: 'Verzählt', expectedCashEur: 37 }))).toBe('entity.stale');
  expect((await close({ note: 'Verzählt' })).closing).toMatchObject({ handInEur: 53, differenceEur: -2, cardEur: 18 });
  expect(await codeOf(close({ note: 'Noch einmal' }))).toBe('till.closed');
  expect(await codeOf(call('POST /till-sales/{id}/take-back', first.id))).toBe('till.closed');

  const accounts = await readCsv(`/csv/${tenantId}/budget-accounts`);
  expect(accounts.map((row) => row['Gezahlt brutto'])).toEqual(['19,00', '54,00']);
  // A merge must not break the evening up into single claims.
  const { customerId } = await call('GET /bookings/{id}', first.bookingId);
  const kept = await call('PUT /customers', null, { name: 'Laufkundschaft' });
  await call('POST /customers/{id}/merge', kept.id, { duplicateId: customerId });
  const pooled = { reference: till.cashReference, text: `Abendkasse ${till.id}: Konzert` };
  expect((await call('GET /handovers/preview')).lines).toMatchObject([
    { ...pooled, budgetAccount: '3320.1', amountEur: 54 },
    { ...pooled, amountEur: 9.5 },
    { text: expect.stringContaining(reserved.id), amountEur: 9.5 },
  ]);
  await call('POST /handovers', null, {});
  const file = new File(
    [`Kassenzeichen;Betrag;Datum\n${till.cashReference};43,50;${localDateOf(Date.now())}`],
    'ist.csv',
  );
  expect((await call('POST /treasury-payments', null, { file })).lines).toMatchObject([{ status: 'recorded' }]);
  expect((await call('GET /customers/{id}/account', kept.id)).balanceEur).toBe(0);

  await sell([adult]);
  expect(await call('GET /tills')).toMatchObject([{ closing: null }, { id: till.id, closing: { cashEur: 55 } }]);
});

test('a refund is on the sheet of the till that pays it, once, however it is recorded', async () => {
  const office = await buildBoxOffice({ cashReferencePattern: '{NNNNNN}{P}' });
  const { id: tenantId, params, call, event, adult, read, sell, readCsv } = office;
  await call('PUT /bookables', null, { id: adult.id, budgetAccount: '3320.1' });
  async function cancelTicket({ bookingId: id }) {
    const [{ code }] = await call('GET /bookings/{id}/tickets', id);
    await owner('POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', {
      params: { ...params, id, code },
      body: {},
    });
  }
  const payOut = ({ bookingId }, more, as) =>
    call('POST /events/{id}/box-office/refunds', event.id, { bookingId, method: 'CASH', ...more }, as);
  const record = ({ bookingId }, method, as) =>
    call(
      'POST /ledger',
      null,
      { bookingIds: [bookingId], amountEur: 18, isRefund: true, method, date: localDateOf(Date.now()) },
      as,
    );

  const [cash, card] = [await sell([[adult, 6]]), await sell([adult], { method: 'CARD' })];
  expect(await codeOf(payOut(cash))).toBe('booking.wrongState');
  await cancelTicket(cash);
  await cancelTicket(card);
  expect((await read()).refunds).toMatchObject([
    { bookingId: cash.bookingId, refundEur: 18, method: 'CASH' },
    { bookingId: card.bookingId, refundEur: 18, method: 'CARD' },
  ]);
  expect(await codeOf(payOut(cash, { expectedPriceEur: 36 }))).toBe('checkout.priceChanged');
  await call('POST /till-sales/{id}/take-back', (await payOut(cash)).id);
  expect(await call('GET /bookings/{id}/tickets', cash.bookingId)).toHaveLength(5);
  const { api: colleague } = await office.buildMember({ isOwner: true });
  const race = await Promise.allSettled([payOut(cash), payOut(cash, { expectedPriceEur: 18 })]);
  expect(race.flatMap(({ value }) => value ?? [])).toMatchObject([
    { totalEur: -18, receiptNumber: expect.any(String) },
  ]);
  expect(await codeOf(call('POST /till-sales/{id}/take-back', cash.id))).toBe('payment.notReversible');
  await call('POST /till-sales/{id}/switch-method', (await payOut(card)).id);

  // Of three refunds in the ledger, only the seller's own in cash has left this box.
  for (const [method, as] of [
    ['CASH', owner],
    ['TRANSFER', owner],
    ['CASH', colleague],
  ]) {
    await cancelTicket(cash);
    await record(cash, method, as);
  }
  const { till, refunds } = await read();
  expect(refunds).toEqual([]);
  expect(till.sums).toMatchObject({
    cashEur: 72,
    cardEur: 0,
    refunds: [{ cashEur: -18 }, { cardEur: -18 }, { cashEur: -18 }],
    accounts: [{ budgetAccount: '3320.1', taxRate: 7, cashEur: 72, cardEur: 0 }],
    takenBack: [{ totalEur: -18 }, { totalEur: -18 }],
  });
  const closed = await call('POST /tills/{id}/close', till.id, { floatEur: 50, countedEur: 122 });
  expect(closed.closing).toMatchObject({ handInEur: 72, topUpEur: 0, differenceEur: 0 });

  await call('POST /events/{id}/call-off', event.id, { reason: 'Sturm' });
  const { api: seller } = await office.buildMember({ manageBookings: ['create'] });
  expect([(await read(seller)).refunds, await codeOf(payOut(cash, {}, seller))]).toEqual([[], 'auth.forbidden']);
  await payOut(cash);
  const { till: next } = await read();
  expect(next.sums.refunds).toEqual([
    { bookingId: cash.bookingId, cashReference: till.cashReference, cashEur: -36, cardEur: 0 },
  ]);
  const count = { floatEur: 50, countedEur: 14, expectedCashEur: -36 };
  expect((await call('POST /tills/{id}/close', next.id, count)).closing).toMatchObject({
    handInEur: 0,
    topUpEur: 36,
    differenceEur: 0,
  });
  expect((await call('GET /tills/{id}', till.id)).sums).toEqual(closed.sums);
  const accounts = await readCsv(`/csv/${tenantId}/budget-accounts`);
  expect(accounts.filter((row) => row['Gezahlt brutto'] !== '0,00')).toEqual([]);
});

test('sellers share the seats, each has one till of their own, and it follows the ledger only while it is open', async () => {
  const { call, event, adult, read, sell, buildMember, buildBookable } = await buildBoxOffice({}, 3);
  const { api: seller } = await buildMember({ manageBookings: ['create'] });
  const outcomes = await Promise.allSettled([owner, seller, owner, seller].map((as) => sell([adult], {}, as)));
  expect(outcomes.map(({ reason }) => reason?.document.status ?? 200).toSorted((a, b) => a - b)).toEqual([
    200, 200, 200, 409,
  ]);
  expect((await call('GET /tills')).map(({ id }) => id.slice(-2))).toEqual(['02', '01']);
  expect(await call('GET /customers')).toHaveLength(1);
  expect(await codeOf(sell([await buildBookable()]))).toBe('request.notFound');

  const [{ till: own }, { till: other }] = [await read(seller), await read()];
  expect(await call('GET /tills', null, undefined, seller)).toMatchObject([{ id: own.id, cashReference: own.id }]);
  expect(await codeOf(call('POST /till-sales/{id}/take-back', other.sales[0].id, undefined, seller))).toBe(
    'auth.forbidden',
  );
  expect(await codeOf(call('POST /tills/{id}/close', other.id, { countedEur: 0 }, seller))).toBe('auth.forbidden');

  async function reverse({ sales: [{ id }] }) {
    const payment = await knex('payments').whereIn('pk', knex('till_sales').where({ id }).select('paymentPk')).first();
    await call('POST /ledger/{id}/reverse', payment.id, {});
  }
  await reverse(other);
  expect((await read()).till.sums).toMatchObject({ cashEur: other.sums.cashEur - 18, takenBack: [{ totalEur: 18 }] });
  await call('POST /tills/{id}/close', own.id, { countedEur: own.sums.cashEur }, seller);
  await reverse(own);
  expect((await call('GET /tills/{id}', own.id)).sums).toEqual(own.sums);

  await call('POST /events/{id}/call-off', event.id, { reason: 'Sturm' });
  expect((await refusal(sell([adult]))).detail).toContain('wurde abgesagt');
});
