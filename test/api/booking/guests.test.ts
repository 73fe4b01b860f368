import { describe, expect, onTestFinished, test } from 'vitest';
import { lapseHolds } from '#backend/booking/online-payments/jobs.ts';
import { addMonths, instantAt, localDateOf } from '#common/domain/time.ts';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { priced, weekly } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({ RATE_LIMIT_PER_MINUTE: '60', TRUST_PROXY: '1' });
const { owner, visitor, smtp, knex, buildTenant, buildUser } = server;

let clients = 0;
/** A client address that no other test has used. */
const elsewhere = () => ({ headers: { 'X-Forwarded-For': `192.0.2.${++clients}` } });

const ADDRESS = { street: 'Am Sportplatz 1', zipCode: '01234', location: 'Musterstadt' };
const LURE = { name: 'Gewinn auf lockvogel.example', comment: 'Klicken Sie auf lockvogel.example' };

async function buildOffice(settings = {}) {
  const tenant = await buildTenant({ applications: [{ id: 'invoice', active: true }], ...settings });
  const { params } = tenant;
  const buildHall = (more) =>
    tenant.buildBookable({ amount: 0, autoCommitBooking: true, allowRecurringBooking: true, ...priced(10), ...more });
  const read = (id) => owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
  return {
    ...tenant,
    buildHall,
    read,
    hall: await buildHall(),
    checkOut: (what, more, options) => tenant.checkOut(what, more, { ...elsewhere(), ...options }),
    saveCustomer: (body) => owner('PUT /api/{tenantId}/customers', { params, body }),
    customerOf: async ({ id }) =>
      owner('GET /api/{tenantId}/customers/{id}', { params: { ...params, id: (await read(id)).customerId } }),
    prove: (token) =>
      visitor('POST /api/{tenantId}/checkout/proofs/{token}', { params: { ...params, token }, ...elsewhere() }),
  };
}

const linkMailTo = (mail) =>
  smtp.waitFor(({ recipients, subject }) => recipients.includes(mail) && subject.startsWith('Bitte bestätigen'));
const tokenFor = async (mail) => /\?token=([\w-]+)/.exec((await linkMailTo(mail)).text)[1];
const queuedFor = async (mail) =>
  (await knex('outbox').where('payload', 'like', `%"to":"${mail}"%`).orderBy('pk').pluck('payload')).map(
    (payload) => JSON.parse(payload).subject,
  );

