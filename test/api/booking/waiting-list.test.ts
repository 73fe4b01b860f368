import { describe, expect, test, vi } from 'vitest';
import { lapseHolds } from '#backend/booking/online-payments/jobs.ts';
import { signEntry } from '#backend/booking/waiting-list/entries.ts';
import { tendWaitingLists } from '#backend/booking/waiting-list/job.ts';
import { dropPastEntryMails } from '#backend/booking/waiting-list/mails.ts';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { buildOffice } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, smtp, knex, services } = server;
const office = await buildOffice(server);
const { params, buildBookable, book, checkOut, save, saveEvent, readEvent } = office;

const evening = period('18:00', '20:00');
const untimed = { timeBegin: undefined, timeEnd: undefined };
const of = ({ id }, body) => ({ params: { ...params, id }, body });
const linkOf = ({ id }) => ({ params: { ...params, token: signEntry(services, id) } });

async function join(bookable, more = {}) {
  const body = { bookableId: bookable.id, name: 'Wanda Wartend', mail: uniqueMail(), ...more };
  const times = bookable.type === 'ticket' ? {} : evening;
  return { ...(await visitor('POST /api/{tenantId}/waiting-list', { params, body: { ...times, ...body } })), ...body };
}
const cancel = (booking) => owner('POST /api/{tenantId}/bookings/{id}/reject', of(booking, {}));
const leave = (entry) => visitor('DELETE /api/{tenantId}/waiting-list/links/{token}', linkOf(entry));
const takeUp = (entry, what, more, input) =>
  checkOut(what, { waitingListToken: linkOf(entry).params.token, ...more }, input);
const mailTo = ({ mail }, subject) =>
  smtp.waitFor((sent) => sent.recipients.includes(mail) && sent.subject.includes(subject));

/** Each entry's position; 0 has an offer, and null is gone. */
async function positionsOf(...entries) {
  const listed = await owner('GET /api/{tenantId}/waiting-list', { params });
  return entries.map(({ id }) => listed.find((entry) => entry.id === id)?.position ?? null);
}

async function passTime(entry, columns) {
  const past = Object.fromEntries(['dueAt', ...columns].map((name) => [name, Date.now() - 1]));
  await knex('waiting_entries').where({ id: entry.id }).update(past);
  await tendWaitingLists.run(services);
}

const information = { name: 'Konzert', startDate: day(), startTime: '18:00', endDate: day(), endTime: '20:00' };

async function sellOut(...amounts) {
  const priceCategories = ['Erwachsene', 'Kinder'].map((name) => ({ name, price: 0 }));
  const maxAttendees = amounts.reduce((sum, amount) => sum + amount);
  const attendees = { needsRegistration: true, maxAttendees, priceCategories };
  const event = await saveEvent({ isPublic: true, information, attendees });
  const [ticket, reduced] = event.ticketIds.map((id) => ({ id, type: 'ticket' }));
  const bookings = [];
  for (const amount of amounts) bookings.push(await book(basket([ticket, amount]), untimed));
  return { event, ticket, reduced, bookings };
}

async function close(room) {
  const body = { bookableIds: [room.id], ...period('08:00', '22:00'), reason: 'Wasserschaden' };
  return owner('POST /api/{tenantId}/closures', { params, body });
}

test('a freed seat is held for the first whom it fits, offered by mail, and taken up with its link', async () => {
  const { event, ticket, reduced, bookings } = await sellOut(2, 1);
  const [family, couple, single] = [
    await join(ticket, { amount: 3 }),
    await join(reduced, { amount: 2 }),
    await join(ticket),
  ];
  expect((await mailTo(couple, 'Warteliste')).text).not.toContain('Wanda');

  await cancel(bookings[0]);
  expect(await positionsOf(family, couple, single)).toEqual([1, 0, 2]);
  expect(await readEvent(event.id)).toMatchObject({ seatsTaken: 1, seatsLeft: 0 });
  expect((await refusal(checkOut(ticket, untimed))).detail).not.toContain('Wanda');
  expect((await refusal(book(ticket, untimed))).detail).toContain('Reservierung für die Warteliste (Wanda Wartend');
  expect(await codeOf(takeUp(single, ticket, untimed))).toBe('waitingList.notOffered');
  expect((await refusal(takeUp(couple, await buildBookable()))).errors).toHaveProperty('waitingListToken');
  expect(await codeOf(checkOut(ticket, { waitingListToken: `${couple.id}_falsch` }))).toBe('waitingList.gone');

  const [, token] = /token=([\w-]+)/.exec((await mailTo(couple, 'frei geworden')).text);
  const shown = await visitor('GET /api/{tenantId}/waiting-list/links/{token}', { params: { ...params, token } });
  expect(shown).toMatchObject({ amount: 2, title: 'Konzert – Kinder', ...evening });
  expect(shown.offeredUntil).toBeGreaterThan(Date.now());

  // Neither a preview nor a refused order uses the offer up. What the order leaves over passes on.
  await takeUp(couple, basket([reduced, 2]), untimed, { query: { simulate: true } });
  expect(await codeOf(takeUp(couple, basket([reduced, 3]), untimed))).toBe('checkout.unavailable');
  expect(await takeUp(couple, ticket, untimed)).toMatchObject({ state: 'confirmed' });
  expect(await positionsOf(family, couple, single)).toEqual([1, null, 0]);
  expect(await codeOf(takeUp(couple, ticket, untimed))).toBe('waitingList.gone');
});

