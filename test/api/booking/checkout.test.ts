import { describe, expect, test } from 'vitest';
import { weekOf } from '#common/domain/time-modes.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { basket, bookingBody, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, buildUser, knex, smtp } = await startTestServer({}, { mailsOnDemand: true });
const { params, buildBookable, buildMember, checkOut } = await buildTenant();

const TEN_AN_HOUR = { priceType: 'per-hour', priceValueAddedTax: 19, priceCategories: [{ priceEur: 10 }] };

const rowCounts = () =>
  Promise.all(['bookings', 'occupancy', 'customers', 'outbox', 'history'].map((table) => knex(table).count()));

/** The refusal of a call that must leave nothing behind. */
async function cleanRefusal(call) {
  const before = await rowCounts();
  const problem = await refusal(call());
  expect(await rowCounts()).toEqual(before);
  return problem;
}

test("another request under a used key is refused, and learns nothing of the key's booking", async () => {
  const hall = await buildBookable();
  const send = (body) =>
    visitor('POST /api/{tenantId}/checkout', { params, body, headers: { 'Idempotency-Key': 'guessed' } });
  await send(bookingBody(hall, period('10:00', '11:00')));
  const problem = await cleanRefusal(() => send(bookingBody(hall, period('12:00', '13:00'))));
  expect(problem).toMatchObject({ code: 'checkout.keyReused' });
});

test('a checkout at another price than the one shown books nothing', async () => {
  const hall = await buildBookable(TEN_AN_HOUR);
  const orderAt = (expectedPriceEur) => checkOut(hall, { ...period('10:00', '11:00'), expectedPriceEur });
  expect(await cleanRefusal(() => orderAt(11.89))).toMatchObject({ code: 'checkout.priceChanged' });
  expect(await orderAt(11.9)).toMatchObject({ priceEur: 11.9 });
});

test('a checkout answers the priced request and mails its booker', async () => {
  const booking = await checkOut(await buildBookable(TEN_AN_HOUR), {
    ...period('10:00', '17:00'),
    mail: ' Max@Post.Example ',
    name: '<b>Max</b>',
  });
  expect(booking).toMatchObject({
    priceEur: 83.3,
    vatIncludedEur: 13.3,
    isCommitted: false,
    isPayed: false,
    mail: 'max@post.example',
  });
  expect(booking.id).toMatch(/^[2-9A-Z]{4}-[2-9A-Z]{4}$/);
  expect(booking).not.toHaveProperty('customerId');

  const mail = await smtp.waitFor(({ subject }) => subject === `Ihre Buchung ${booking.id} ist eingegangen`);
  expect(mail.text).toMatch(/10:00–17:00 Uhr[^]*83,30/);
  expect(mail.html).not.toContain('<b>');
});

test('a simulation gives the same price, needs no contact and stores nothing', async () => {
  const room = await buildBookable(TEN_AN_HOUR);
  const before = await rowCounts();
  const simulated = await checkOut(
    room,
    { name: undefined, mail: undefined, priceEur: 1 },
    { query: { simulate: true } },
  );
  expect(await rowCounts()).toEqual(before);
  expect([simulated.priceEur, (await checkOut(room, { priceEur: 1, isPayed: true })).priceEur]).toEqual([23.8, 23.8]);
});

test('it is confirmed at once only if every item says so, and a total of 0 is paid', async () => {
  const automatic = await buildBookable({ autoCommitBooking: true, amount: null });
  expect(await checkOut(automatic)).toMatchObject({ isCommitted: true, isPayed: true });
  expect(await checkOut(basket(automatic, await buildBookable()), { isCommitted: true })).toMatchObject({
    isCommitted: false,
  });
});

test('it is free for a named user and for the holder of such a role, but not for their mail address', async () => {
  const [named, holder] = [await buildUser(), await buildMember({ freeBookings: true })];
  const room = await buildBookable({ ...TEN_AN_HOUR, amount: null, freeBookingUsers: [named.mail] });
  const prices = [
    await checkOut(room, {}, { as: named.api }),
    await checkOut(room, {}, { as: holder.api }),
    await checkOut(room, { mail: named.mail }),
  ];
  expect(prices.map(({ priceEur }) => priceEur)).toEqual([0, 0, 23.8]);

  // In a shared transaction each buyer keeps their own price, account and refusal.
  const buyers = [named.api, visitor, holder.api, visitor, named.api, visitor];
  const rush = await Promise.allSettled(
    buyers.map((as, index) => checkOut(room, index === 3 ? { couponCode: 'FALSCH' } : {}, { as })),
  );
  const outcomes = rush.map(({ value, reason }) => value?.priceEur ?? reason.document.code);
  expect(outcomes).toEqual([0, 23.8, 0, 'coupon.invalid', 0, 23.8]);
  const stored = rush.flatMap(({ value }) => (value ? knex('bookings').where({ id: value.id }).first() : []));
  const bookers = (await Promise.all(stored)).map(({ assignedUserPk }) => assignedUserPk);
  expect(bookers).toEqual([named.pk, null, holder.pk, named.pk, null]);
});