describe('how much a visitor gets', () => {
  test('by default 14 days, 24 months ahead, and ten tickets of all kinds together', async () => {
    const { checkOut, hall, buildHall, buildBookable, book } = await buildOffice();
    const free = await buildHall(priced(0));
    await checkOut(free, period('10:00', '10:00', 0, 14));
    expect((await refusal(checkOut(free, period('10:00', '10:15', 0, 14)))).detail).toContain('14 Tage');
    await checkOut(await buildHall({ ...priced(0), maxBookingDuration: 24 * 30 }), period('10:00', '10:00', 0, 30));

    const inMonths = (months) => {
      const date = addMonths(localDateOf(Date.now()), months);
      return { timeBegin: instantAt(date, '10:00'), timeEnd: instantAt(date, '11:00') };
    };
    await checkOut(hall, inMonths(24));
    expect((await refusal(checkOut(hall, inMonths(25)))).detail).toContain('zu weit in der Zukunft');

    const ticket = { type: 'ticket', isScheduleRelated: false, amount: 2000 };
    const [full, reduced] = [await buildBookable(ticket), await buildBookable(ticket)];
    await checkOut(basket([full, 6], [reduced, 4]));
    const eleven = basket([full, 6], [reduced, 5]);
    expect((await refusal(checkOut(eleven))).detail).toContain('höchstens 10 Tickets');
    expect((await book(eleven)).warnings).toEqual([expect.stringContaining('höchstens 10 Tickets')]);
  });

  test('the office can change each', async () => {
    const limits = { maxBookingDays: 1, maxTicketsPerOrder: 40, maxBookingAdvanceInMonths: 1 };
    const { id, checkOut, hall, buildBookable } = await buildOffice(limits);
    expect((await visitor('GET /api/tenants/public')).find((tenant) => tenant.id === id)).toMatchObject(limits);
    const ticket = await buildBookable({ type: 'ticket', isScheduleRelated: false, amount: 2000 });
    await checkOut(basket([ticket, 40]), { timeBegin: null, timeEnd: null });
    expect((await refusal(checkOut(hall))).detail).toContain('zu weit in der Zukunft');
    expect((await refusal(checkOut(hall, period('10:00', '11:00', -56, -55)))).detail).toContain('24 Stunden');
  });

  test('a preview counts by its work', async () => {
    const { checkOut, buildHall, hall } = await buildOffice();
    const halls = basket(...(await Promise.all(Array.from({ length: 25 }, () => buildHall()))));
    const daily = { recurringBooking: { repeatUnit: 'day', repeatUntil: day(364) } };
    const preview = { ...elsewhere(), query: { simulate: true } };
    for (let count = 0; count < 3; count++) await checkOut(halls, daily, preview);
    expect(await codeOf(checkOut(halls, daily, preview))).toBe('request.rateLimited');

    const modest = { ...elsewhere(), query: { simulate: true } };
    for (let count = 0; count < 10; count++) await checkOut(hall, weekly({ repeatUntil: day(364) }), modest);
  });

  test('so does an order that is refused, with a key or without', async () => {
    const { checkOut, buildHall } = await buildOffice();
    const halls = basket(...(await Promise.all(Array.from({ length: 25 }, () => buildHall()))));
    const daily = { recurringBooking: { repeatUnit: 'day', repeatUntil: day(364) }, name: '' };
    const { headers } = elsewhere();
    const order = (key) =>
      codeOf(checkOut(halls, daily, { headers: { ...headers, ...(key && { 'Idempotency-Key': key }) } }));
    const codes = [await order('a'), await order(), await order('b'), await order('c')];
    expect(codes).toEqual(['request.invalid', 'request.invalid', 'request.invalid', 'request.rateLimited']);
  });
});