test('a freed seat races passers-by and a clerk, and none of them gets it', async () => {
  const { event, ticket, bookings } = await sellOut(1, 1, 1, 1);
  const entries = [];
  while (entries.length < bookings.length) entries.push(await join(ticket));

  const race = { isOver: false };
  async function keepTrying(buy) {
    const statuses = [];
    // The last try begins after the last seat has come free.
    for (let isLast = false; !isLast; statuses.push((await refusal(buy(ticket, untimed))).status)) isLast = race.isOver;
    return statuses;
  }
  const cancelling = Promise.all(bookings.map(cancel)).finally(() => (race.isOver = true));
  const [, ...tries] = await Promise.all([cancelling, ...[checkOut, checkOut, checkOut, book].map(keepTrying)]);
  expect(new Set(tries.flat())).toEqual(new Set([409]));

  const twice = await Promise.allSettled([...entries, ...entries].map((entry) => takeUp(entry, ticket, untimed)));
  expect(twice.filter(({ status }) => status === 'fulfilled')).toHaveLength(4);
  expect(await readEvent(event.id)).toMatchObject({ seatsTaken: 4, seatsLeft: 0 });
});

test('a whole is held once its last part is free, also when both are cancelled at the same moment', async () => {
  const [left, right] = [await buildBookable(), await buildBookable()];
  const whole = await buildBookable({ relatedBookableIds: [left.id, right.id] });
  const bookings = [await book(left), await book(right)];
  const entry = await join(whole);
  await Promise.all(bookings.map(cancel));
  expect(await positionsOf(entry)).toEqual([0]);

  const [first, second] = [await join(left), await join(right)];
  await leave(entry);
  expect(await positionsOf(entry, first, second)).toEqual([null, 0, 0]);
});

describe('a taken time is held when', () => {
  const change = (booking, more) => owner('PUT /api/{tenantId}/bookings', { params, body: { ...booking, ...more } });
  const weekly = { recurringBooking: { repeatUnit: 'week', repeatUntil: day() }, ...period('18:00', '20:00', -7) };
  const host = (room) => saveEvent({ information, eventLocation: { select: room.id } });

  /** Each takes the room's evening, and answers how it is freed. */
  const ways = {
    'a request is declined': (room) => book(room, { isCommitted: false }).then((it) => () => cancel(it)),
    'its booking is deleted': (room) =>
      book(room).then((it) => () => owner('DELETE /api/{tenantId}/bookings/{id}', of(it))),
    'its booking is shortened': (room) =>
      book(room, period('16:00', '19:00')).then((it) => () => change(it, period('16:00', '18:00'))),
    'its booking is moved': (room) => book(room).then((it) => () => change(it, period('10:00', '12:00'))),
    'its booking lapses': async (room) => {
      const { id } = await book(room, { isCommitted: false });
      return () =>
        knex('bookings')
          .where({ id })
          .update({ holdUntil: 1 })
          .then(() => lapseHolds.run(services));
    },
    'its booker returns the date': async (room) => {
      const { api } = await server.buildUser();
      const booking = await checkOut(room, {}, { as: api });
      return () => api('POST /api/{tenantId}/mybookings/{id}/reject', of(booking, {}));
    },
    'its series ends earlier': async (room) => {
      const id = (await book(room, weekly)).recurringBookingId;
      return () => owner('PUT /api/{tenantId}/recurring-bookings/{id}', of({ id }, { repeatUntil: day(-1) }));
    },
    'its import is undone': async ({ id }) => {
      await save({ id, title: 'Aula' });
      const file = new File([`Objekt;Datum;Von;Bis;Name\nAula;${day()};18:00;20:00;Kim`], 'liste.csv');
      await owner('POST /api/{tenantId}/bookings/import', { params, body: { file } });
      const [run] = await owner('GET /api/{tenantId}/imports', { params });
      return () => owner('POST /api/{tenantId}/imports/{id}/undo', of(run));
    },
    'the amount is raised': (room) => book(room).then(() => () => save({ id: room.id, amount: 2 })),
    'the buffer is lowered': async ({ id }) => {
      await book(await save({ id, bufferAfterMinutes: 30 }), period('16:00', '18:00'));
      return () => save({ id, bufferAfterMinutes: 0 });
    },
    'it is taken out of a booked whole': async (room) => {
      const whole = await buildBookable({ relatedBookableIds: [room.id] });
      await book(whole);
      return () => save({ id: whole.id, relatedBookableIds: [] });
    },
    'its mandatory add-on comes free': async ({ id }) => {
      const addOn = await buildBookable();
      await save({ id, checkoutBookableIds: [{ bookableId: addOn.id, mandatory: true }] });
      return book(addOn).then((it) => () => cancel(it));
    },
    'a closure is lifted': (room) =>
      close(room).then((it) => () => owner('POST /api/{tenantId}/closures/{id}/lift', of(it))),
    'its event is called off': (room) =>
      host(room).then((it) => () => owner('POST /api/{tenantId}/events/{id}/call-off', of(it, { reason: 'Krank' }))),
    'its event leaves the room': (room) =>
      host(room).then(
        ({ id }) =>
          () =>
            saveEvent({ id, eventLocation: { select: null } }),
      ),
    'its event is deleted': (room) => host(room).then((event) => () => office.removeEvent(event.id)),
  };

  test.each(Object.keys(ways))('%s', async (way) => {
    const room = await buildBookable({ allowRecurringBooking: true });
    const free = await ways[way](room);
    const entry = await join(room);
    await free();
    expect(await positionsOf(entry)).toEqual([0]);
    expect((await refusal(book(room))).conflicts).toContainEqual(expect.objectContaining({ block: 'waitingList' }));
  });
});

