import { describe, expect, test } from 'vitest';
import { HOUR_MS, localDateOf } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { invoicing, pricedHall, weekly } from '#test/support/billing.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, knex, owner, visitor, buildTenant } = await startTestServer();

const twoWeeks = period('00:00', '24:00', 0, 13);
const times = (offset, startTime = '18:00', endTime = '20:00') => ({
  startDate: day(offset),
  startTime,
  endDate: day(offset),
  endTime,
});

async function buildOffice() {
  const tenant = await buildTenant(invoicing);
  const { params } = tenant;
  const buildRoom = (title, more = {}) =>
    tenant.buildBookable({ ...pricedHall, amount: 1, title, tags: ['Sport'], ...more });
  const hall = await buildRoom('Halle');
  const question = (more) => ({ bookableIds: [hall.id], ...twoWeeks, ...more });
  const preview = (more = {}, as = owner) =>
    as('POST /api/{tenantId}/closures/preview', { params, body: question(more) });
  const confirm = (more = {}, as = owner) =>
    as('POST /api/{tenantId}/closures', { params, body: { reason: 'Wasserschaden', ...question(more) } });
  const withId = ({ id }) => ({ ...params, id });
  return {
    ...tenant,
    hall,
    buildRoom,
    preview,
    confirm,
    withId,
    close: async (more = {}, as = owner) => confirm({ ...more, fingerprint: (await preview(more)).fingerprint }, as),
    read: (booking) => owner('GET /api/{tenantId}/bookings/{id}', { params: withId(booking) }),
    refunds: async () =>
      (await owner('GET /api/{tenantId}/open-items', { params, query: { status: 'refund' } })).map(({ balanceEur }) =>
        Math.abs(balanceEur),
      ),
    async buildEvent(more = {}) {
      const attendees = { needsRegistration: true, maxAttendees: 50, priceCategories: [{ name: 'Karte', price: 12 }] };
      const event = await owner('PUT /api/{tenantId}/events', {
        params,
        query: { withTickets: true },
        body: {
          isPublic: true,
          information: { name: 'Konzert', ...times(0) },
          eventLocation: { select: hall.id, name: 'Halle' },
          attendees,
          ...more,
        },
      });
      return { ...event, ticket: { id: event.ticketIds[0] } };
    },
  };
}

const sent = () => expect.poll(() => knex('outbox').where({ state: 'pending' }), { timeout: 60_000 }).toEqual([]);

/** The mails that a step sends, by address. */
async function mailsOf(step) {
  await sent();
  const known = smtp.mails.length;
  await step();
  await sent();
  return (address) => smtp.mails.slice(known).filter(({ recipients }) => recipients.includes(address));
}

const calendarOf = ({ attachments }) =>
  attachments.find(({ contentType }) => contentType === 'text/calendar').content.toString();
const targetsOf = ({ hits }) => hits.map(({ target }) => target?.title ?? null);

