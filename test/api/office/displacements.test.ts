import { expect, test } from 'vitest';
import { day, period, refusal } from '#test/support/api.ts';
import { invoicing, weekly } from '#test/support/billing.ts';
import { basket, bookingBody, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, knex, owner, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const hourly = (priceEur) => ({ priceType: 'per-hour', priceCategories: [{ priceEur }] });

async function buildOffice() {
  const tenant = await buildTenant(invoicing);
  const { params } = tenant;
  const buildRoom = (title, more = {}) =>
    tenant.buildBookable({ title, tags: ['Sport'], allowRecurringBooking: true, ...hourly(30), ...more });
  const preview = (body, as = owner) => as('POST /api/{tenantId}/displacements/preview', { params, body });
  const confirm = (body) =>
    owner('POST /api/{tenantId}/displacements', { params, body: { reason: 'Punktspiel', ...body } });
  const closure = (body) => ({ params, body: { reason: 'Reparatur', ...body } });
  return {
    ...tenant,
    buildRoom,
    preview,
    confirm,
    train: (room, more) => tenant.book(room, { isCommitted: true, billing: 'collective', ...more }),
    displace: async (body) => confirm({ ...body, fingerprint: (await preview(body)).fingerprint }),
    async close(body) {
      const { fingerprint } = await owner('POST /api/{tenantId}/closures/preview', closure(body));
      return owner('POST /api/{tenantId}/closures', closure({ ...body, fingerprint }));
    },
    read: ({ id }) => owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } }),
  };
}

const titlesIn = ({ bookableItems }) => bookableItems.map(({ bookable }) => bookable.title);

test("a club's coaches share one mail, which holds nothing of a guest or of a coach's other club", async () => {
  const { buildRoom, train, checkOut, params, preview, displace } = await buildOffice();
  const hall = await buildRoom('Halle');
  const [anna, bert, carl] = [uniqueMail('anna'), uniqueMail('bert'), uniqueMail('carl')];
  const save = (body) => owner('PUT /api/{tenantId}/customers', { params, body });
  const [club, other] = [await save({ company: 'TSV', bookerMails: [carl] }), await save({ company: 'Chor' })];
  const first = await train(hall, { ...period('10:00', '11:00'), customerId: club.id, mail: anna });
  const second = await train(hall, { ...period('11:00', '12:00'), customerId: club.id, mail: bert });
  const choir = await train(hall, { ...period('12:00', '13:00'), customerId: other.id, mail: anna });
  const guest = await checkOut(hall, { ...period('13:00', '14:00'), company: 'TSV', mail: carl });
  const booking = bookingBody(hall, period('10:00', '14:00'));
  expect((await preview({ booking })).mailCount).toBe(3);
  await knex('outbox').update({ state: 'done' });
  await displace({ booking });

  const ids = [first, second, choir, guest].map(({ id }) => id);
  const findTold = async (...addresses) => {
    const { text } = await smtp.waitFor(({ recipients }) => recipients.join() === addresses.join());
    return ids.filter((id) => text.includes(id));
  };
  expect(await knex('outbox').where('payload', 'like', `%Geänderte Belegung%`).where(params)).toHaveLength(3);
  expect(await findTold(anna, bert)).toEqual([first.id, second.id]);
  expect(await findTold(anna)).toEqual([choir.id]);
  expect(await findTold(carl)).toEqual([guest.id]);
});

test('a match moves one training, cancels the next for nothing, shortens a third, and mails the club once', async () => {
  const { buildRoom, train, preview, displace, read, params } = await buildOffice();
  const [hall, gym] = [await buildRoom('Halle'), await buildRoom('Turnhalle', hourly(50))];
  const mail = uniqueMail('verein');
  const moved = await train(hall, { ...period('14:00', '16:00'), mail });
  const cancelled = await train(hall, { ...period('16:00', '18:00'), mail, isPayed: true });
  const shortened = await train(hall, { ...period('18:00', '21:00'), mail });
  await train(gym, period('16:00', '22:00'));
  const booking = bookingBody(hall, { ...period('14:00', '19:00'), isCommitted: true, billing: 'none' });

  expect(await preview({ booking })).toMatchObject({
    mailCount: 1,
    hits: [
      { id: moved.id, target: { title: 'Turnhalle' }, rests: [] },
      { id: cancelled.id, target: null, rest: null, refundEur: 60 },
      { id: shortened.id, target: null, rest: { ...period('19:00', '21:00'), priceEur: 60 } },
    ],
  });
  const match = (await displace({ booking })).booking;

  expect(match).toMatchObject({ state: 'confirmed', ...period('14:00', '19:00') });
  expect(await read(moved)).toMatchObject({ priceEur: 60, bookableItems: [{ bookableId: gym.id }] });
  expect(await read(cancelled)).toMatchObject({ state: 'cancelled', cancellationCause: 'office' });
  expect(await read(shortened)).toMatchObject({ ...period('19:00', '21:00'), priceEur: 60, isPriceManual: false });
  const history = await owner('GET /api/{tenantId}/bookings/{id}/history', { params: { ...params, id: match.id } });
  expect(history.at(-1).note).toBe(`Punktspiel: ${moved.id}, ${cancelled.id}, ${shortened.id}`);

  expect(await knex('outbox').where(params).where('payload', 'like', '%Geänderte Belegung%')).toHaveLength(1);
  await knex('outbox').whereNot('payload', 'like', '%Geänderte Belegung%').update({ state: 'done' });
  const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(mail));
  expect(text).toMatch(/Grund: Punktspiel.*zum selben Preis.*Turnhalle.*absagen.*bleibt bestehen.*19:00–21:00/s);
  expect(text).toMatch(/Bisher: .*18:00–21:00 Uhr\s+Preis: 60,00\s€ statt 90,00/);
});

