import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { tickets as migration } from '#backend/platform/db/migrations/040-tickets.ts';
import { DAY_MS, localDateOf } from '#common/domain/time.ts';
import { codeOf, day, refusal } from '#test/support/api.ts';
import { invoicing } from '#test/support/billing.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { pagesOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';
import { buildConcert } from '#test/support/tickets.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, knex, smtp } = server;
const tenant = await server.buildTenant(invoicing);
const { params } = tenant;
const concert = await buildConcert(server, tenant.id);
const { event, normal, reduced, of, buy, ticketsOf, checkIn } = concert;

const untimed = { timeBegin: null, timeEnd: null };
const save = ({ id }, body) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...body } });
const codesOf = async (booking) => (await ticketsOf(booking)).map(({ code }) => code);
const cancelTicket = (booking, code) =>
  owner('POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', { ...of(booking, { code }), body: {} });
const queuedMails = async (mail) =>
  (await knex('outbox').where('payload', 'like', `%"to":"${mail}"%`).orderBy('pk').pluck('payload')).map((payload) =>
    JSON.parse(payload),
  );
const ticketMailsTo = async (mail) => (await queuedMails(mail)).filter(({ ticketsOfBookings }) => ticketsOfBookings);
const keyIn = ({ blocks }) => /key=([\w-]+)/.exec(JSON.stringify(blocks))[1];

test('each seat has a code of its own, which comes with the confirmation as a PDF and a link', async () => {
  const booking = await buy(0, { bookableItems: basket([normal, 2], reduced) });
  const tickets = await ticketsOf(booking);
  expect(tickets).toMatchObject(
    ['Normal', 'Normal', 'Ermäßigt'].map((kind) => ({
      code: expect.stringMatching(/^[2-9A-X]{20}$/),
      title: `Neujahrskonzert – ${kind}`,
      timeCheckedIn: null,
    })),
  );
  expect(new Set(booking.codes).size).toBe(3);

  const mail = await smtp.waitFor(({ subject }) => subject === `Ihre Buchung ${booking.id} ist bestätigt`);
  const pages = await pagesOf(mail.attachments.find(({ filename }) => filename.startsWith('Tickets')).content);
  expect(pages.map((page, index) => page.replaceAll(' ', '').includes(booking.codes[index]))).toEqual([
    true,
    true,
    true,
  ]);
  expect(pages[2]).toMatch(/Neujahrskonzert.*19:00–21:30 Uhr.*Bürgerhaus.*Ermäßigt.*Paula Petersen.*8,00 €.*3 von 3/);

  const read = (key) => visitor('GET /api/{tenantId}/bookings/{id}/tickets', { ...of(booking), query: { key } });
  const key = /key=([\w-]+)/.exec(mail.text)[1];
  expect([await read(key), await read(booking.orderKey)]).toEqual([tickets, tickets]);
  expect(await codeOf(read(undefined))).toBe('request.notFound');
  const order = visitor('GET /api/{tenantId}/checkout/orders/{id}', { ...of(booking), query: { orderKey: key } });
  expect(await codeOf(order)).toBe('request.notFound');
});

test('of ten doors that race for one ticket one lets it in, and the others learn when', async () => {
  const door = await concert.openDoor('Foyer');
  for (const code of (await buy(3)).codes) {
    const answers = await Promise.allSettled(
      Array.from({ length: 10 }, (_, index) =>
        index % 2
          ? checkIn(code)
          : visitor('POST /api/{tenantId}/doors/{token}/check-in', { ...door, body: { id: `try ${index}`, code } }),
      ),
    );
    const admitted = answers.filter(({ status }) => status === 'fulfilled');
    expect(admitted).toHaveLength(1);
    const { timeCheckedIn } = admitted[0].value;
    expect(answers.flatMap(({ reason }) => reason?.document ?? [])).toEqual(
      Array(9).fill(expect.objectContaining({ status: 409, code: 'ticket.used', timeCheckedIn })),
    );
  }
});