test('an offer passes on when it lapses, is declined or is removed, in the order that staff have set', async () => {
  const room = await buildBookable();
  const booking = await book(room);
  const entries = [await join(room), await join(room), await join(room), await join(room)];
  const [a, b, c, d] = entries;
  await owner('POST /api/{tenantId}/waiting-list/order', { params, body: { ids: [c.id, a.id, b.id] } });
  expect((await visitor('GET /api/{tenantId}/waiting-list/links/{token}', linkOf(b))).position).toBe(3);

  await cancel(booking);
  expect(await positionsOf(...entries)).toEqual([1, 2, 0, 3]);
  expect((await refusal(takeUp(c, room, period('08:00', '10:00')))).errors).toHaveProperty('waitingListToken');
  await knex('waiting_entries').where({ id: c.id }).update({ offeredUntil: Date.now() });
  expect(await codeOf(takeUp(c, room))).toBe('waitingList.notOffered');
  await passTime(c, ['offeredUntil']);
  expect(await positionsOf(...entries)).toEqual([0, 1, null, 2]);
  await mailTo(c, 'abgelaufen');
  await leave(a);
  await owner('DELETE /api/{tenantId}/waiting-list/{id}', of(b));
  expect(await positionsOf(...entries)).toEqual([null, null, null, 0]);
  expect(await codeOf(owner('POST /api/{tenantId}/waiting-list/order', { params, body: { ids: [a.id, d.id] } }))).toBe(
    'waitingList.gone',
  );

  const { bookingId } = await owner('POST /api/{tenantId}/waiting-list/{id}/booking', of(d));
  expect(await office.booking(bookingId)).toMatchObject({ mail: d.mail, state: 'requested', ...evening });
  await cancel({ id: bookingId });
  await checkOut(room);
});

test('a closure or an end of sale takes an offer back, and the entry keeps its place', async () => {
  const room = await buildBookable();
  const booking = await book(room);
  const entries = [await join(room), await join(room)];
  await cancel(booking);
  const { spans } = await owner('GET /api/{tenantId}/calendar', {
    params,
    query: { ...evening, plan: true },
  });
  expect(spans).toContainEqual({
    kind: 'taken',
    label: 'Für die Warteliste reserviert',
    bookableId: room.id,
    ...evening,
  });

  const closure = await close(room);
  await mailTo(entries[0], 'zurückgenommen');
  await save({ id: room.id, isBookable: false });
  await owner('POST /api/{tenantId}/closures/{id}/lift', of(closure));
  expect(await positionsOf(...entries)).toEqual([1, 2]);
  await save({ id: room.id, isBookable: true });
  expect(await positionsOf(...entries)).toEqual([0, 1]);

  await office.remove(room.id);
  await mailTo(entries[1], 'geschlossen');
});

test('a booking that displaces another gets its time, although someone waits', async () => {
  const room = await buildBookable();
  await book(room);
  const entry = await join(room);
  const body = { booking: { ...evening, bookableItems: basket(room), name: 'Liga' } };
  const { fingerprint } = await owner('POST /api/{tenantId}/displacements/preview', { params, body });
  await owner('POST /api/{tenantId}/displacements', { params, body: { ...body, reason: 'Punktspiel', fingerprint } });
  expect(await positionsOf(entry)).toEqual([1]);
});

