import { describe, expect, test } from 'vitest';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { buildSeriesOffice, SIMULATE, weekly } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor } = server;
const { params, book, checkOut, buildHall, buildMember, read, change, subjectsFor } = await buildSeriesOffice(server);

const listSeries = (query, as = owner) => as('GET /api/{tenantId}/recurring-bookings', { params, query });
const listBookings = (query) => owner('GET /api/{tenantId}/bookings', { params, query });
const addDate = (id, body, input) =>
  owner('POST /api/{tenantId}/recurring-bookings/{id}/dates', { params: { ...params, id }, body, ...input });
const end = (body, input, as = owner) =>
  as('POST /api/{tenantId}/recurring-bookings/bulk-end', { params, body, ...input });
const carry = (body, input) =>
  owner('POST /api/{tenantId}/recurring-bookings/bulk-continuation', { params, body, ...input });
const countRequests = async () => (await owner('GET /api/{tenantId}/dashboard/requests', { params })).requests;
const bookedDays = async (id) =>
  (await read(id)).bookings.filter(({ isRejected }) => !isRejected).map(({ timeBegin }) => localDateOf(timeBegin));
const bookSeries = async (hall, more = {}) =>
  (await book(hall, { ...weekly(), isCommitted: true, ...more })).recurringBookingId;

describe('the list of series', () => {
  test('names club, team, hall, weekday and time, and takes the filters of bookings', async () => {
    const hall = await buildHall({ title: 'Nordhalle' });
    const id = await bookSeries(hall, { ...weekly({ team: 'D-Jugend' }), company: 'TSV Nord' });
    const other = await bookSeries(hall, { ...period('08:00', '09:00', 1), isCommitted: false });
    const bookable = [hall.id];
    expect(await listSeries({ bookable })).toMatchObject([
      { id: other, state: 'requested', rhythm: 'Jeden Dienstag', requestedDates: 3 },
      {
        id,
        state: 'running',
        customerName: 'TSV Nord',
        team: 'D-Jugend',
        bookableItems: [{ title: 'Nordhalle' }],
        weekdays: [1],
        startTime: '18:00',
        endTime: '20:00',
        bookedDates: 4,
        priceEur: 80,
        nextTimeBegin: period('18:00', '20:00').timeBegin,
      },
    ]);
    expect(await listSeries({ bookable, weekdays: [1] })).toMatchObject([{ id }]);
    expect(await listSeries({ bookable, endTime: '12:00' })).toMatchObject([{ id: other }]);

    await change(id, { team: 'C-Jugend' });
    expect((await read(id)).team).toBe('C-Jugend');
    const open = await visitor('GET /api/{tenantId}/recurring-bookings/{id}', {
      params: { ...params, id },
      query: { public: true },
    });
    expect(JSON.stringify(open)).not.toContain('Jugend');
  });

  test("shows a clerk who reads only her own bookings nobody else's series, and lets her end none", async () => {
    const id = await bookSeries(await buildHall());
    const clerk = await buildMember({ manageBookings: ['create', 'readOwn', 'updateOwn'] });
    expect(await listSeries({}, clerk.api)).toEqual([]);
    const { series } = await end({ ids: [id], lastDay: day(1) }, {}, clerk.api);
    expect(series).toMatchObject([{ refusal: 'Diese Serie existiert nicht.', dates: 0 }]);
    expect(await bookedDays(id)).toHaveLength(4);
  });
});

test("a team's name is in its booker's copy, and is erased with them", async () => {
  const mail = 'lauftreff@verein.example';
  const past = { timeBegin: instantAt('2024-03-04', '18:00'), timeEnd: instantAt('2024-03-04', '20:00') };
  const id = await bookSeries(await buildHall(), {
    ...past,
    ...weekly({ repeatUntil: '2024-03-11', team: 'Gruppe Lehmann' }),
    mail,
    priceEur: 0,
  });
  const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: mail } });
  expect(await copy.text()).toContain('Gruppe Lehmann');
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: mail } });
  expect((await read(id)).team).toBe('');
});