describe('closing a hall', () => {
  test('moves or cancels all, corrects invoices, notes refunds, mails each once and blocks the period', async () => {
    const office = await buildOffice();
    const { hall, params } = office;
    const gym = await office.buildRoom('Turnhalle', { priceCategories: [{ priceEur: 30 }], location: 'Schulweg 1' });
    await office.buildRoom('Ratssaal', { tags: ['Tagung'] });
    const [club, payer, debtor] = [uniqueMail('verein'), uniqueMail('zahler'), uniqueMail('rechnung')];
    await office.book(hall, { ...weekly(3), mail: club });
    const paid = await office.book(hall, { ...period('18:00', '20:00', 1), mail: payer, isPayed: true });
    const billed = await office.checkOut(hall, { ...period('18:00', '20:00', 2), mail: debtor });
    await office.book(gym, period('19:00', '21:00', 1));
    await office.book(gym, period('17:00', '19:00', 7));

    const preview = await office.preview();
    expect(targetsOf(preview)).toEqual(['Turnhalle', null, 'Turnhalle', null]);
    expect(preview.mailCount).toBe(3);
    expect(preview.hits[1]).toMatchObject({ refundEur: 23.8, options: [{ title: 'Ratssaal', isComparable: false }] });
    expect(preview.hits[2]).toMatchObject({ id: billed.id, isInvoiced: true, refundEur: 0 });

    const mailsTo = await mailsOf(() => office.confirm({ fingerprint: preview.fingerprint }));
    expect([club, payer, debtor].map((address) => mailsTo(address).length)).toEqual([1, 1, 1]);
    expect(mailsTo(club)[0].text).toMatch(/Wasserschaden[^]*Turnhalle[^]*absagen/);
    expect(calendarOf(mailsTo(club)[0])).toMatch(/LOCATION:Schulweg 1[^]*STATUS:CANCELLED/);
    expect(mailsTo(payer)[0].text).toMatch(/erstatten Ihnen 23,80/);
    expect(mailsTo(debtor)[0].attachments.filter(({ filename }) => filename.endsWith('.pdf'))).toHaveLength(2);

    expect(await office.read(paid)).toMatchObject({ state: 'cancelled', cancellationCause: 'office' });
    expect(await office.read(billed)).toMatchObject({ priceEur: 23.8, bookableItems: [{ bookableId: gym.id }] });
    expect(await office.refunds()).toEqual([23.8]);
    const [closure] = await owner('GET /api/{tenantId}/closures', { params });
    expect(closure).toMatchObject({ movedCount: 2, cancelledCount: 2, refundEur: 23.8 });
    const ofClosure = { params: office.withId(closure) };
    expect(await owner('GET /api/{tenantId}/closures/{id}/outcomes', ofClosure)).toHaveLength(4);

    const slot = period('10:00', '11:00', 3);
    expect((await refusal(office.book(hall, slot))).detail).toContain('Im Weg: Sperrung (Wasserschaden,');
    expect(JSON.stringify(await refusal(office.checkOut(hall, slot)))).not.toContain('Wasserschaden');
    const labels = async (query) =>
      (await owner('GET /api/{tenantId}/calendar', { params, query: { ...twoWeeks, ...query } })).spans
        .filter(({ kind }) => kind === 'closure')
        .map(({ label, bookableId }) => [label, bookableId]);
    expect(await labels({ plan: true })).toEqual([['Gesperrt: Wasserschaden', hall.id]]);
    expect(await labels({})).toEqual([['Halle gesperrt: Wasserschaden', null]]);

    await owner('POST /api/{tenantId}/closures/{id}/lift', ofClosure);
    await office.checkOut(hall, slot);
    expect((await office.read(paid)).state).toBe('cancelled');
    expect((await refusal(owner('POST /api/{tenantId}/closures/{id}/lift', ofClosure))).code).toBe('closure.over');
  });

  test('reaches parts and wholes, gives no room twice, and follows the choices', async () => {
    const office = await buildOffice();
    const [a, b] = [await office.buildRoom('A'), await office.buildRoom('B')];
    await office.buildBookable({ id: office.hall.id, relatedBookableIds: [a.id, b.id] });
    const gym = await office.buildRoom('Turnhalle');
    const [first, second] = [await office.book(a), await office.book(b, period('19:00', '21:00'))];
    await office.book(office.hall, period('18:00', '20:00', 1));

    expect(targetsOf(await office.preview()), 'no small room replaces a whole hall').toEqual(['Turnhalle', null, null]);
    expect(targetsOf(await office.preview({ bookableIds: [a.id] }))).toEqual(['Turnhalle', null]);
    const choices = [first, second].map(({ id }) => ({ id, targetId: gym.id }));
    expect(targetsOf(await office.preview({ choices }))).toEqual([null, 'Turnhalle', null]);

    await office.close({ choices });
    expect((await office.read(first)).state).toBe('cancelled');
    expect((await refusal(office.checkOut(a, period('08:00', '09:00')))).status).toBe(409);
  });

  test('does nothing once the preview is stale', async () => {
    const office = await buildOffice();
    const gym = await office.buildRoom('Turnhalle');
    const booking = await office.book(office.hall);
    const changes = [
      () => office.checkOut(office.hall, period('08:00', '09:00')),
      () => office.book(office.hall, { id: booking.id, mail: booking.mail, isPayed: true }),
      () => office.checkOut(gym),
    ];
    for (const change of changes) {
      const { fingerprint } = await office.preview();
      await change();
      expect((await refusal(office.confirm({ fingerprint }))).code).toBe('closure.stale');
    }
    expect((await refusal(office.confirm())).code, 'with no preview at all').toBe('closure.stale');
    expect(await office.read(booking)).toMatchObject({ state: 'confirmed', bookableItems: basket(office.hall) });
    expect(await owner('GET /api/{tenantId}/closures', { params: office.params })).toEqual([]);
  });

  test('and a checkout at the same moment never both succeed', async () => {
    const office = await buildOffice();
    const gym = await office.buildRoom('Turnhalle');
    for (let round = 0; round < 12; round++) {
      const wholeDay = period('00:00', '24:00', round);
      const slot = period('18:00', '20:00', round);
      // In every other round the visitor wants the room that a booking is about to be moved to.
      if (round % 2) await office.book(office.hall, slot);
      const { fingerprint } = await office.preview(wholeDay);
      const outcomes = await Promise.allSettled([
        office.confirm({ ...wholeDay, fingerprint }),
        office.checkOut(round % 2 ? gym : office.hall, slot),
      ]);
      const refused = outcomes.filter(({ status }) => status === 'rejected').map(({ reason }) => reason.code);
      expect(refused).toEqual([expect.stringMatching(/closure\.stale|checkout\.unavailable/)]);
    }
  });

  test('leaves what is over or only meets it with a buffer, and refuses bad input and missing rights', async () => {
    const office = await buildOffice();
    const { hall } = office;
    await office.buildBookable({ id: hall.id, bufferAfterMinutes: 30 });
    const hoursFromNow = (from, until) => ({
      timeBegin: Date.now() + from * HOUR_MS,
      timeEnd: Date.now() + until * HOUR_MS,
    });
    await office.book(hall, hoursFromNow(-4, -3));
    await office.book(hall);
    expect((await office.preview(period('20:00', '22:00'))).hits).toEqual([]);
    const running = await office.confirm(hoursFromNow(-6, 6));
    await owner('POST /api/{tenantId}/closures/{id}/lift', { params: office.withId(running) });
    await office.book(hall, hoursFromNow(1, 2));
    expect((await refusal(office.book(hall, hoursFromNow(-2, -1)))).conflicts).toMatchObject([{ block: 'closure' }]);

    const stock = await office.buildBookable({ type: 'resource', isScheduleRelated: false });
    const foreign = (await buildOffice()).hall;
    const fieldsOf = async (more) => Object.keys((await refusal(office.confirm(more))).errors);
    for (const bookableIds of [[], [stock.id], [foreign.id]])
      expect(await fieldsOf({ bookableIds })).toEqual(['bookableIds']);
    expect(await fieldsOf(hoursFromNow(-2, -1))).toEqual(['timeEnd']);
    expect(await fieldsOf(period('20:00', '18:00'))).toEqual(['timeEnd']);
    expect(await fieldsOf({ reason: ' ' })).toEqual(['reason']);

    const narrow = await office.buildMember({ manageBookings: ['updateOwn'] });
    expect((await refusal(office.preview({}, narrow.api))).status).toBe(403);
    await office.buildEvent({ information: { name: 'Konzert', ...times(3) } });
    const clerk = await office.buildMember({ manageBookings: ['updateAny'] });
    expect((await refusal(office.close({}, clerk.api))).detail).toContain('„Konzert“, die Sie nicht ändern dürfen');
  });

  test('finds events, and moves them or calls them off with their tickets', async () => {
    const office = await buildOffice();
    const gym = await office.buildRoom('Turnhalle', { location: 'Schulweg 1, 01234 Musterstadt' });
    const concert = await office.buildEvent();
    const reading = await office.buildEvent({ information: { name: 'Lesung', ...times(1) } });
    const mail = uniqueMail();
    const kept = await office.book(concert.ticket, { mail });
    await office.book(basket([reading.ticket, 2]), { mail, isPayed: true });
    await office.book(gym, period('19:00', '21:00', 1));

    expect((await office.preview()).hits).toMatchObject([
      { isEvent: true, name: 'Konzert', bookingCount: 1, target: { id: gym.id } },
      { isEvent: true, name: 'Lesung', target: null, refundEur: 24 },
    ]);
    const mailsTo = await mailsOf(() => office.close());
    expect(mailsTo(mail).map(({ text }) => text)).toEqual([expect.stringMatching(/Turnhalle, Schulweg 1[^]*Lesung/)]);
    const publicOf = ({ id }) => visitor('GET /api/events/{id}', { params: { id } });
    expect(await publicOf(concert)).toMatchObject({ eventLocation: { name: 'Turnhalle' }, status: 'scheduled' });
    expect(await publicOf(reading)).toMatchObject({
      status: 'calledOff',
      statusReason: 'Der Veranstaltungsort ist gesperrt.',
    });
    expect((await office.read(kept)).state).toBe('confirmed');
    expect((await refusal(office.book(gym))).conflicts).toMatchObject([{ block: 'event', name: 'Konzert' }]);
  });
});