test('an anonymous checkout finds its customer by mail address and does not change it', async () => {
  const [room, mail] = [await buildBookable({ amount: null }), uniqueMail()];
  await checkOut(room, { mail, name: 'Erste' });
  await checkOut(room, { mail: mail.toUpperCase(), name: 'Zweite' });
  expect(await knex('customers').where({ mail }).pluck('name')).toEqual(['Erste']);
});

describe('bad input names its field and stores nothing', async () => {
  const room = await buildBookable();
  const foreign = await (await buildTenant()).buildBookable();

  test.each([
    ['a past time', period('10:00', '11:00', -100), 400, 'timeBegin', 'Vergangenheit'],
    ['an end before its start', period('11:00', '10:00'), 400, 'timeEnd', 'nach dem Beginn'],
    ['no times', { timeBegin: null, timeEnd: null }, 400, 'timeBegin', 'Beginn und Ende'],
    ['a time beyond any calendar', { timeEnd: 1e18 }, 400, 'timeEnd', 'Ende'],
    ['a negative amount', { bookableItems: basket([room, -1]) }, 400, 'bookableItems.0.amount', 'Anzahl'],
    ['half an item', { bookableItems: basket([room, 0.5]) }, 400, 'bookableItems.0.amount', 'ganze Zahl'],
    ['an empty basket', { bookableItems: [] }, 400, 'bookableItems', 'Mindestens ein Buchungsobjekt'],
    [
      'an unknown offer',
      { bookableItems: basket({ id: 'unbekannt' }) },
      404,
      'bookableItems.0.bookableId',
      'existiert nicht',
    ],
    [
      "another tenant's offer",
      { bookableItems: basket(foreign) },
      404,
      'bookableItems.0.bookableId',
      'existiert nicht',
    ],
    ['no name', { name: '  ' }, 400, 'name', 'Name'],
    ['no mail address', { mail: undefined }, 400, 'mail', 'E-Mail'],
    ['two mail addresses', { mail: 'a@post.example,b@post.example' }, 400, 'mail', 'E-Mail muss gültig sein'],
  ])('%s', async (_, fields, status, field, words) => {
    const problem = await cleanRefusal(() => checkOut(room, fields));
    expect(problem).toMatchObject({ status, detail: expect.stringContaining(words) });
    expect(Object.keys(problem.errors)).toEqual([field]);
  });

  test.each([
    ['broken JSON', '{"name": ', 400, 'request.malformed'],
    ['JSON that is no object', 'null', 400, 'request.invalid'],
    [
      'a body over 1 MB',
      JSON.stringify(bookingBody(room, { comment: 'x'.repeat(1_100_000) })),
      413,
      'request.tooLarge',
    ],
  ])('%s', async (_, body, status, code) => {
    const response = await visitor.fetch(`/api/${params.tenantId}/checkout`, {
      method: 'POST',
      body,
      headers: { 'Content-Type': 'application/json' },
    });
    expect([response.status, response.headers.get('content-type')]).toEqual([
      status,
      'application/problem+json; charset=utf-8',
    ]);
    expect(await response.json()).toMatchObject({ status, code });
  });
});