describe('the mailed link', () => {
  test("a guest's series is held, its one mail has none of their text, and the link releases it once", async () => {
    const { checkOut, hall, prove, params } = await buildOffice();
    const order = await checkOut(hall, { ...weekly(), ...LURE, company: 'lockvogel.example' });
    expect(order).toMatchObject({ state: 'requested', isUnproved: true });
    expect(order.holdUntil - order.timeCreated).toBeCloseTo(3_600_000, -4);
    const { text, html, subject } = await linkMailTo(order.mail);
    expect(subject + text + html).not.toContain('lockvogel');
    expect(await queuedFor(order.mail)).toHaveLength(1);

    const token = await tokenFor(order.mail);
    const shown = await visitor('GET /api/{tenantId}/checkout/proofs/{token}', { params: { ...params, token } });
    expect(shown).toMatchObject({ isUnproved: true, series: { priceEur: 80 } });
    const answers = await Promise.all([prove(token), prove(token)]);
    for (const answer of answers)
      expect(answer).toMatchObject({ state: 'confirmed', isUnproved: false, holdUntil: null });
    const dates = await knex('bookings').where({ recurringBookingId: order.recurringBookingId }).pluck('state');
    expect(dates).toEqual(Array(4).fill('confirmed'));
    expect((await queuedFor(order.mail)).slice(1)).toEqual([
      `Ihre Serienbuchung ${order.recurringBookingId} ist bestätigt`,
    ]);

    expect(await codeOf(prove('guessed'))).toBe('link.invalid');
    expect(await codeOf((await buildOffice()).prove(token))).toBe('link.invalid');
  });

  test('an offer that the office releases becomes an ordinary request', async () => {
    const { checkOut, buildHall, prove } = await buildOffice();
    const { mail, recurringBookingId } = await checkOut(await buildHall({ autoCommitBooking: false }), weekly());
    expect(await prove(await tokenFor(mail))).toMatchObject({ state: 'requested', isUnproved: false, holdUntil: null });
    expect((await queuedFor(mail)).slice(1)).toEqual([`Ihre Serienbuchung ${recurringBookingId} ist eingegangen`]);
  });

  test('without the link the series lapses in silence, and frees the hall', async () => {
    const { checkOut, buildHall, prove, read } = await buildOffice();
    const hall = await buildHall({ amount: 1 });
    const { id, mail, recurringBookingId } = await checkOut(hall, weekly());
    expect(await codeOf(checkOut(hall))).toBe('checkout.unavailable');
    await knex('bookings').where({ recurringBookingId }).update({ holdUntil: Date.now() });
    await expect.poll(async () => (await read(id)).cancellationCause, { timeout: 30_000 }).toBe('lapse');

    expect((await refusal(prove(await tokenFor(mail)))).detail).toContain('verfallen');
    expect(await queuedFor(mail)).toHaveLength(1);
    await checkOut(hall, period('18:00', '20:00', 21));
  });

  test('the eleventh order of a day from one address needs it, also in a rush; refusals and accounts do not count', async () => {
    const { checkOut, hall } = await buildOffice();
    const from = elsewhere();
    await refusal(checkOut(hall, { expectedPriceEur: 1 }, from));
    await refusal(checkOut(hall, period('00:00', '12:00', 0, 1), from));
    const orders = await Promise.all(Array.from({ length: 14 }, () => checkOut(hall, {}, from)));
    expect(orders.filter(({ state }) => state === 'confirmed')).toHaveLength(10);
    const held = orders.filter(({ isUnproved, holdUntil }) => isUnproved && holdUntil);
    expect(held).toHaveLength(4);
    for (const { mail } of held) expect(await queuedFor(mail)).toEqual([expect.stringContaining('Bitte bestätigen')]);

    expect(await checkOut(hall)).toMatchObject({ state: 'confirmed' });
    const as = (await buildUser()).api;
    expect(await checkOut(hall, weekly(), { ...from, as })).toMatchObject({ state: 'confirmed', isUnproved: false });
  });

  test('a workflow that releases every new booking waits for it too', async () => {
    const { checkOut, hall, prove, params, saveCustomer, buildHall } = await buildOffice();
    const states = [{ id: 'neu', name: 'Neu', actions: [{ type: 'bookingStatus', bookingStatus: ['commit'] }] }];
    await owner('PUT /api/{tenantId}/workflow', {
      params,
      body: { active: true, name: 'Alles', defaultState: 'neu', states },
    });
    const { mail } = await saveCustomer({ company: 'TSV', mail: uniqueMail(), billing: 'collective' });
    expect(await checkOut(hall, weekly())).toMatchObject({ state: 'requested' });
    expect(await checkOut(await buildHall({ autoCommitBooking: false }), { mail })).toMatchObject({
      state: 'requested',
    });
    expect(await prove(await tokenFor(mail))).toMatchObject({ state: 'confirmed' });
  });

  test('an order is read again with its key, and by nobody else', async () => {
    const { checkOut, hall, params } = await buildOffice();
    const [{ id, orderKey }, other] = [await checkOut(hall), await checkOut(hall)];
    const read = (key) =>
      visitor('GET /api/{tenantId}/checkout/orders/{id}', { params: { ...params, id }, query: { orderKey: key } });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: {} });
    expect(await read(orderKey)).toMatchObject({ id, state: 'cancelled' });
    for (const key of [undefined, other.orderKey]) expect((await refusal(read(key))).status).toBe(404);
    await owner('PUT /api/{tenantId}/bookings', { params, body: { id, mail: uniqueMail() } });
    expect((await refusal(read(orderKey))).status).toBe(404);
  });
});