describe('an event', () => {
  test('occupies its room, though not against its own tickets', async () => {
    const office = await buildOffice();
    const { hall, params } = office;
    const booking = await office.book(hall, period('18:00', '20:00', 1));
    const event = await office.buildEvent();
    const save = (more) =>
      owner('PUT /api/{tenantId}/events', { params, body: { id: event.id, information: event.information, ...more } });

    expect((await refusal(office.book(hall))).detail).toContain('Im Weg: Veranstaltung (Konzert,');
    expect((await refusal(office.buildEvent())).errors).toHaveProperty(['eventLocation.select']);
    expect((await refusal(save({ information: { name: 'Konzert', ...times(1) } }))).detail).toContain(booking.id);
    await save({ format: 2 });
    await office.checkOut(hall, {}, { query: { simulate: true } });
    await save({ format: 0 });
    await refusal(office.checkOut(hall));
    await owner('DELETE /api/{tenantId}/events/{id}', { params: office.withId(event) });
    await office.checkOut(hall);

    const stage = await office.buildRoom('Saal', { amount: null });
    const { ticket } = await office.buildEvent({ eventLocation: { select: stage.id } });
    const removal = owner('DELETE /api/{tenantId}/bookables/{id}', { params: office.withId(stage) });
    expect((await refusal(removal)).detail).toContain('Veranstaltung (Konzert');
    await office.buildBookable({ id: stage.id, title: 'Saal', relatedBookableIds: [ticket.id] });
    expect((await office.checkOut(ticket)).state).toBe('confirmed');
  });

  test('gives a cancelled ticket its new day when that is released again, and refuses it once called off', async () => {
    const office = await buildOffice();
    const event = await office.buildEvent();
    const ticket = { params: office.withId(await office.checkOut(event.ticket)) };
    const release = () => owner('POST /api/{tenantId}/bookings/{id}/commit', ticket);
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...ticket, body: {} });
    const params = office.withId(event);
    await owner('POST /api/{tenantId}/events/{id}/postpone', {
      params,
      body: { information: times(30), reason: 'Umbau' },
    });
    expect(await release()).toMatchObject({ state: 'confirmed', ...period('18:00', '20:00', 30) });

    await owner('POST /api/{tenantId}/events/{id}/call-off', { params, body: { reason: 'Krank' } });
    expect(await refusal(release())).toMatchObject({ status: 409, detail: expect.stringContaining('wurde abgesagt') });
    await owner('DELETE /api/{tenantId}/events/{id}', { params });
    expect(await refusal(release())).toMatchObject({ status: 409, detail: expect.stringContaining('wurde gelöscht') });
  });

  test('is postponed with its room, sale and tickets, and called off with its refunds', async () => {
    const office = await buildOffice();
    const { hall } = office;
    const event = await office.buildEvent({ schedules: [{ date: day(0), description: 'Programm' }] });
    const other = await office.buildEvent({ information: { name: 'Lesung', ...times(20) } });
    const params = office.withId(event);
    const mail = uniqueMail();
    const paid = await office.book(basket([event.ticket, 2]), { mail, isPayed: true });
    await office.checkOut(event.ticket, { mail });
    const mixed = await office.book(basket(event.ticket, other.ticket), { isPayed: true });
    const postpone = (offset) =>
      owner('POST /api/{tenantId}/events/{id}/postpone', {
        params,
        body: { information: times(offset), reason: 'Krankheit' },
      });
    const callOff = (more = {}) =>
      owner('POST /api/{tenantId}/events/{id}/call-off', { params, body: { reason: 'Sturm', ...more } });

    expect((await refusal(postpone(20))).detail).toContain('Veranstaltung (Lesung');
    for (const offset of [0, -100]) expect((await refusal(postpone(offset))).status).toBe(400);
    let mailsTo = await mailsOf(() => postpone(7));
    expect(mailsTo(mail).map(({ subject }) => subject)).toEqual(['Neuer Termin: Konzert']);
    expect(calendarOf(mailsTo(mail)[0])).toContain(day(7).replaceAll('-', ''));
    expect(await office.read(paid)).toMatchObject({ ...period('18:00', '20:00', 7), priceEur: 24 });
    expect(await visitor('GET /api/events/{id}', { params })).toMatchObject({
      status: 'postponed',
      formerTimeBegin: event.timeBegin,
      schedules: [{ date: day(7) }],
    });
    await office.checkOut(hall);

    expect((await refusal(callOff({ version: event.version }))).code).toBe('entity.stale');
    const buyers = await owner('GET /api/{tenantId}/events/{id}/buyers', { params });
    expect(buyers.map(({ refundEur }) => refundEur)).toEqual([24, 0, 12]);
    mailsTo = await mailsOf(async () => expect(await callOff()).toEqual(buyers));
    expect(mailsTo(mail).map(({ subject }) => subject)).toEqual(['Abgesagt: Konzert']);
    expect(await office.refunds()).toEqual(expect.arrayContaining([24, 12]));
    expect(await office.read(mixed)).toMatchObject({ state: 'confirmed', priceEur: 12, timeBegin: other.timeBegin });
    expect((await refusal(office.checkOut(event.ticket))).detail).toContain('wurde abgesagt');
    expect((await refusal(callOff())).code).toBe('event.wrongState');
    await office.checkOut(hall, period('18:00', '20:00', 7));

    await postpone(8);
    await office.checkOut(event.ticket);
    expect((await office.read(paid)).state).toBe('cancelled');
  });
});