describe('a requested series', () => {
  test('is one request, one row and one mail, however long it is', async () => {
    const [hall, before, mail] = [await buildHall(), await countRequests(), 'taeglich@verein.example'];
    const id = await bookSeries(hall, {
      ...weekly({ repeatUnit: 'day', repeatUntil: day(104) }),
      isCommitted: false,
      mail,
    });
    const single = await book(hall, { ...period('08:00', '09:00'), isCommitted: false });
    expect(await countRequests()).toBe(before + 2);

    const query = { bookable: [hall.id], foldSeries: true };
    const { items, total } = await owner.page('GET /api/{tenantId}/bookings', {
      params,
      query: { ...query, limit: 5 },
    });
    expect(total).toBe(2);
    expect(items).toMatchObject([
      { id: single.id },
      { recurringBookingId: id, folded: { rhythm: 'Täglich', priceEur: 2100 } },
    ]);
    const [ofTuesdays] = await listBookings({ ...query, weekdays: [2] });
    expect([localDateOf(ofTuesdays.timeBegin), ofTuesdays.folded.dates.length]).toEqual([day(1), 15]);

    const { dates } = items[1].folded;
    await owner('POST /api/{tenantId}/bookings/bulk-commit', {
      params,
      body: { ids: dates.map((date) => date.id), versions: dates },
    });
    expect(await countRequests()).toBe(before + 1);
    expect((await subjectsFor(mail)).filter((subject) => subject.includes('bestätigt'))).toHaveLength(1);
  });

  test('is one card, which takes along the dates that it stands for', async () => {
    const office = await buildSeriesOffice(server);
    const states = ['neu', 'geprueft'].map((id) => ({ id, name: id }));
    await owner('PUT /api/{tenantId}/workflow', {
      params: office.params,
      body: { active: true, name: 'Vergabe', defaultState: 'neu', states },
    });
    const { id: declinedId } = await office.book(await office.buildHall(), { ...weekly(), isCommitted: false });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', {
      params: { ...office.params, id: declinedId },
      body: {},
    });
    const listCards = (id) =>
      owner('GET /api/{tenantId}/workflow/columns/{id}', {
        params: { ...office.params, id },
        query: { foldSeries: true },
      });
    const cards = await listCards('neu');
    expect(cards).toHaveLength(2);

    const { id: taskId, booking } = cards.find(({ id }) => id !== declinedId);
    const withDates = booking.folded.dates.map(({ id }) => id);
    await owner('PUT /api/{tenantId}/workflow/task', {
      params: office.params,
      body: { taskId, destination: 'geprueft', withDates },
    });
    expect(await listCards('neu')).toMatchObject([{ id: declinedId }]);
    expect(await listCards('geprueft')).toMatchObject([{ id: taskId, booking: { folded: { priceEur: 60 } } }]);
  });
});

test('a skipped date is added once its time is free, and only once', async () => {
  const hall = await buildHall();
  const wanted = period('18:00', '20:00', 7);
  const inTheWay = await book(hall, wanted);
  const id = await bookSeries(hall, weekly({ isAvailableOnly: true }));
  expect(await refusal(addDate(id, wanted))).toMatchObject({
    code: 'booking.conflict',
    conflicts: [{ bookingId: inTheWay.id }],
  });
  await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: inTheWay.id }, body: {} });

  expect(await addDate(id, wanted, SIMULATE)).toMatchObject({ priceEur: 20 });
  expect(await bookedDays(id)).toHaveLength(3);
  expect(await addDate(id, wanted)).toMatchObject({
    ...wanted,
    recurringBookingId: id,
    state: 'confirmed',
    priceEur: 20,
  });
  expect((await read(id)).recurringBookingDetails.skippedDates).toEqual([]);
  expect((await refusal(addDate(id, wanted))).detail).toContain('schon einen Termin');
  expect((await refusal(addDate(id, { ...wanted, timeEnd: wanted.timeBegin }))).errors).toHaveProperty('timeEnd');
});