describe('an unproved order at the desk', () => {
  const save = ({ params }, body) => owner('PUT /api/{tenantId}/bookings', { params, body });

  test("a corrected address gets a link of its own, which does not put the order on the former address's bill", async () => {
    const office = await buildOffice();
    const club = await office.saveCustomer({ company: 'TSV', mail: uniqueMail(), billing: 'collective' });
    const order = await office.checkOut(office.hall, { mail: club.mail, ...LURE });
    const mail = uniqueMail();
    await save(office, { id: order.id, mail });
    expect(await queuedFor(mail)).toEqual([expect.stringContaining('Bitte bestätigen')]);
    expect(await codeOf(office.prove(await tokenFor(club.mail)))).toBe('link.invalid');
    expect(await office.prove(await tokenFor(mail))).toMatchObject({ state: 'confirmed' });
    expect(await office.customerOf(order)).toMatchObject({ mail, billing: 'onRelease' });
    expect(
      (await owner('GET /api/{tenantId}/customers/{id}', { params: { ...office.params, id: club.id } })).mail,
    ).toBe(club.mail);
  });

  test('once a clerk has released one date of a held series, the others wait for her and do not lapse', async () => {
    const office = await buildOffice();
    const { id, recurringBookingId, series } = await office.checkOut(office.hall, weekly());
    await save(office, { id, isCommitted: true });
    await knex('bookings').where({ recurringBookingId }).whereNotNull('holdUntil').update({ holdUntil: Date.now() });
    await expect
      .poll(() => office.read(series.dates[3].bookingId), { timeout: 30_000 })
      .toMatchObject({ state: 'requested', holdUntil: null });
  });

  test('a link that is used after the date releases nothing', async () => {
    const office = await buildOffice();
    const { mail } = await office.saveCustomer({ company: 'TSV', mail: uniqueMail(), billing: 'collective' });
    const { id } = await office.checkOut(office.hall, { mail });
    await save(office, { id, ...period('18:00', '20:00', -100) });
    expect(await office.prove(await tokenFor(mail))).toMatchObject({ state: 'requested', isUnproved: false });
  });
});

