import { afterAll, expect, test } from 'vitest';
import { clientFor, day, period } from '#test/support/api.ts';
import { basket, bookingBody, uniqueMail } from '#test/support/factories.ts';
import { startServerProcess } from '#test/support/server-process.ts';
import { startTestServer } from '#test/support/server.ts';

const { url, owner, buildTenant, buildUser, smtp, knex, environment } = await startTestServer();
const second = await startServerProcess(environment);
afterAll(() => second.close());

const { params, buildBookable, checkOut } = await buildTenant();
const servers = [clientFor(url), clientFor(second.url)];

/** Runs the calls at once, taking turns between two server processes, and counts the answers by status. */
async function race(count, call) {
  const outcomes = await Promise.allSettled(
    Array.from({ length: count }, (_, index) => call(servers[index % 2], index)),
  );
  const tally = {};
  for (const { reason } of outcomes) {
    const status = reason ? reason.document.status : 200;
    tally[status] = (tally[status] ?? 0) + 1;
  }
  return { tally, answers: outcomes.flatMap(({ value }) => value ?? []) };
}

const bookingsOf = ({ id }) => owner('GET /api/{tenantId}/bookings', { params, query: { bookable: [id] } });

test('of 50 checkouts at once for one slot, one books and one mail goes out', async () => {
  const room = await buildBookable({ autoCommitBooking: true });
  const { tally, answers } = await race(50, (as) => checkOut(room, { name: 'Rivale' }, { as }));
  expect(tally).toEqual({ 200: 1, 409: 49 });
  expect(await bookingsOf(room)).toHaveLength(1);

  await expect.poll(() => knex('outbox').whereNot({ state: 'done' }), { timeout: 30_000 }).toEqual([]);
  expect(smtp.mails.map(({ subject }) => subject)).toEqual([`Ihre Buchung ${answers[0].id} ist bestätigt`]);
});

test('a hall and its third are never both booked', async () => {
  const third = await buildBookable();
  const hall = await buildBookable({ relatedBookableIds: [third.id] });
  const { tally } = await race(20, (as, index) => checkOut(index % 4 < 2 ? hall : third, {}, { as }));
  expect(tally).toEqual({ 200: 1, 409: 19 });
});

test('baskets that name the same things in opposite order do not deadlock', async () => {
  const [chairs, tables] = [await buildBookable({ amount: 12 }), await buildBookable({ amount: 12 })];
  const { tally } = await race(20, (as, index) =>
    checkOut(index % 4 < 2 ? basket(chairs, tables) : basket(tables, chairs), {}, { as }),
  );
  expect(tally).toEqual({ 200: 12, 409: 8 });
});

test('a checkout repeated with its key books once', async () => {
  const lawn = await buildBookable({ amount: null });
  const input = { params, body: bookingBody(lawn), headers: { 'Idempotency-Key': 'double click' } };
  const { tally, answers } = await race(8, (as) => as('POST /api/{tenantId}/checkout', input));
  expect(tally).toEqual({ 200: 8 });
  expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
  expect(await bookingsOf(lawn)).toHaveLength(1);
});

test('a new customer who books several rooms at once becomes one customer', async () => {
  const rooms = [];
  for (let count = 0; count < 6; count++) rooms.push(await buildBookable());
  const mail = uniqueMail();
  expect((await race(6, (as, index) => checkOut(rooms[index], { mail }, { as }))).tally).toEqual({ 200: 6 });
  expect(await knex('customers').where({ mail })).toHaveLength(1);
});

test('the other server sees a changed offer at once', async () => {
  const room = await buildBookable({ amount: 1 });
  await checkOut(room, period('10:00', '11:00'), { as: servers[1] });
  await owner('PUT /api/{tenantId}/bookables', { params, body: { ...room, amount: 2 } });
  expect(await checkOut(room, period('10:00', '11:00'), { as: servers[1] })).toMatchObject({ state: 'requested' });
});

test('checkouts that share a transaction each get their own booking, and a refused one harms no other', async () => {
  const lawn = await buildBookable({ amount: null });
  for (const refused of [-1, 17]) {
    const { tally, answers } = await race(30, (as, index) => {
      const times = period('10:00', '11:00', index === refused ? -400 : index);
      const headers = { 'Idempotency-Key': `rush ${refused} ${index}` };
      return checkOut(lawn, { ...times, name: `Gast ${index}`, mail: uniqueMail(String(refused)) }, { as, headers });
    });
    const served = [...Array(30).keys()].filter((index) => index !== refused);
    expect(tally[200]).toBe(served.length);
    expect(answers).toMatchObject(
      served.map((index) => ({ ...period('10:00', '11:00', index), name: `Gast ${index}` })),
    );
  }
  const stored = await bookingsOf(lawn);
  expect(new Set(stored.map(({ customerId }) => customerId)).size).toBe(59);
  const repeat = { as: servers[1], headers: { 'Idempotency-Key': 'rush 17 29' } };
  const { id, mail } = stored.find(({ name, mail }) => name === 'Gast 29' && mail.startsWith('17-'));
  expect(await checkOut(lawn, { ...period('10:00', '11:00', 29), name: 'Gast 29', mail }, repeat)).toMatchObject({
    id,
  });
});