test('the clerk chooses the rest: the other thirds at their price, or a time at the share of a special price', async () => {
  const { buildRoom, train, preview, displace, close, read } = await buildOffice();
  const thirds = [];
  for (const title of ['A', 'B', 'C']) thirds.push(await buildRoom(title, hourly(8)));
  const hall = await buildRoom('Halle', { relatedBookableIds: thirds.map(({ id }) => id) });
  const whole = await train(hall);
  await displace({ booking: bookingBody(thirds[0]) });
  expect(titlesIn(await read(whole))).toEqual(['B', 'C']);
  expect((await read(whole)).priceEur).toBe(32);

  const long = await train(hall, { ...period('10:00', '20:00', 1), priceEur: 100 });
  const booking = bookingBody(hall, period('12:00', '14:00', 1));
  const [{ rests }] = (await preview({ booking })).hits;
  expect(rests).toMatchObject([{ id: 'both-ends' }, period('14:00', '20:00', 1), period('10:00', '12:00', 1)]);
  await displace({ booking, choices: [{ id: long.id, targetId: null, restId: rests[2].id }] });
  expect(await read(long)).toMatchObject({ ...period('10:00', '12:00', 1), priceEur: 20 });

  const late = await train(hall, period('18:00', '20:00', 2));
  const choices = [{ id: late.id, targetId: null, keepsRest: true }];
  expect(await close({ bookableIds: [hall.id], ...period('08:00', '19:00', 2), choices })).toMatchObject({
    reducedCount: 1,
  });
  expect(await read(late)).toMatchObject({ ...period('19:00', '20:00', 2), priceEur: 30 });
});

test('a date that is hit in its middle keeps both ends, owes a fee once, and is told to its club', async () => {
  const { buildRoom, train, preview, displace, read, params } = await buildOffice();
  const hall = await buildRoom('Halle');
  const components = [
    { name: 'Miete', per: 'time', rates: [{ eur: 10 }] },
    { name: 'Reinigung', per: 'booking', rates: [{ eur: 50 }] },
  ];
  const body = { name: 'Ordnung', validFrom: '2020-01-01', bookableIds: [hall.id], components };
  await owner('PUT /api/{tenantId}/fee-schedules', { params, body });
  const mail = uniqueMail('verein');
  const club = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'TSV', mail } });
  const long = await train(hall, { ...period('10:00', '20:00'), ...weekly(1), customerId: club.id, mail: '' });
  await owner('PUT /api/{tenantId}/bookings', { params, body: { id: long.id, isPayed: true } });
  const booking = bookingBody(hall, period('12:00', '14:00'));

  expect(await preview({ booking })).toMatchObject({
    mailCount: 1,
    hits: [{ lacksMail: false, refundEur: 20, rest: { later: period('14:00', '20:00'), priceEur: 130 } }],
  });
  await knex('outbox').update({ state: 'done' });
  await displace({ booking });

  const { id } = await knex('bookings')
    .where({ ...params, ...period('14:00', '20:00') })
    .first();
  const kept = { state: 'confirmed', isPayed: true, customerId: club.id, recurringBookingId: long.recurringBookingId };
  expect(await read(long)).toMatchObject({ ...kept, ...period('10:00', '12:00'), priceEur: 70 });
  expect(await read({ id })).toMatchObject({ ...kept, priceEur: 60 });
  for (const time of [period('11:00', '12:00'), period('19:00', '20:00')])
    expect((await refusal(train(hall, time))).status).toBe(409);
  const { text } = await smtp.waitFor(
    ({ recipients, subject }) => recipients.includes(mail) && /Geänderte/.test(subject),
  );
  expect(text).toMatch(new RegExp(`10:00–12:00.*${id}: .*14:00–20:00.*Zweiter Teil der Buchung ${long.id}`, 's'));
  expect(text).toMatch(/ 20,00\s€/);
});