test("a code is read as it is typed, at its own event, by those who may, and bars the booker's own cancellation", async () => {
  const buyer = await server.buildUser();
  const booking = await buy(1, { mail: buyer.mail });
  const [code] = booking.codes;
  const other = await buildConcert(server, tenant.id, { name: 'Lesung' });
  expect(await refusal(other.checkIn(code))).toMatchObject({ status: 404, code: 'ticket.unknown' });
  const reader = await tenant.buildMember({ adminInterfaces: ['bookings'], manageBookings: ['readAny'] });
  expect(await codeOf(checkIn(code, reader.api))).toBe('auth.forbidden');
  expect(await checkIn(` ${code.slice(0, 5)} ${code.slice(5)}`.toLowerCase())).toMatchObject({
    name: 'Paula Petersen',
  });

  const withdraw = () => buyer.api('POST /api/{tenantId}/mybookings/{id}/reject', { ...of(booking), body: {} });
  expect((await refusal(withdraw())).detail).toMatch(/schon eingelöst/);
  const undo = (expectedTime) =>
    owner('DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in', {
      ...of(booking, { code }),
      query: { expectedTime },
    });
  const { timeCheckedIn } = (await ticketsOf(booking)).find((ticket) => ticket.code === code);
  expect(await codeOf(undo(timeCheckedIn - 1))).toBe('entity.stale');
  await undo(timeCheckedIn);
  await withdraw();
  expect(await refusal(checkIn(code))).toMatchObject({ status: 409, detail: 'Die Buchung wurde storniert.' });
  expect(await ticketsOf(booking)).toEqual([]);

  await owner('POST /api/{tenantId}/bookings/{id}/commit', { ...of(booking), body: {} });
  expect(await checkIn(code)).toMatchObject({ state: 'valid' });
});

test('tickets count and are mailed once their booking is released and paid', async () => {
  const mail = uniqueMail();
  const unpaid = { mail, isCommitted: false, paymentProvider: 'onSite', timeBegin: null, timeEnd: null };
  const booking = await tenant.book(basket([normal, 2]), unpaid);
  const [first, second] = await codesOf(booking);
  expect(await refusal(checkIn(first))).toMatchObject({ status: 409, detail: expect.stringMatching(/freigegeben/) });
  await save(booking, { isCommitted: true });
  expect(await refusal(checkIn(first))).toMatchObject({ status: 409, detail: expect.stringMatching(/bezahlt/) });
  expect(await ticketMailsTo(mail)).toEqual([]);

  const body = { bookingIds: [booking.id], amountEur: 24, date: localDateOf(Date.now()), method: 'CASH' };
  await owner('POST /api/{tenantId}/ledger', { params, body });
  expect(await ticketMailsTo(mail)).toMatchObject([{ subject: `Ihre Tickets zur Buchung ${booking.id}` }]);
  await checkIn(first);
  await save(booking, { isPayed: false });
  expect(await codeOf(checkIn(second))).toBe('ticket.pending');
});

test('tickets are valid on any invoice, stay so, and the box office asks no money for them', async () => {
  const plain = await server.buildTenant();
  const own = await buildConcert(server, plain.id);
  const statesOf = async (...bookings) =>
    (await Promise.all(bookings.map((booking) => own.ticketsOf(booking)))).flat().map(({ state }) => state);
  const member = await server.buildUser();
  const order = () => plain.checkOut(own.normal, { ...untimed, mail: member.mail }, { as: member.api });
  const onSite = await order();
  const { customerId } = await owner('GET /api/{tenantId}/bookings/{id}', own.of(onSite));
  await owner('PUT /api/{tenantId}/customers', {
    params: plain.params,
    body: { id: customerId, billing: 'collective' },
  });
  const collected = [await order(), await plain.book(own.normal, { ...untimed, customerId })];
  const asked = await plain.book(own.normal, untimed);
  expect(await statesOf(onSite, asked, ...collected)).toEqual(['unpaid', 'unpaid', 'valid', 'valid']);

  for (const _ of [1, 2]) await owner('POST /api/{tenantId}/bookings/{id}/invoice', own.of(asked));
  expect(await ticketMailsTo(asked.mail)).toHaveLength(1);
  const body = { reason: 'Krankheit', information: { startDate: day(7), startTime: '18:00' } };
  await owner('POST /api/{tenantId}/events/{id}/postpone', { ...own.of(own.event), body });
  expect(await statesOf(asked, ...collected)).toEqual(['valid', 'valid', 'valid']);
  const { reservations } = await owner('GET /api/{tenantId}/events/{id}/box-office', own.of(own.event));
  expect(reservations).toMatchObject([{ bookingId: onSite.id }]);

  await knex('tickets').where({ eventId: own.event.id }).delete();
  await knex('bookings').where({ tenantId: plain.id }).update({ billing: null });
  await knex.raw(migration.at(-2));
  await knex.transaction((session) => migration.at(-1)(session));
  expect(await statesOf(onSite, asked, ...collected)).toEqual(['unpaid', 'valid', 'valid', 'valid']);
});

test('the buyers of a ticket that is given to an event later get their codes', async () => {
  const loose = await tenant.buildBookable({ type: 'ticket', isScheduleRelated: false, amount: null });
  const booking = await tenant.book(basket([loose, 2]), { ...untimed, isCommitted: true });
  await owner('PUT /api/{tenantId}/bookables', { params, body: { id: loose.id, eventId: event.id } });
  expect(await codesOf(booking)).toHaveLength(2);
  expect(await checkIn((await codesOf(booking))[0])).toMatchObject({ bookingId: booking.id });
});