describe('many series', () => {
  test('are ended as the preview says, or not at all', async () => {
    const [hall, mail] = [await buildHall(), 'ende@verein.example'];
    const ids = [
      await bookSeries(hall, { mail }),
      await bookSeries(hall, { ...period('08:00', '09:00'), ...weekly({ repeatUntil: day(7) }) }),
    ];
    const body = { ids, lastDay: day(7), reason: 'Die Halle wird saniert.' };
    const preview = await end(body, SIMULATE);
    expect(preview.series).toMatchObject([
      { refusal: null, dates: 2, priceEur: 40 },
      { refusal: expect.stringContaining('ohnehin') },
    ]);

    await addDate(ids[0], period('18:00', '20:00', 16));
    expect((await refusal(end({ ...body, previewId: preview.previewId }))).code).toBe('entity.stale');
    expect(await bookedDays(ids[0])).toHaveLength(5);

    await end({ ...body, previewId: (await end(body, SIMULATE)).previewId });
    expect(await bookedDays(ids[0])).toEqual([day(0), day(7)]);
    const { recurringBookingDetails, bookings } = await read(ids[0]);
    expect(recurringBookingDetails.repeatUntil).toBe(day(7));
    expect(bookings.at(-1)).toMatchObject({
      cancellationCause: 'office',
      rejectionReason: expect.stringContaining('saniert'),
    });
    expect((await subjectsFor(mail)).filter((subject) => subject.includes('storniert'))).toHaveLength(1);
  });

  test('of one club are told in one mail, also where they are stored in several batches', async () => {
    const hall = await buildHall({ amount: 2 });
    const mails = ['anna@viel.example', 'vorstand@viel.example'];
    const body = { company: 'TSV Viel', mail: mails[1] };
    const { id: customerId } = await owner('PUT /api/{tenantId}/customers', { params, body });
    const ids = [];
    for (const mail of [mails[0], ''])
      ids.push(await bookSeries(hall, { customerId, mail, ...weekly({ repeatUnit: 'day', repeatUntil: day(1) }) }));
    async function readMail(step) {
      await server.knex('outbox').update({ state: 'done' });
      await step();
      const [entry, ...others] = await server.knex('outbox').where({ state: 'pending' });
      expect(others).toEqual([]);
      expect(entry.dueAt).toBeLessThanOrEqual(Date.now());
      const { to, alsoTo, ...content } = JSON.parse(entry.payload);
      expect(new Set([to, ...alsoTo])).toEqual(new Set(mails));
      return content;
    }

    const carried = await readMail(() => carry({ ids, repeatFrom: day(2), repeatUntil: day(101) }));
    expect(carried.subject).toMatch(/^2 Serienbuchungen fortgeführt/);
    expect(carried.calendarEntries).toHaveLength(200);
    const ended = await readMail(() => end({ ids, lastDay: day(0), reason: 'Sanierung' }));
    expect(JSON.stringify(ended.blocks)).toMatch(new RegExp(`Sanierung.*${ids[0]}.*${ids[1]}`));
  });

  test('are carried on with their teams, around what is taken, and only once', async () => {
    const hall = await buildHall();
    const former = await bookSeries(hall, weekly({ repeatUntil: day(7) }));
    const holder = await bookSeries(hall, { ...period('18:00', '20:00', 14), ...weekly({ team: 'Damen' }) });
    await book(hall, period('19:00', '21:00', 35));
    const requested = await bookSeries(hall, { ...period('08:00', '09:00'), isCommitted: false });
    const body = { ids: [former, holder, requested], repeatFrom: day(28), repeatUntil: day(49) };
    expect((await carry(body, SIMULATE)).series[1]).toMatchObject({
      refusal: '1 Termin ist belegt.',
      takenDays: [day(35)],
    });

    const preview = await carry({ ...body, isAvailableOnly: true }, SIMULATE);
    expect(preview.series).toMatchObject([
      { refusal: 'Keiner der Termine ist frei.' },
      { dates: 3, priceEur: 60 },
      { refusal: 'Über sie ist noch nicht entschieden.' },
    ]);
    const { series } = await carry({ ...body, isAvailableOnly: true, previewId: preview.previewId });
    const { sequelId } = series[1];
    expect(await bookedDays(sequelId)).toEqual([day(28), day(42), day(49)]);
    expect(await read(sequelId)).toMatchObject({
      team: 'Damen',
      recurringBookingDetails: { skippedDates: [{ date: day(35) }] },
    });
    expect(await listSeries({ recurringBookingId: holder })).toMatchObject([{ sequelId }]);
    expect((await carry({ ...body, ids: [holder], isAvailableOnly: true })).series[0].refusal).toContain(sequelId);
  });
});