test('guests, accounts and coupons share a sale, and each keeps their own price, name and refusal', async () => {
  const seats = await buildBookable({ amount: 20, priceType: 'per-item', priceCategories: [{ priceEur: 10 }] });
  const coupon = { id: 'FAN', description: 'Fan', maxAmount: 5, type: 'fixed', discount: 4 };
  await owner('PUT /api/{tenantId}/coupons', { params, body: coupon });
  const users = await Promise.all(Array.from({ length: 12 }, () => buildUser()));
  const buyers = Array.from({ length: 36 }, (_, index) => ({
    user: index % 3 === 0 ? users[index / 3] : undefined,
    order: { name: `Fan ${index}`, couponCode: index % 2 === 0 ? 'fan' : undefined },
  }));
  const headersOf = (index) => ({ 'Idempotency-Key': `sale ${index}` });
  const buy = ({ user, order }, index) => checkOut(seats, order, { as: user?.api, headers: headersOf(index) });
  const outcomes = await Promise.allSettled(buyers.map(buy));

  const stored = await bookingsOf(seats);
  expect(stored).toHaveLength(20);
  expect(stored.filter(({ priceEur }) => priceEur === 6)).toHaveLength(5);
  const actors = await knex('history').where({ action: 'booking.created' }).select('subjectId', 'actorPk');
  for (const [index, { value, reason }] of outcomes.entries()) {
    const { user, order } = buyers[index];
    if (reason) expect(reason.code).toBeOneOf(['checkout.unavailable', order.couponCode && 'coupon.usedUp']);
    else {
      expect(stored.find(({ id }) => id === value.id)).toMatchObject({
        name: order.name,
        priceEur: order.couponCode ? 6 : 10,
        assignedUserId: user?.mail ?? null,
      });
      expect(actors).toContainEqual({ subjectId: value.id, actorPk: user?.pk ?? null });
    }
  }

  // A refusal has left neither a customer nor a used key.
  const customers = await owner('GET /api/{tenantId}/customers', { params, query: { search: 'Fan' } });
  expect(customers.length).toBe(stored.filter(({ assignedUserId }) => !assignedUserId).length);
  await owner('PUT /api/{tenantId}/bookables', { params, body: { ...seats, amount: 21 } });
  const index = outcomes.findIndex(({ reason }, at) => reason && !buyers[at].order.couponCode);
  await expect(buy(buyers[index], index)).resolves.toMatchObject({ priceEur: 10 });
});

test('an order that breaks, and one whose account stays locked, fail none that share their transaction', async () => {
  const lawn = await buildBookable({ amount: null, autoCommitBooking: true, priceCategories: [{ priceEur: 10 }] });
  const rush = (odd) =>
    Array.from({ length: 12 }, (_, index) =>
      checkOut(lawn, index === 6 ? odd : { mail: uniqueMail() }).then(
        () => 200,
        ({ document }) => document.status,
      ),
    );
  const others = Array(11).fill(200);

  await knex.raw(`CREATE TRIGGER breaks BEFORE INSERT ON bookings FOR EACH ROW
    IF NEW.name = 'Pechvogel' THEN SIGNAL SQLSTATE '45000'; END IF`);
  const statuses = await Promise.all(rush({ name: 'Pechvogel' })).finally(() => knex.raw('DROP TRIGGER breaks'));
  expect(statuses).toEqual(others.toSpliced(6, 0, 500));

  const { mail } = await checkOut(lawn, { mail: uniqueMail() });
  const { customerPk } = await knex('bookings').where({ mail }).first();
  const [late] = await knex.transaction(async (rival) => {
    expect(await rival('account_locks').where({ customerPk }).increment('lockCount')).toBe(1);
    const orders = rush({ mail });
    expect(await Promise.all(orders.toSpliced(6, 1))).toEqual(others);
    return [orders[6]];
  });
  // It is still waiting by now, or has been told to try again.
  expect(await late).toBeOneOf([200, 503]);
  expect(await bookingsOf(lawn)).toHaveLength((await late) === 200 ? 24 : 23);
});

test('the list that is kept for visitors follows a change on the other server', async () => {
  const room = await buildBookable({ title: 'Alter Name' });
  const titleOnSecond = async () =>
    (await servers[1]('GET /api/{tenantId}/bookables/public', { params })).find(({ id }) => id === room.id)?.title;
  expect(await titleOnSecond()).toBe('Alter Name');
  const renamed = await owner('PUT /api/{tenantId}/bookables', { params, body: { ...room, title: 'Neuer Name' } });
  expect(await titleOnSecond()).toBe('Neuer Name');
  await owner('PUT /api/{tenantId}/bookables', { params, body: { ...renamed, isPublic: false } });
  expect(await titleOnSecond()).toBeUndefined();
});

test("an event's last seats are sold once, whichever ticket asks for them", async () => {
  const priceCategories = [{ name: 'Erwachsene' }, { name: 'Kinder' }];
  const { id, ticketIds } = await owner('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: {
      isPublic: true,
      information: { name: 'Konzert', startDate: day(), startTime: '18:00' },
      attendees: { needsRegistration: true, maxAttendees: 7, priceCategories },
    },
  });
  const { tally } = await race(20, (as, index) =>
    checkOut(basket([{ id: ticketIds[index % 4 < 2 ? 0 : 1] }, 2]), {}, { as }),
  );
  expect(tally).toEqual({ 200: 3, 409: 17 });
  expect((await owner('GET /api/events/{id}', { params: { id } })).seatsLeft).toBe(1);
});

test("a coupon's last use goes to one booking, though each is for another room", async () => {
  const rooms = [];
  for (let count = 0; count < 12; count++) rooms.push(await buildBookable({ priceCategories: [{ priceEur: 10 }] }));
  const body = { id: 'LETZTER', description: 'Aktion', discount: 5, maxAmount: 1 };
  await owner('PUT /api/{tenantId}/coupons', { params, body });
  const { tally } = await race(12, (as, index) => checkOut(rooms[index], { couponCode: body.id }, { as }));
  expect(tally).toEqual({ 200: 1, 409: 11 });
  expect((await owner('GET /api/{tenantId}/coupons/{id}', { params: { ...params, id: body.id } })).usedAmount).toBe(1);
});