describe('closing equipment', () => {
  async function openStore() {
    const office = await buildOffice();
    const build = (title) => office.buildRoom(title, { type: 'resource', tags: ['Ausleihe'] });
    const [projector, tables] = [await build('Beamer'), await build('Biertische')];
    return { ...office, projector, tables, closed: { bookableIds: [projector.id] } };
  }
  const titlesIn = ({ bookableItems }) => bookableItems.map(({ bookable }) => bookable.title);

  test('takes it out of a booking, which keeps its hall and gets the difference back', async () => {
    const { params, hall, projector, tables, closed, book, preview, close, read, refunds, withId } = await openStore();
    const mail = uniqueMail();
    const both = await book(basket(hall, projector), { mail, isPayed: true });
    const alone = await book(projector, period('18:00', '20:00', 1));
    expect((await preview(closed)).hits).toMatchObject([
      { target: null, droppedTitles: ['Beamer'], refundEur: 23.8, options: [{ id: tables.id, isComparable: false }] },
      { target: null, droppedTitles: [], canKeepRest: false },
    ]);

    let closure;
    const mailsTo = await mailsOf(async () => (closure = await close(closed)));
    expect(closure).toMatchObject({ movedCount: 0, reducedCount: 1, cancelledCount: 1, refundEur: 23.8 });
    expect(await read(both)).toMatchObject({ state: 'confirmed', priceEur: 23.8 });
    expect(titlesIn(await read(both))).toEqual(['Halle']);
    expect((await read(alone)).state).toBe('cancelled');
    expect(await refunds()).toEqual([23.8]);
    expect(mailsTo(mail)[0].text).toMatch(/bleibt bestehen[^]*Bisher: Halle, Beamer[^]*Wir erstatten Ihnen 23,80/);

    // Version 0.1.0 stored no dropped titles.
    const { outcomes } = await knex('closures').where(params).first();
    await knex('closures')
      .where(params)
      .update({ outcomes: outcomes.replaceAll('"droppedTitles":[],', '') });
    const stored = await owner('GET /api/{tenantId}/closures/{id}/outcomes', { params: withId(closure) });
    expect(stored.map(({ droppedTitles }) => droppedTitles)).toEqual([['Beamer'], []]);
  });

  test('swaps it or cancels the whole booking only when asked, and only as previewed', async () => {
    const { hall, projector, tables, closed, book, preview, confirm, close, read } = await openStore();
    const swapped = await book(basket(hall, projector));
    const cancelled = await book(basket(hall, projector), period('18:00', '20:00', 1));
    const cancel = { id: cancelled.id, targetId: null };
    const { fingerprint } = await preview(closed);
    expect((await refusal(confirm({ ...closed, choices: [cancel], fingerprint }))).code).toBe('closure.stale');

    await close({ ...closed, choices: [cancel, { id: swapped.id, targetId: tables.id }] });
    expect(titlesIn(await read(swapped))).toEqual(['Halle', 'Biertische']);
    expect((await read(cancelled)).state).toBe('cancelled');
  });

  test('takes its mandatory add-on along, and the mail names the new price', async () => {
    const { hall, book, buildRoom, close, read } = await openStore();
    const lesson = await buildRoom('Einweisung', { type: 'resource' });
    const checkoutBookableIds = [{ bookableId: lesson.id, mandatory: true }];
    const mixer = await buildRoom('Mischpult', { type: 'resource', checkoutBookableIds });
    const booking = await book(basket(hall, mixer, lesson));
    await close({ bookableIds: [mixer.id] });
    expect(titlesIn(await read(booking))).toEqual(['Halle']);
    await smtp.waitFor(
      ({ recipients, text }) => recipients[0] === booking.mail && /23,80\s€\s+statt\s+71,40/.test(text),
    );
  });

  test('with its hall moves the booking without it, and never keeps the equipment alone', async () => {
    const { hall, projector, book, buildRoom, preview, close, read } = await openStore();
    const booking = await book(basket(hall, projector));
    const keepsRest = [{ id: booking.id, targetId: null, keepsRest: true }];
    expect((await preview({ choices: keepsRest })).hits).toMatchObject([{ canKeepRest: false, droppedTitles: [] }]);

    await buildRoom('Turnhalle');
    await close({ bookableIds: [hall.id, projector.id] });
    expect(titlesIn(await read(booking))).toEqual(['Turnhalle']);
  });
});