describe("a visitor's limits", () => {
  const mondays = [{ weekdays: [1], startTime: '08:00', endTime: '19:00' }];
  const rules = { id: 'rules', title: 'Hausordnung', required: true };

  test.each([
    ['the least duration', { minBookingDuration: 3 }, period('17:00', '20:00'), 'Mindestbuchungsdauer'],
    ['the longest duration', { maxBookingDuration: 1.5 }, period('18:00', '19:30'), '1,5 Stunden'],
    [
      'the opening hours',
      { isOpeningHoursRelated: true, openingHours: mondays },
      period('17:00', '19:00'),
      'Öffnungszeiten',
    ],
    [
      'fixed periods',
      { isScheduleRelated: false, isTimePeriodRelated: true, timePeriods: mondays },
      period('08:00', '19:00'),
      'festen Buchungszeiten',
    ],
    ['whole weeks', { isLongRange: true, longRangeOptions: { type: 'week' } }, weekOf(day()), 'Montag bis Freitag'],
    ['required fields', { requiredFields: ['company'] }, { company: 'TSV' }, 'Firma'],
    [
      'required attachments',
      { attachments: [rules] },
      { attachmentStatus: [{ id: 'rules', accepted: true }] },
      'Hausordnung',
    ],
  ])('%s', async (_, fields, mended, words) => {
    const room = await buildBookable(fields);
    expect((await cleanRefusal(() => checkOut(room))).detail).toContain(words);
    expect(await checkOut(room, mended)).toMatchObject({ state: 'requested' });
  });

  test("the tenant's advance limit", async () => {
    const strict = await buildTenant({ maxBookingAdvanceInMonths: 1 });
    const room = await strict.buildBookable();
    expect((await refusal(strict.checkOut(room))).detail).toContain('zu weit in der Zukunft');
    expect(await strict.checkOut(room, period('10:00', '11:00', -56))).toMatchObject({ state: 'requested' });
  });

  test('a mandatory add-on, which is bookable only with its offer unless it is public', async () => {
    const cleaning = await buildBookable({ title: 'Reinigung', isPublic: false, amount: null });
    const room = await buildBookable({ checkoutBookableIds: [{ bookableId: cleaning.id, mandatory: true }] });
    expect((await refusal(checkOut(room))).detail).toContain('Reinigung');
    expect(await refusal(checkOut(cleaning))).toMatchObject({ status: 404 });
    expect((await checkOut(basket(room, cleaning))).bookableItems).toHaveLength(2);
  });

  test('offers that are hidden, closed for booking or kept for others', async () => {
    const club = await buildUser();
    const reserved = await buildBookable({ permittedUsers: [club.mail] });
    expect(await refusal(checkOut(await buildBookable({ isPublic: false })))).toMatchObject({ status: 404 });
    expect(await refusal(checkOut(await buildBookable({ isBookable: false })))).toMatchObject({
      code: 'checkout.notBookable',
    });
    expect(await refusal(checkOut(reserved, { mail: club.mail }))).toMatchObject({ status: 404 });
    expect(await checkOut(reserved, {}, { as: club.api })).toMatchObject({ state: 'requested' });
  });

  test('only an active way to pay', async () => {
    const billing = await buildTenant({ applications: [{ id: 'invoice', active: true }] });
    const room = await billing.buildBookable(TEN_AN_HOUR);
    expect(await refusal(billing.checkOut(room, { paymentProvider: 'pmPayment' }))).toMatchObject({
      status: 400,
      errors: { paymentProvider: expect.any(String) },
    });
    expect(await billing.checkOut(room, { paymentProvider: 'invoice' })).toMatchObject({ paymentProvider: 'invoice' });
  });
});

test('public answers hold nothing about people', async () => {
  const club = await buildUser();
  const room = await buildBookable({
    freeBookingUsers: [club.mail],
    description: '<p onclick="x()">Schön</p><script>x()</script>',
  });
  const hidden = await buildBookable({ isPublic: false });
  await checkOut(room);
  await owner('PUT /api/{tenantId}/bookings', { params, body: bookingBody(hidden) });

  const offers = await visitor('GET /api/catalogue');
  expect(offers.find(({ id }) => id === room.id).description).toBe('<p>Schön</p>');
  const readOne = ({ id }) => visitor('GET /api/{tenantId}/bookables/public/{id}', { params: { ...params, id } });
  expect(await readOne(room)).toEqual(offers.find(({ id }) => id === room.id));
  expect((await refusal(readOne(hidden))).status).toBe(404);
  expect(JSON.stringify(offers)).not.toMatch(new RegExp(`@|${hidden.id}`));
  expect(
    await visitor('GET /api/{tenantId}/bookings', { params, query: { public: true, bookable: [room.id, hidden.id] } }),
  ).toEqual([{ bookableId: room.id, ...period('18:00', '20:00') }]);
});

test('a link to choose a password passes the mails of a rush', async () => {
  const [lawn, { mail }] = [await buildBookable({ amount: null }), await buildUser()];
  await Promise.all(Array.from({ length: 20 }, () => checkOut(lawn)));
  await visitor('POST /auth/reset', { body: { email: mail } });
  const known = smtp.mails.length;
  const link = await smtp.waitFor(({ recipients }) => recipients.includes(mail));
  expect(smtp.mails.indexOf(link) - known).toBeLessThan(8);
});
