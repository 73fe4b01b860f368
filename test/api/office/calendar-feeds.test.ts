import ICAL from 'ical.js';
import { describe, expect, test } from 'vitest';
import { mailCaretakerSheets, nextTurnOf } from '#backend/office/caretaker/mails.ts';
import { addDays, instantAt, localDateOf, wholeDays } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { knex, services, smtp, owner, visitor, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const tenant = await buildTenant({ bookableDetailLink: 'https://stadt.example/raeume?seite=2' });
const stranger = await buildTenant();
const { params } = tenant;
const today = localDateOf(Date.now());

/** Written by ical-generator, read by Mozilla's ical.js. */
function parse(text) {
  expect(text.split('\r\n').filter((line) => Buffer.byteLength(line) > 75 || line.includes('\n'))).toEqual([]);
  const calendar = new ICAL.Component(ICAL.parse(text));
  const events = calendar.getAllSubcomponents('vevent').map((component) => {
    const { uid, sequence, summary, location, description, startDate, endDate } = new ICAL.Event(component);
    const status = component.getFirstPropertyValue('status');
    return {
      uid,
      sequence,
      summary,
      location,
      description,
      status,
      start: startDate.toString(),
      end: endDate.toString(),
    };
  });
  return { method: calendar.getFirstPropertyValue('method'), events };
}

const utc = (instant) => new Date(instant).toISOString().replace('.000', '');
const calendarIn = ({ attachments }) => attachments.find(({ contentType }) => contentType === 'text/calendar');
const mailTo = (mail, words) =>
  smtp.waitFor(({ recipients, subject }) => recipients.includes(mail) && subject.includes(words));
const mailed = async (mail, words) => parse(calendarIn(await mailTo(mail, words)).content.toString());
const act = (action, { id }, body) =>
  owner(`POST /api/{tenantId}/bookings/{id}/${action}`, { params: { ...params, id }, body });
const addFeed = (body, as = owner) =>
  as('POST /api/{tenantId}/calendar-feeds', { params, body: { label: 'Hausmeister', ...body } });
const read = async ({ url }) => parse(await (await fetch(url)).text()).events;

async function buildHall(fields = {}) {
  const [a, b] = [await tenant.buildBookable({ title: 'Teil A' }), await tenant.buildBookable({ title: 'Teil B' })];
  return { a, b, hall: await tenant.buildBookable({ relatedBookableIds: [a.id, b.id], ...fields }) };
}

/** The Saturday before the next last Sunday of `month` that is at least a week away. */
function eveOfClockChange(month) {
  const years = [0, 1].map((ahead) => `${Number(today.slice(0, 4)) + ahead}-${month}-31`);
  return years.map((last) => addDays(last, -new Date(last).getUTCDay() - 1)).find((date) => date > addDays(today, 7));
}

describe('entries in mails', () => {
  test('a release that is taken back cancels its entry', async () => {
    const { id, mail } = await tenant.book((await buildHall()).a, { isCommitted: true });
    await owner('PUT /api/{tenantId}/bookings', { params, body: { id, isCommitted: false } });
    const isCancellation = (sent) =>
      sent.recipients.includes(mail) && calendarIn(sent)?.content.includes('METHOD:CANCEL');
    const { events } = parse(calendarIn(await smtp.waitFor(isCancellation)).content.toString());
    expect(events).toMatchObject([{ status: 'CANCELLED', sequence: 2 }]);
  });

  test('the confirmation brings one, a move updates it and the cancellation cancels it', async () => {
    const title = 'Saal „Süd“; groß, hell 🏐 und mit einem Namen, der länger ist als eine Zeile';
    const room = await tenant.buildBookable({ title, location: 'Markt 1', autoCommitBooking: false });
    const mail = uniqueMail();
    const request = await tenant.checkOut(room, { mail });
    expect(calendarIn(await mailTo(mail, 'eingegangen'))).toBeUndefined();

    await act('commit', request);
    const confirmed = await mailed(mail, 'bestätigt');
    const start = utc(request.timeBegin);
    expect(confirmed).toMatchObject({
      method: 'REQUEST',
      events: [{ summary: title, location: 'Markt 1', status: 'CONFIRMED', start, end: utc(request.timeEnd) }],
    });
    expect((await mailTo(mail, 'bestätigt')).text).toContain(`https://stadt.example/raeume?seite=2&bkid=${room.id}`);

    const stored = await owner('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id: request.id } });
    await owner('PUT /api/{tenantId}/bookings', { params, body: { ...stored, ...wholeDays(day(1), day(2)) } });
    const moved = await mailed(mail, 'geändert');
    const { uid } = confirmed.events[0];
    expect(moved).toMatchObject({ method: 'REQUEST', events: [{ uid, start: day(1), end: day(3) }] });

    await act('reject', request, {});
    const cancelled = await mailed(mail, 'storniert');
    expect(cancelled).toMatchObject({ method: 'CANCEL', events: [{ uid, status: 'CANCELLED' }] });
    const sequences = [confirmed, moved, cancelled].map(({ events }) => events[0].sequence);
    expect(sequences[0] < sequences[1] && sequences[1] < sequences[2]).toBe(true);
  });

  test('deleting a released booking cancels its entry, and a cancellation outlives its booking', async () => {
    const room = await tenant.buildBookable({ autoCommitBooking: true });
    const remove = ({ id }) => owner('DELETE /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
    const live = await tenant.checkOut(room, { mail: uniqueMail() });
    const [{ uid, sequence }] = (await mailed(live.mail, 'bestätigt')).events;
    await remove(live);
    expect(await mailed(live.mail, 'storniert')).toMatchObject({
      method: 'CANCEL',
      events: [{ uid, sequence: sequence + 1 }],
    });

    const cancelled = await tenant.checkOut(room, { mail: uniqueMail() });
    await act('reject', cancelled, {});
    await mailTo(cancelled.mail, 'storniert');
    const its = () => knex('outbox').whereRaw('INSTR(payload, ?)', [`${cancelled.id} wurde storniert`]);
    await expect.poll(() => its().pluck('state')).toEqual(['done']);
    await its().update({ state: 'pending', dueAt: Date.now() + 3_600_000 });
    await remove(cancelled);
    expect(await its()).toMatchObject([{ state: 'pending', bookingPk: null }]);
  });

  test.for([
    ['03', '18:00', '17:00'],
    ['10', '17:00', '18:00'],
  ])('a series keeps 19:00 across the clock change in month %s, in mail and feed', async ([month, before, after]) => {
    const room = await tenant.buildBookable({ allowRecurringBooking: true, autoCommitBooking: true });
    const [eve, mail] = [eveOfClockChange(month), uniqueMail()];
    const sunday = addDays(eve, 1);
    const first = await tenant.book(room, {
      mail,
      isCommitted: true,
      timeBegin: instantAt(eve, '19:00'),
      timeEnd: instantAt(eve, '21:00'),
      recurringBooking: { repeatUnit: 'day', repeatEvery: 1, repeatUntil: sunday },
    });
    const starts = [{ start: `${eve}T${before}:00Z` }, { start: `${sunday}T${after}:00Z` }];
    const series = await mailed(mail, 'Serienbuchung');
    expect(series).toMatchObject({ method: 'PUBLISH', events: starts });
    expect(await read(await addFeed({ bookableId: room.id }))).toMatchObject(starts);

    await act('reject', first, {});
    expect(await mailed(mail, 'storniert')).toMatchObject({
      method: 'CANCEL',
      events: [{ uid: series.events[0].uid }],
    });
  });
});

describe('feeds', () => {
  test("a room's feed has all that takes it, and names people only if asked to", async () => {
    const { hall, a, b } = await buildHall();
    const booker = { name: 'Tom Turner', company: 'TSV', comment: 'Geheim', isCommitted: true };
    const whole = await tenant.book(hall, booker);
    await tenant.book(a, { ...period('18:00', '20:00', 1), isCommitted: false });
    await tenant.book(b, period('18:00', '20:00', 2));
    await act('reject', await tenant.book(a, period('18:00', '20:00', 3)), {});

    const plain = await addFeed({ bookableId: a.id });
    const named = await addFeed({ bookableId: a.id, withNames: true });
    expect(await read(plain)).toMatchObject([
      { summary: 'Belegt – Halle', status: 'CONFIRMED' },
      { summary: 'Angefragt: Belegt – Teil A', status: 'TENTATIVE' },
    ]);
    expect((await read(named))[0].summary).toBe('TSV (Tom Turner) – Halle');
    expect(await (await fetch(named.url)).text()).not.toMatch(new RegExp(`${whole.id}|Geheim|post.example`));

    const token = plain.url.split('/').at(-2);
    expect(JSON.stringify(await knex('calendar_feeds'))).not.toContain(token);
    await owner('DELETE /api/{tenantId}/calendar-feeds/{id}', { params: { ...params, id: plain.id } });
    expect([(await fetch(plain.url)).status, (await fetch(named.url)).status]).toEqual([404, 200]);
    expect(await owner('GET /api/{tenantId}/calendar-feeds', { params, query: { bookableId: a.id } })).toEqual([named]);
  });

  test('an event that is postponed replaces its entry', async () => {
    const room = await tenant.buildBookable();
    const on = (offset) => ({ name: 'Sportfest', startDate: day(offset), startTime: '10:00' });
    const body = { information: on(0), eventLocation: { select: room.id } };
    const { id } = await owner('PUT /api/{tenantId}/events', { params, body });
    const feed = await addFeed({ bookableId: room.id });
    const [before] = await read(feed);
    await owner('POST /api/{tenantId}/events/{id}/postpone', {
      params: { ...params, id },
      body: { information: on(7), reason: 'Regen' },
    });
    expect(await read(feed)).toMatchObject([{ uid: before.uid, sequence: before.sequence + 1 }]);
  });

  test("a customer's feed has their bookings alone, and follows a merge", async () => {
    const room = await tenant.buildBookable();
    const own = await tenant.book(room);
    const other = await tenant.book(room, period('18:00', '20:00', 1));
    const feed = await addFeed({ customerId: own.customerId });
    expect(await read(feed)).toMatchObject([{ description: `Buchungsnummer ${own.id}` }]);
    await owner('POST /api/{tenantId}/customers/{id}/merge', {
      params: { ...params, id: other.customerId },
      body: { duplicateId: own.customerId },
    });
    expect(await read(feed)).toHaveLength(2);
  });

  test('they take the right to all bookings, and one subject of this tenant that has times', async () => {
    const [room, foreign] = [await tenant.buildBookable(), await stranger.buildBookable()];
    const stock = await tenant.buildBookable({ isScheduleRelated: false });
    const { api } = await tenant.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    const { id } = await addFeed({ bookableId: room.id });
    const calls = [
      () => addFeed({ bookableId: room.id }, api),
      () => api('GET /api/{tenantId}/calendar-feeds', { params, query: { bookableId: room.id } }),
      () => api('DELETE /api/{tenantId}/calendar-feeds/{id}', { params: { ...params, id } }),
      () => api('GET /api/{tenantId}/caretaker-sheet', { params, query: { startDate: today } }),
      () => api('PUT /api/{tenantId}/caretaker-mails', { params, body: { mail: uniqueMail() } }),
      () => addFeed({ bookableId: foreign.id }),
      () => owner('DELETE /api/{tenantId}/calendar-feeds/{id}', { params: { ...stranger.params, id } }),
      () =>
        owner('PUT /api/{tenantId}/caretaker-mails', {
          params,
          body: { mail: uniqueMail(), bookableIds: [foreign.id] },
        }),
      () => addFeed({}),
      () => addFeed({ bookableId: stock.id }),
    ];
    const refusals = await Promise.all(calls.map((call) => refusal(call())));
    expect(refusals.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403, 404, 404, 404, 400, 400]);
  });
});

test('the week plan shows free and taken times to any site, and nothing about people', async () => {
  const openingHours = [{ weekdays: [1, 2], startTime: '08:00', endTime: '22:00' }];
  const { hall, a } = await buildHall({ title: 'Halle <Nord>', isOpeningHoursRelated: true, openingHours });
  const { id } = await tenant.book(hall, { name: 'Tom Turner', company: 'TSV' });
  await tenant.book(a, period('10:00', '12:00', 1));

  const response = await visitor.fetch(`/belegungsplan/${hall.id}?date=${day(4)}`);
  expect(response.headers.get('content-security-policy')).toContain('frame-ancestors *');
  expect(response.headers.has('x-frame-options')).toBe(false);
  const html = await response.text();
  expect(html).not.toMatch(new RegExp(`Turner|TSV|Mustermann|${id}|<Nord>|<script`));
  const lines = [...html.matchAll(/<li[^>]*>(.*?)<\/li>/gs)].map(([, line]) => line.replace(/<.*?>/g, '').trim());
  expect(lines).toEqual([
    '08:00–18:00 Frei',
    '18:00–20:00 Belegt',
    '20:00–22:00 Frei',
    '08:00–10:00 Frei',
    '10:00–12:00 Teil A belegt',
    '12:00–22:00 Frei',
    ...Array.from({ length: 5 }, () => 'Geschlossen'),
  ]);

  const hidden = await owner.fetch(`/belegungsplan/${(await tenant.buildBookable({ isPublic: false })).id}`);
  expect([hidden.status, await hidden.text()]).toEqual([404, expect.stringContaining('Kein Belegungsplan')]);
});

describe("the caretaker's sheet", () => {
  const save = (body) => owner('PUT /api/{tenantId}/caretaker-mails', { params, body });
  const queuedFor = (mail) => knex('outbox').where('payload', 'like', `%${mail}%`).pluck('pk');

  test('it says who comes when and where, under each day that they stay', async () => {
    const { hall, a } = await buildHall();
    const booker = { name: 'Tom Turner', company: 'TSV', phone: '0171 1', comment: 'Tore aufbauen', isCommitted: true };
    await tenant.book(hall, { ...period('20:00', '02:00', 0, 1), ...booker });
    await tenant.book(a, { ...period('09:00', '10:00'), isCommitted: false });
    await tenant.book(await tenant.buildBookable());
    const information = { name: 'Sportfest', startDate: day(2), startTime: '10:00' };
    await owner('PUT /api/{tenantId}/events', { params, body: { information, eventLocation: { select: hall.id } } });

    const query = { startDate: day(), days: 4, bookableIds: [hall.id] };
    const days = await owner('GET /api/{tenantId}/caretaker-sheet', { params, query });
    expect(days.map(({ entries }) => entries)).toMatchObject([
      [
        { times: '09:00–10:00', place: 'Teil A', note: 'Noch nicht freigegeben' },
        { times: '20:00–24:00', place: 'Halle', who: 'TSV (Tom Turner)', phone: '0171 1' },
      ],
      [{ times: '00:00–02:00', note: expect.stringMatching(/^Tore aufbauen\nInsgesamt: /) }],
      [{ times: '10:00–24:00', who: 'Veranstaltung: Sportfest' }],
      [],
    ]);
  });

  test('it is mailed once, however many servers find it due, and not while paused', async () => {
    const room = await tenant.buildBookable();
    await tenant.book(room, { ...wholeDays(today, addDays(today, 1)), name: 'Tom Turner' });
    const recipient = await save({ mail: uniqueMail(), bookableIds: [room.id], sendTime: '0 Uhr' });
    expect(recipient.nextAt).toBe(instantAt(addDays(today, 1)));

    await knex('caretaker_mails')
      .where({ id: recipient.id })
      .update({ nextAt: instantAt(addDays(today, -3)) });
    await Promise.all(Array.from({ length: 5 }, () => mailCaretakerSheets.run(services)));
    expect((await mailTo(recipient.mail, 'Hausmeisterplan')).text).toMatch(/ganztägig: Halle\s+Tom Turner/);
    expect(await queuedFor(recipient.mail)).toHaveLength(1);
    expect(await owner('GET /api/{tenantId}/caretaker-mails', { params })).toEqual([recipient]);

    expect(await save({ ...recipient, isActive: false })).toMatchObject({ nextAt: null });
    expect((await refusal(save(recipient))).status).toBe(409);
    await owner('POST /api/{tenantId}/caretaker-mails/{id}/send', { params: { ...params, id: recipient.id } });
    expect(await queuedFor(recipient.mail)).toHaveLength(2);
  });

  test('its hour follows the clock change', () => {
    expect(utc(nextTurnOf('06:00', Date.parse('2027-03-27T04:59Z')))).toBe('2027-03-27T05:00:00Z');
    expect(utc(nextTurnOf('06:00', Date.parse('2027-03-27T05:00Z')))).toBe('2027-03-28T04:00:00Z');
  });
});

describe('a feed’s reach', () => {
  /** A row to copy, without the columns that the database fills. */
  async function readTemplate(table, where) {
    const [columns] = await knex.raw('SHOW COLUMNS FROM ??', [table]);
    const names = columns
      .filter(({ Extra }) => !/auto_increment|(stored|virtual) generated/i.test(Extra))
      .map(({ Field }) => Field);
    return knex(table).where(where).first(names);
  }
  const statusOf = async ({ url }) => (await fetch(url)).status;

  test('ends with its maker’s rights, suspension or account', async () => {
    const { id: bookableId } = await tenant.buildBookable();
    const clerk = await tenant.buildMember({ manageBookings: ['updateAny'] });
    const [feed, other] = [await addFeed({ bookableId }, clerk.api), await addFeed({ bookableId })];
    const list = () => owner('GET /api/{tenantId}/calendar-feeds', { params, query: { bookableId } });
    const setRoles = (roles) =>
      owner('POST /api/tenants/{tenantId}/edit-user-roles', { params, body: { userId: clerk.mail, roles } });
    expect(await statusOf(feed)).toBe(200);

    await setRoles([]);
    expect([await statusOf(feed), await statusOf(other)]).toEqual([404, 200]);
    expect(await list()).toMatchObject([{ maker: 'Kim Konto', isActive: false }, { isActive: true }]);
    await setRoles([clerk.roleId]);
    expect(await statusOf(feed)).toBe(200);
    await owner('PUT /api/users', { body: { id: clerk.mail, isSuspended: true } });
    expect(await statusOf(feed)).toBe(404);
    await owner('DELETE /api/users/{id}', { params: { id: clerk.mail } });
    expect([await statusOf(feed), (await list())[0].maker]).toEqual([404, null]);
  });

  test('has no last booking and no last year, and no internal note', async () => {
    const hall = await tenant.buildBookable();
    const far = await tenant.book(hall, { ...period('10:00', '11:00', 1200), internalNote: 'Zahlt nie' });
    const row = await readTemplate('bookings', { id: far.id });
    const use = await readTemplate('occupancy', { bookableId: hall.id });
    const timesOf = (n) => ({ timeBegin: row.timeBegin + n * 3_600_000, timeEnd: row.timeEnd + n * 3_600_000 });
    const steps = Array.from({ length: 5000 }, (_, index) => index + 1);
    const firstPk = 1_000_000;
    await knex.batchInsert(
      'bookings',
      steps.map((n) => ({ ...row, ...timesOf(n), pk: firstPk + n, id: `VIEL-${n}` })),
    );
    await knex.batchInsert(
      'occupancy',
      steps.map((n) => ({ ...use, ...timesOf(n), bookingPk: firstPk + n })),
    );

    for (const subject of [{ bookableId: hall.id }, { customerId: far.customerId }]) {
      const text = await (await fetch((await addFeed({ ...subject, withNames: true })).url)).text();
      // Parsing so many would block this process, and the server in it, for longer than a connection stays open.
      expect(new Set(text.match(/^UID:.*/gm)).size).toBe(5001);
      expect(text.trimEnd()).toMatch(/END:VCALENDAR$/);
      expect(text).not.toContain('Zahlt nie');
    }
    const query = { startDate: day(1200), days: 1, bookableIds: [hall.id] };
    const sheet = JSON.stringify(await owner('GET /api/{tenantId}/caretaker-sheet', { params, query }));
    expect([sheet.includes('Max Mustermann'), sheet.includes('Zahlt nie')]).toEqual([true, false]);
  });
});