test('a moved booking can be cancelled for as long as in the room that was booked', async () => {
  const { buildRoom, buildMember, book, close, hall, withId } = await buildOffice();
  await buildRoom('Turnhalle', { cancellationDeadlineHours: 8760 });
  const { api, mail } = await buildMember();
  const booking = await book(hall, { mail, assignedUserId: mail });
  expect((await close()).movedCount).toBe(1);
  await api('POST /api/{tenantId}/mybookings/{id}/reject', { params: withId(booking), body: {} });
  expect(await api('GET /api/{tenantId}/bookings/{id}/status', { params: withId(booking) })).toMatchObject({
    state: 'cancelled',
  });
});

test('a paid deposit counts among what a closure refunds', async () => {
  const { params, buildRoom, checkOut, preview, close, refunds } = await buildOffice();
  const hut = await buildRoom('Hütte', { tags: [], depositEur: 150, autoCommitBooking: true });
  const { id, priceEur } = await checkOut(hut, period('18:00', '20:00', 2));
  const amountEur = priceEur + 150;
  const payment = { bookingIds: [id], amountEur, method: 'CASH', date: localDateOf(Date.now()) };
  await owner('POST /api/{tenantId}/ledger', { params, body: payment });

  const question = { bookableIds: [hut.id], choices: [{ id, targetId: null }] };
  expect((await preview(question)).hits).toMatchObject([{ refundEur: amountEur }]);
  expect(await close(question)).toMatchObject({ refundEur: amountEur });
  expect(await refunds()).toEqual([amountEur]);
});

test('the same closure is not entered twice, unless it was lifted or takes in another room', async () => {
  const { hall, buildRoom, close, withId } = await buildOffice();
  const first = await close();
  expect((await refusal(close())).code).toBe('closure.exists');
  await owner('POST /api/{tenantId}/closures/{id}/lift', { params: withId(first) });
  await close();
  await close({ bookableIds: [hall.id, (await buildRoom('Saal')).id] });
});