test('a list follows its event: fewer tickets, more seats, a new date and a call-off', async () => {
  const { event, ticket, bookings } = await sellOut(2);
  const entries = [await join(ticket), await join(ticket), await join(ticket)];
  await book(ticket, { ...bookings[0], bookableItems: basket(ticket) });
  expect(await positionsOf(...entries)).toEqual([0, 1, 2]);
  await saveEvent({ id: event.id, attendees: { maxAttendees: 3 } });
  expect(await positionsOf(...entries)).toEqual([0, 0, 1]);
  expect((await refusal(saveEvent({ id: event.id, attendees: { maxAttendees: 2 } }))).detail).toContain('Warteliste');

  const later = { information: { ...information, startDate: day(7), endDate: day(7) } };
  await owner('POST /api/{tenantId}/events/{id}/postpone', of(event, later));
  expect(await visitor('GET /api/{tenantId}/waiting-list/links/{token}', linkOf(entries[2]))).toMatchObject(
    period('18:00', '20:00', 7),
  );
  await owner('POST /api/{tenantId}/events/{id}/call-off', of(event, { reason: 'Krank' }));
  expect(await positionsOf(...entries)).toEqual([null, null, null]);
  expect(await knex('occupancy').where({ bookableId: ticket.id })).toEqual([]);
});

test('only what a guest could book, and cannot have now, can be waited for', async () => {
  const [room, { ticket }] = [await buildBookable(), await sellOut(1)];
  expect(await codeOf(join(room))).toBe('waitingList.available');
  await book(room);
  expect((await refusal(join(room, untimed))).errors).toHaveProperty('timeBegin');
  expect((await refusal(join(room, period('18:00', '20:00', 0, 20)))).detail).toContain('maximale Buchungsdauer');
  expect((await refusal(join(room, { amount: 2 }))).errors.amount).toContain('insgesamt nur 1');
  expect((await refusal(join(ticket, { amount: 11 }))).errors.amount).toContain('höchstens 10 Tickets');

  const entry = await join(room);
  expect((await join(room, { mail: entry.mail })).id).toBe(entry.id);
  const clerk = await office.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
  expect(await codeOf(clerk.api('GET /api/{tenantId}/waiting-list', { params }))).toBe('auth.forbidden');
  await save({ id: room.id, isPublic: false });
  expect(await codeOf(join(room))).toBe('request.notFound');
});

test('an entry is in the copy of its person, goes with their erasure, and else once its date is over', async () => {
  const room = await buildBookable();
  const booking = await book(room);
  const [erased, next] = [await join(room), await join(room)];
  await cancel(booking);
  const query = { person: erased.mail };
  const copy = await (await owner.fetch(`/api/${office.id}/privacy/export?${new URLSearchParams(query)}`)).json();
  expect(copy.waitingList).toMatchObject([{ name: 'Wanda Wartend', title: 'Halle' }]);
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: query });
  expect(await positionsOf(erased, next)).toEqual([null, 0]);

  await passTime(next, ['timeEnd']);
  expect(await positionsOf(next)).toEqual([null]);
  for (const { mail } of [erased, next]) expect(await knex('outbox').where('payload', 'like', `%${mail}%`)).toEqual([]);
  expect(await knex('history').where('details', 'like', '%Wanda%').where({ subject: 'waitingList' })).toEqual([]);
});

test('an empty list costs a checkout no query and a cancellation one, and it can be turned off', async () => {
  const other = await server.buildTenant({ hasWaitingList: false });
  const room = await other.buildBookable();
  const queries = [];
  const note = ({ sql }) => /waiting/.test(sql) && queries.push(sql);
  knex.on('query', note);
  const { id } = await other.checkOut(room);
  const body = { bookableId: room.id, ...evening, name: 'Kim', mail: uniqueMail() };
  expect(await codeOf(visitor('POST /api/{tenantId}/waiting-list', { params: other.params, body }))).toBe(
    'waitingList.off',
  );
  expect(queries).toEqual([]);
  await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...other.params, id }, body: {} });
  knex.removeListener('query', note);
  expect(queries).toHaveLength(1);
});

test('the mails of an entry that has left early go once its date is over', async () => {
  const room = await buildBookable();
  await book(room);
  const entry = await join(room);
  await leave(entry);
  const kept = () => knex('outbox').where('payload', 'like', `%${entry.mail}%`);
  await dropPastEntryMails.run(services);
  expect(await kept()).toHaveLength(1);
  vi.useFakeTimers({ toFake: ['Date'], now: evening.timeEnd });
  await dropPastEntryMails.run(services).finally(() => vi.useRealTimers());
  expect(await kept()).toEqual([]);
});