describe('bookings', () => {
  test("are filtered by the weekdays and hours that they touch, on the town's clock", async () => {
    const hall = await buildHall();
    const bookAt = async (from, start, until, finish) =>
      (await book(hall, { timeBegin: instantAt(from, start), timeEnd: instantAt(until, finish) })).id;
    const winter = await bookAt('2031-01-07', '18:00', '2031-01-07', '20:00');
    const summer = await bookAt('2031-07-08', '18:00', '2031-07-08', '20:00');
    const early = await bookAt('2031-07-09', '00:30', '2031-07-09', '01:30');
    const weekend = await bookAt('2031-07-11', '15:00', '2031-07-14', '00:00');
    const find = async (query) =>
      (await listBookings({ bookable: [hall.id], sort: 'timeBegin', ...query })).map(({ id }) => id);

    expect(await find({ weekdays: [2] })).toEqual([winter, summer]);
    expect(await find({ weekdays: [3, 0] })).toEqual([early, weekend]);
    expect(await find({ weekdays: [1, 4] })).toEqual([]);
    expect(await find({ weekdays: [2], startTime: '19:59' })).toEqual([winter, summer]);
    expect(await find({ weekdays: [2], startTime: '20:00' })).toEqual([]);
    expect(await find({ startTime: '17:00', endTime: '18:00' })).toEqual([weekend]);
    expect(await find({ weekdays: [2], startTime: '22:00', endTime: '01:00' })).toEqual([early]);
  });

  test('are filtered by fee group, and exported with duration, customer number, group and series', async () => {
    const save = (kind, body) => owner(`PUT /api/{tenantId}/${kind}`, { params, body });
    const [scheduled, plain] = [await buildHall(), await buildHall()];
    const [youth, adults] = [
      await save('fee-groups', { name: 'Jugend' }),
      await save('fee-groups', { name: 'Erwachsene' }),
    ];
    const components = [{ name: 'Miete', per: 'time', rates: [{ eur: 7 }] }];
    await save('fee-schedules', { name: 'Entgelte', validFrom: '2020-01-01', bookableIds: [scheduled.id], components });
    const { id: customerId } = await save('customers', { company: 'SV Süd', feeGroupId: youth.id });
    const priced = await book(scheduled, { customerId, feeGroupId: adults.id });
    const seriesId = await bookSeries(plain, { customerId, ...period('18:00', '19:30'), ...weekly({ team: 'Minis' }) });
    await checkOut(scheduled, period('08:00', '09:00'));

    expect(await listBookings({ feeGroup: [adults.id] })).toMatchObject([{ id: priced.id }]);
    expect(await listBookings({ feeGroup: [youth.id], foldSeries: true })).toMatchObject([
      { recurringBookingId: seriesId },
    ]);
    const csv = await (await owner.fetch(`/csv/${params.tenantId}/bookings?customerId=${customerId}`)).text();
    expect(csv).toContain(';Dauer in Stunden;Kundennummer;Tarifgruppe;Serie;Mannschaft');
    expect(csv).toContain(`;1,5;${customerId};Jugend;${seriesId};Minis`);
    expect(csv).toContain(`;2;${customerId};Erwachsene;;`);
  });
});