test('a rest under a fee schedule takes the rates of its own hours, and keeps its one deposit', async () => {
  const { buildRoom, train, displace, read, params } = await buildOffice();
  const thirds = [await buildRoom('A'), await buildRoom('B'), await buildRoom('C')];
  const hall = await buildRoom('Halle', { relatedBookableIds: thirds.map(({ id }) => id) });
  const components = [
    { name: 'Miete', per: 'time', countsHallUnits: true, rates: [{ startTime: '18:00', eur: 20 }, { eur: 5 }] },
    { name: 'Kaution', per: 'booking', isDeposit: true, rates: [{ eur: 100 }] },
  ];
  const bookableIds = [hall, ...thirds].map(({ id }) => id);
  const body = { name: 'Ordnung', validFrom: '2020-01-01', bookableIds, components };
  await owner('PUT /api/{tenantId}/fee-schedules', { params, body });
  const training = await train(hall, period('15:00', '19:00'));

  await displace({ booking: bookingBody(hall) });
  expect(await read(training)).toMatchObject({ priceEur: 45, depositEur: 100, isPriceManual: false });
  await displace({ booking: bookingBody(thirds[0], period('15:00', '18:00')) });
  expect(await read(training)).toMatchObject({ priceEur: 30, depositEur: 100, isPriceManual: false });
});

test('a stored match changes halls with a training, and a rest keeps clear of the buffers', async () => {
  const { buildRoom, train, displace, read } = await buildOffice();
  const [hall, gym] = [await buildRoom('Halle'), await buildRoom('Turnhalle')];
  const [match, training] = [await train(hall), await train(gym)];
  await displace({ booking: { id: match.id, version: match.version, bookableItems: basket(gym) } });
  expect([titlesIn(await read(match)), titlesIn(await read(training))]).toEqual([['Turnhalle'], ['Halle']]);

  const stage = await buildRoom('Bühne', { tags: ['Kultur'], bufferBeforeMinutes: 15, bufferAfterMinutes: 15 });
  const rehearsal = await train(stage, period('15:00', '19:00'));
  await displace({ booking: bookingBody(stage) });
  expect(await read(rehearsal)).toMatchObject(period('15:00', '17:30'));
});

test("a date that takes its paid neighbour's place is settled with that money", async () => {
  const { buildRoom, train, displace, read, params } = await buildOffice();
  const { series } = await train(await buildRoom('Halle'), weekly(2));
  const [first, second] = series.dates.map(({ bookingId }) => ({ id: bookingId }));
  await owner('PUT /api/{tenantId}/bookings', { params, body: { ...second, isPayed: true } });
  const { version, isPayed } = await read(first);

  const { booking } = await displace({ booking: { ...first, version, isPayed, ...period('18:00', '20:00', 7) } });
  expect([isPayed, booking.isPayed, (await read(second)).state]).toEqual([false, true, 'cancelled']);
});

test('a series displaces date by date, but no closure, and of a pool only as many as it must', async () => {
  const { buildRoom, train, preview, displace, close, read } = await buildOffice();
  const lanes = await buildRoom('Bahnen', { amount: 2 });
  const [first, second] = [await train(lanes), await train(lanes)];
  await close({ bookableIds: [lanes.id], ...period('08:00', '22:00', 7) });
  const { recurringBooking } = weekly(3);
  const ask = (isAvailableOnly) => ({
    booking: bookingBody(lanes, { recurringBooking: { ...recurringBooking, repeatUntil: day(14), isAvailableOnly } }),
  });

  expect((await refusal(preview(ask(false)))).detail).toContain('Sperrung (Reparatur');
  expect(await preview(ask(true))).toMatchObject({ hits: [{ id: second.id }], lostDays: [day(7)] });
  expect((await displace(ask(true))).booking.series.dates).toHaveLength(2);
  expect([(await read(first)).state, (await read(second)).state]).toEqual(['confirmed', 'cancelled']);
});

test('nothing happens on an outdated preview, a refused save or too few rights', async () => {
  const { buildRoom, buildMember, train, preview, confirm, displace, read } = await buildOffice();
  const hall = await buildRoom('Halle');
  const training = await train(hall);
  const booking = bookingBody(hall, period('17:00', '22:00'));
  const { fingerprint } = await preview({ booking });
  await train(hall, period('20:00', '21:00'));

  expect((await refusal(confirm({ booking, fingerprint }))).code).toBe('displacement.stale');
  expect((await refusal(confirm({ booking }))).code).toBe('displacement.stale');
  expect((await refusal(displace({ booking: { ...booking, name: '', mail: '' } }))).errors).toHaveProperty('name');
  const clerk = await buildMember({ manageBookings: ['create', 'readOwn', 'updateOwn'] });
  expect((await refusal(preview({ booking }, clerk.api))).code).toBe('auth.forbidden');
  expect(await read(training)).toMatchObject({ state: 'confirmed', version: training.version });
});

test('more trainings at one time than a list of rooms is long all get a hall', async () => {
  const { buildRoom, train, close } = await buildOffice();
  const closed = await buildRoom('Bahnen', { amount: 13 });
  for (let index = 0; index < 13; index++) await Promise.all([buildRoom(`Halle ${index}`), train(closed)]);
  expect(await close({ bookableIds: [closed.id], ...period('08:00', '22:00') })).toMatchObject({ movedCount: 13 });
});