describe('whose booking it is', () => {
  test("a stranger's order names neither the address holder's clubs nor her invoice", async () => {
    const { checkOut, hall, params } = await buildOffice();
    const { api: as, mail } = await buildUser();
    await checkOut(hall, { mail, name: 'Fritz Fremd', company: 'Fremd GmbH', ...weekly() });
    expect(await as('GET /api/{tenantId}/checkout/customers', { params })).toEqual([]);
    await checkOut(hall, { mail, name: 'Kim Konto', ...weekly() }, { as });
    expect(await owner('POST /api/{tenantId}/documents/collective', { params, body: {} })).toMatchObject([
      { name: 'Kim Konto' },
    ]);
  });

  test("a booking stays on its club's billing address when the clerk who entered it is deleted", async () => {
    const { book, hall, params, saveCustomer, buildMember } = await buildOffice();
    const club = await saveCustomer({ company: 'TSV', mail: uniqueMail('kasse'), ...ADDRESS });
    const clerk = await buildMember({ manageBookings: ['create', 'readAny', 'updateAny'] });
    await book(hall, { customerId: club.id, company: '', ...weekly() }, { as: clerk.api });
    await owner('DELETE /api/users/{id}', { params: { id: clerk.mail } });
    expect(await owner('POST /api/{tenantId}/documents/collective', { params, body: {} })).toMatchObject([
      { name: 'TSV', mail: club.mail },
    ]);
  });

  test.each(['collective', 'none'])("a coach's typed address uses no terms of the club (%s)", async (billing) => {
    const { checkOut, hall, prove, saveCustomer, params, read } = await buildOffice();
    const [coach, second] = [uniqueMail('trainer'), uniqueMail('trainerin')];
    const club = await saveCustomer({ company: 'TSV', ...ADDRESS, billing, bookerMails: [coach, second] });
    const order = await checkOut(hall, { mail: coach });
    expect(order).toMatchObject({ state: 'requested', isUnproved: true, holdUntil: null, street: '', company: '' });
    expect(await owner('GET /api/{tenantId}/customers/{id}', { params: { ...params, id: club.id } })).toMatchObject({
      openEur: 0,
      version: club.version,
    });

    expect(await prove(await tokenFor(coach))).toMatchObject({ state: 'confirmed', attachments: [] });
    expect(await read(order.id)).toMatchObject({ customerId: club.id });

    const { id } = await checkOut(hall, { mail: second });
    const released = await owner('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id } });
    expect(released).toMatchObject({ state: 'confirmed', isUnproved: false });
  });

  test("a club's series is not billed to the person who once bought a ticket, however the club is spelt", async () => {
    const { checkOut, hall, customerOf, params } = await buildOffice();
    const mail = uniqueMail();
    const person = await customerOf(await checkOut(hall, { mail }));
    const spellings = ['TSV Musterstadt', 'T.S.V. Musterstadt e. V.', 'tsv musterstadt eV'];
    const clubs = await Promise.all(
      spellings.map(async (company) => customerOf(await checkOut(hall, { mail, company, ...weekly() }))),
    );
    expect(new Set(clubs.map(({ id }) => id)).size).toBe(1);
    expect(clubs[0].id).not.toBe(person.id);
    expect((await customerOf(await checkOut(hall, { mail }))).id).toBe(person.id);

    const duplicate = await customerOf(await checkOut(hall, { mail, company: 'Turnverein' }));
    await owner('POST /api/{tenantId}/customers/{id}/merge', {
      params: { ...params, id: clubs[0].id },
      body: { duplicateId: duplicate.id },
    });
    expect(await customerOf(await checkOut(hall, { mail, company: 'Turnverein' }))).toMatchObject({
      id: clubs[0].id,
      bookerMails: [mail],
    });
  });

  test('a signed-in visitor chooses among their own customers, and needs no link', async () => {
    const { checkOut, hall, customerOf, saveCustomer, params } = await buildOffice();
    const { api: as, mail } = await buildUser();
    const club = await saveCustomer({
      name: 'TSV',
      mail,
      billing: 'collective',
      internalNote: 'zahlt spät',
      bookerMails: [mail],
    });
    const foreign = await saveCustomer({ company: 'SC' });
    expect(await as('GET /api/{tenantId}/checkout/customers', { params })).toEqual([
      {
        id: club.id,
        name: 'TSV',
        company: '',
        isPersonal: false,
        isBilledCollectively: true,
        hasBillingAddress: false,
      },
    ]);

    const forClub = await checkOut(hall, { mail, customerId: club.id }, { as });
    expect(forClub).toMatchObject({ state: 'confirmed', isUnproved: false });
    expect((await customerOf(forClub)).id).toBe(club.id);
    const own = await customerOf(await checkOut(hall, { mail, customerId: null }, { as }));
    expect(own).toMatchObject({ mail, billing: 'onRelease' });
    expect((await customerOf(await checkOut(hall, { mail, customerId: null }, { as }))).id).toBe(own.id);

    expect((await refusal(checkOut(hall, { mail, customerId: foreign.id }, { as }))).status).toBe(404);
    for (const { id } of [club, foreign])
      expect((await refusal(checkOut(hall, { mail, customerId: id }))).status).toBe(401);
  });

  test("where no way to pay is offered, a club's booking still goes on its collective bill", async () => {
    const { checkOut, hall, saveCustomer, params } = await buildOffice({ applications: [] });
    const { api: as, mail } = await buildUser();
    const club = await saveCustomer({ company: 'TSV', billing: 'collective', bookerMails: [mail] });
    const order = (customerId) => checkOut(hall, { mail, customerId, paymentProvider: 'onSite' }, { as });
    expect(await order(null)).toMatchObject({ paymentProvider: 'onSite' });
    expect(await order(club.id)).toMatchObject({ paymentProvider: null });
    const run = await owner('POST /api/{tenantId}/documents/collective', { params, body: {} });
    expect(run).toMatchObject([{ customerId: club.id, totalEur: 20 }]);
  });

  test('a person whose customer has become a club can book for themselves again', async () => {
    const { checkOut, hall, customerOf, saveCustomer } = await buildOffice();
    const { api: as, mail } = await buildUser();
    const { id } = await customerOf(await checkOut(hall, { mail }, { as }));
    await saveCustomer({ id, company: 'Chor' });
    expect((await customerOf(await checkOut(hall, { mail }, { as }))).id).toBe(id);
    expect((await customerOf(await checkOut(hall, { mail, customerId: null }, { as }))).id).not.toBe(id);
  });
});

test('an invoice above 250 € needs a postal address, from a guest even where the customer has one', async () => {
  const { checkOut, book, buildHall, saveCustomer, params } = await buildOffice();
  const [exact, dear] = [await buildHall(priced(125)), await buildHall(priced(125.01))];
  const missing = async (call) => Object.keys((await refusal(call)).errors);
  await checkOut(exact);
  expect(await missing(checkOut(dear, { street: 'Weg 1' }))).toEqual(['zipCode', 'location']);
  expect(await missing(checkOut(exact, weekly()))).toHaveLength(3);
  expect(await missing(book(dear))).toHaveLength(3);
  await checkOut(dear, ADDRESS);
  await book(dear, { paymentProvider: 'onSite' });
  const { id } = await book(exact);
  expect(await missing(owner('PUT /api/{tenantId}/bookings', { params, body: { id, priceEur: 600 } }))).toHaveLength(3);

  const { api: as, mail } = await buildUser();
  const club = await saveCustomer({ company: 'TSV', ...ADDRESS, bookerMails: [mail] });
  expect(await missing(checkOut(dear, { mail }))).toHaveLength(3);
  await checkOut(dear, { customerId: club.id }, { as });
});

test('without a mail server the portal is told so, and a series is a request that does not lapse', async () => {
  const { id, hall, checkOut, read } = await buildOffice();
  const series = { recurringBooking: { repeatUnit: 'week', repeatUntil: day(7) } };
  const readFlags = async () => [
    (await visitor('GET /api/instances/public')).hasMail,
    (await visitor('GET /api/tenants/public')).find((tenant) => tenant.id === id).hasMail,
  ];
  const earlier = await checkOut(hall, series);
  expect(await readFlags()).toEqual([true, true]);

  const { settings } = server.services;
  const { smtpUrl } = settings;
  onTestFinished(() => void Object.assign(settings, { smtpUrl }));
  settings.smtpUrl = null;
  expect(await readFlags()).toEqual([false, false]);
  const request = { state: 'requested', isUnproved: true, holdUntil: null };
  expect(await checkOut(hall, series)).toMatchObject(request);

  await knex('bookings').where({ recurringBookingId: earlier.recurringBookingId }).update({ holdUntil: 1 });
  await lapseHolds.run(server.services);
  expect(await read(earlier.id)).toMatchObject(request);
});

test("entries on the waiting list count among a guest's orders of the day", async () => {
  const { params, buildHall, book } = await buildOffice();
  const hut = await buildHall({ amount: 1 });
  await book(hut);
  const client = elsewhere();
  const wish = { bookableId: hut.id, ...period('18:00', '20:00'), name: 'Kim' };
  const join = () =>
    visitor('POST /api/{tenantId}/waiting-list', { params, body: { ...wish, mail: uniqueMail() }, ...client });
  for (let count = 0; count < 10; count++) await join();
  expect(await codeOf(join())).toBe('waitingList.tooMany');
});