test('tickets follow the amount and the category, and a used one is the last to go', async () => {
  const booking = await buy(3);
  const [first, second, third] = booking.codes;
  await checkIn(third);
  await save(booking, { bookableItems: basket([normal, 2]) });
  expect(await codesOf(booking)).toEqual([first, third]);
  await save(booking, { bookableItems: basket(normal, [reduced, 2]) });
  expect(await ticketsOf(booking)).toMatchObject([
    { code: first, title: 'Neujahrskonzert – Ermäßigt' },
    { code: third, title: 'Neujahrskonzert – Normal' },
    { title: 'Neujahrskonzert – Ermäßigt', state: 'valid' },
  ]);
  expect(await refusal(checkIn(second))).toMatchObject({ status: 409, detail: 'Dieses Ticket wurde storniert.' });
  expect(await ticketMailsTo(booking.mail)).toHaveLength(3);
});

test('one ticket is cancelled with its seat, its share of the price and of the invoice', async () => {
  const small = await buildConcert(server, tenant.id, { seats: 3 });
  const booking = await small.buy(3);
  const [first, second, third] = booking.codes;
  await save(booking, { priceEur: 10 });
  const preview = () => owner('GET /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', of(booking, { code: first }));
  expect(await preview()).toEqual({ cancelsBooking: false, priceEur: 6.67, refundEur: 0 });
  expect(await cancelTicket(booking, first)).toMatchObject([{ code: second }, { code: third }]);
  expect(await codeOf(cancelTicket(booking, first))).toBe('ticket.void');
  expect(await codeOf(small.checkIn(first))).toBe('ticket.void');
  expect(await preview()).toMatchObject({ priceEur: 6.67 });
  const read = () => owner('GET /api/{tenantId}/bookings/{id}', of(booking));
  expect(await read()).toMatchObject({ priceEur: 6.67, bookableItems: [{ amount: 2 }] });
  const charges = await knex('charges')
    .join('charge_sources', 'charge_sources.pk', 'sourcePk')
    .where({ sourceKey: booking.id })
    .pluck('grossCents');
  expect(charges).toEqual([3600, -3600, 1000, -1000, 667]);
  await small.buy(1);

  await small.checkIn(second);
  expect(await codeOf(cancelTicket(booking, second))).toBe('ticket.used');
  await owner('DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in', of(booking, { code: second }));
  await cancelTicket(booking, second);
  expect(await cancelTicket(booking, third)).toEqual([]);
  expect(await read()).toMatchObject({ state: 'cancelled' });
});

test('a booking that goes to another address gets new codes, and the old address learns none of them', async () => {
  const booking = await buy(2);
  const key = keyIn((await ticketMailsTo(booking.mail))[0]);
  const mail = uniqueMail();
  await save(booking, { mail });
  expect((await codesOf(booking)).filter((code) => !booking.codes.includes(code))).toHaveLength(2);
  expect((await refusal(checkIn(booking.codes[0]))).detail).toMatch(/ersetzt/);
  const read = visitor('GET /api/{tenantId}/bookings/{id}/tickets', { ...of(booking), query: { key } });
  expect(await codeOf(read)).toBe('request.notFound');
  expect(JSON.stringify(await ticketMailsTo(mail))).toMatch(/gelten nicht mehr/);
  const late = await smtp.waitFor(
    ({ recipients, subject }) => recipients[0] === booking.mail && /bestätigt/.test(subject),
  );
  expect(late.attachments.map(({ contentType }) => contentType)).not.toContain('application/pdf');
});

test('postponing keeps the codes, and calling off voids them', async () => {
  const moved = await buildConcert(server, tenant.id);
  const booking = await moved.buy(2);
  await owner('POST /api/{tenantId}/events/{id}/postpone', {
    ...of(moved.event),
    body: { reason: 'Krankheit', information: { startDate: day(7), startTime: '18:00' } },
  });
  const faces = await owner('GET /api/{tenantId}/bookings/{id}/tickets/faces', of(booking));
  expect(faces).toMatchObject(booking.codes.map((code) => ({ code, time: expect.stringMatching(/, 18:00 Uhr$/) })));
  expect((await ticketMailsTo(booking.mail)).at(-1).subject).toMatch(/^Neuer Termin/);
  await moved.checkIn(booking.codes[0]);

  await owner('POST /api/{tenantId}/events/{id}/call-off', { ...of(moved.event), body: { reason: 'Sturm' } });
  expect(await refusal(moved.checkIn(booking.codes[1]))).toMatchObject({
    status: 409,
    detail: 'Die Veranstaltung wurde abgesagt.',
  });
});

test("a door's link shows no code, takes in what was done without network, and can be withdrawn", async () => {
  const own = await buildConcert(server, tenant.id);
  const booking = await own.buy(3);
  const [north, south] = [await own.openDoor('Nord'), await own.openDoor('Süd')];
  const list = () => visitor('GET /api/{tenantId}/doors/{token}', north);
  const hand = (door, ...steps) => visitor('POST /api/{tenantId}/doors/{token}/steps', { ...door, body: { steps } });
  const step = (action, id, { id: ticketId }, ago = 0) => ({ action, id, ticketId, time: Date.now() - ago });

  const { tickets } = await list();
  expect(JSON.stringify(tickets)).not.toMatch(new RegExp([...booking.codes, booking.mail].join('|')));
  expect(createHash('sha256').update(booking.codes[0]).digest('hex')).toMatch(new RegExp(`^${tickets[0].digest}`));
  const [twice, lost, voided] = tickets;

  // The answer to the second of these is lost, so its door hands it in once more.
  const scan = (id, ticket) =>
    visitor('POST /api/{tenantId}/doors/{token}/check-in', { ...north, body: { id, ticketId: ticket.id } });
  await scan('a', twice);
  await scan('b', lost);
  await cancelTicket(booking, booking.codes[2]);
  await buy();
  const strange = await knex('tickets').where({ eventId: event.id, timeCheckedIn: null }).first('pk as id');
  await hand(north, step('admit', 'b', lost), step('admit', 'x', strange));
  const offline = [step('admit', 'c', twice, 60_000), step('admit', 'd', voided)];
  await hand(south, ...offline);
  await hand(south, ...offline);
  expect(await knex('check_ins').where({ ticketPk: strange.id, id: 'x' })).toEqual([]);
  expect(await own.admission()).toMatchObject({
    tickets: 2,
    checkedIn: 3,
    incidents: [
      { ticketId: twice.id, name: 'Paula Petersen', checkIns: [{ door: 'Süd' }, { door: 'Nord' }] },
      { ticketId: voided.id, checkIns: [{ door: 'Süd', state: 'removed' }] },
    ],
  });

  await hand(south, step('undo', 'c', twice), step('undo', 'd', voided));
  await hand(south, ...offline);
  expect(await list()).toMatchObject({ incidents: [], tickets: [{ door: 'Nord' }, {}, { timeCheckedIn: null }] });

  const forged = { params: { ...params, token: south.params.token.slice(0, 12) + north.params.token.slice(12) } };
  expect(await codeOf(visitor('GET /api/{tenantId}/doors/{token}', forged))).toBe('door.closed');
  await owner('DELETE /api/{tenantId}/events/{id}/door-links/{linkId}', of(own.event, { linkId: north.id }));
  expect([await codeOf(list()), await codeOf(scan('e', twice))]).toEqual(['door.closed', 'door.closed']);

  async function listDaysAfter(days) {
    const timeEnd = Date.now() - days * DAY_MS;
    await knex('events').where({ id: own.event.id }).update({ timeEnd });
    return visitor('GET /api/{tenantId}/doors/{token}', south);
  }
  expect((await listDaysAfter(2.9)).tickets).toHaveLength(3);
  expect(await codeOf(listDaysAfter(3))).toBe('door.closed');
});

test('bookings from before get their tickets, once, and the office mails them', async () => {
  const old = await buildConcert(server, tenant.id);
  const booking = await old.buy(2);
  const onSite = { paymentProvider: 'onSite', isCommitted: true, timeBegin: null, timeEnd: null };
  const unpaid = await tenant.book(old.reduced, onSite);
  await knex('tickets').where({ eventId: old.event.id }).delete();
  for (let run = 0; run < 2; run++) await knex.transaction((session) => migration.at(-1)(session));
  expect(await ticketsOf(booking)).toMatchObject([{ state: 'valid' }, { state: 'valid' }]);
  expect(await ticketsOf(unpaid)).toMatchObject([{ state: 'unpaid' }]);
  expect(await old.admission()).toMatchObject({ tickets: 2, pending: 1, unsentBookings: 1 });

  const send = (body) => owner('POST /api/{tenantId}/events/{id}/ticket-mails', { ...of(old.event), body });
  expect(await codeOf(send({ expectedBookings: 2 }))).toBe('entity.stale');
  expect([await send({ expectedBookings: 1 }), await send({})]).toEqual([{ bookings: 1 }, { bookings: 0 }]);
  expect((await ticketMailsTo(booking.mail)).at(-1).subject).toBe(`Ihre Tickets zur Buchung ${booking.id}`);
});
