import { describe, expect, test } from 'vitest';
import { formatDate } from '#common/domain/format.ts';
import { addMonths, instantAt, localDateOf } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { buildSeriesOffice, SIMULATE, weekly } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, buildTenant, knex, smtp } = server;
const office = await buildSeriesOffice(server);
const { params, checkOut, book, buildHall, read, change, subjectsFor } = office;

const daysOf = (dates) => dates.map(({ timeBegin }) => localDateOf(timeBegin));
const bookingsOf = ({ id }) => owner('GET /api/{tenantId}/bookings', { params, query: { bookable: [id] } });

describe.each([
  ['staff', book, 'booking.conflict'],
  ['a visitor', checkOut, 'checkout.unavailable'],
])('a series by %s', (_who, save, code) => {
  test('is stored whole, and answers its first booking', async () => {
    const first = await save(await buildHall(), weekly());
    expect(first).toMatchObject({ ...period('18:00', '20:00'), priceEur: 20, series: { priceEur: 80 } });
    const { recurringBookingDetails, bookings } = await read(first.recurringBookingId);
    expect(recurringBookingDetails).toMatchObject({
      repeatUnit: 'week',
      repeatEvery: 1,
      repeatOnWeekdays: [1],
      repeatUntil: day(21),
      firstTimeBegin: first.timeBegin,
    });
    expect(daysOf(bookings)).toEqual([day(0), day(7), day(14), day(21)]);
    expect(bookings.map(({ id }) => id)).toEqual(first.series.dates.map(({ bookingId }) => bookingId));
  });

  test('names a taken date and stores nothing; with isAvailableOnly it stores the others', async () => {
    const hall = await buildHall();
    await book(hall, period('18:30', '19:00', 14));
    const problem = await refusal(save(hall, weekly()));
    expect(problem).toMatchObject({ status: 409, code, dates: [{ date: day(14) }] });
    expect(problem.detail).toContain(formatDate(day(14)));
    expect(await bookingsOf(hall)).toHaveLength(1);

    const { series } = await save(hall, weekly({ isAvailableOnly: true }));
    expect(daysOf(series.dates)).toEqual([day(0), day(7), day(21)]);
    expect(series.skippedDates).toMatchObject([{ date: day(14), cause: 'taken' }]);
  });

  test.each([false, true])('of daily dates of 30 hours is in its own way (isAvailableOnly: %s)', async (only) => {
    const input = { ...period('08:00', '14:00', 0, 1), ...weekly({ repeatUnit: 'day', isAvailableOnly: only }) };
    const problem = await refusal(save(await buildHall(), input));
    expect(problem).toMatchObject({ status: 409, detail: expect.stringContaining('überschneiden sich') });
  });

  test('is previewed with every price and conflict, and nothing stored', async () => {
    const hall = await buildHall();
    await book(hall);
    const { series } = await save(hall, weekly({ isAvailableOnly: true }), SIMULATE);
    expect(series).toMatchObject({ priceEur: 60, skippedDates: [{ date: day(0), isConflict: true }] });
    expect(series.dates.map(({ priceEur }) => priceEur)).toEqual([20, 20, 20]);
    expect(await bookingsOf(hall)).toHaveLength(1);
  });

  test.each([
    ['ends before it begins', { repeatUntil: day(-1) }, 'repeatUntil'],
    ['lasts longer than a year', { repeatUntil: day(370) }, 'repeatUntil'],
    ['has no date', { repeatUntil: day(1), repeatOnWeekdays: [4] }, 'repeatUntil'],
    ['repeats every 0 weeks', { repeatEvery: 0 }, 'repeatEvery'],
    ['has an eighth weekday', { repeatOnWeekdays: [7] }, 'repeatOnWeekdays.0'],
  ])('that %s is refused', async (_what, more, field) => {
    const { status, errors } = await refusal(save(await buildHall(), weekly(more)));
    expect([status, Object.keys(errors)]).toEqual([400, [`recurringBooking.${field}`]]);
  });

  test('needs a bookable that allows it', async () => {
    const problem = await refusal(save(await office.buildBookable(), weekly()));
    expect(problem.detail).toBe('„Halle“ kann nicht wiederkehrend gebucht werden.');
  });
});

test('staff learn which booking is in the way; the booker never does', async () => {
  const hall = await buildHall();
  const other = await book(hall, { ...period('18:00', '19:00', 7), name: 'Greta Geheim' });
  expect(await refusal(book(hall, weekly()))).toMatchObject({ conflicts: [{ bookingId: other.id }] });
  expect(JSON.stringify(await refusal(checkOut(hall, weekly())))).not.toMatch(new RegExp(`${other.id}|Geheim`));

  const { recurringBookingId: id, series, mail } = await book(hall, weekly({ isAvailableOnly: true }));
  expect(series.skippedDates[0].reason).toContain('Greta Geheim');
  const open = await visitor('GET /api/{tenantId}/recurring-bookings/{id}', {
    params: { ...params, id },
    query: { public: true },
  });
  expect(open.bookings[0]).toEqual({ bookableId: hall.id, ...period('18:00', '20:00') });
  const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(mail));
  expect(text).toContain(formatDate(day(7)));
  expect(JSON.stringify(open) + text).not.toContain('Geheim');
});

test('an order is refused at any total but the one shown, as when a date has become free', async () => {
  const hall = await buildHall();
  const { id } = await book(hall, period('18:00', '19:00', 7));
  const shown = { ...weekly({ isAvailableOnly: true }), expectedPriceEur: 60 };
  expect((await checkOut(hall, shown, SIMULATE)).series.priceEur).toBe(60);
  await owner('DELETE /api/{tenantId}/bookings/{id}', { params: { ...params, id } });

  const refused = { status: 409, code: 'checkout.priceChanged' };
  const problem = await refusal(checkOut(hall, shown));
  expect(problem).toMatchObject({ ...refused, detail: expect.stringMatching(/jetzt 80,00.€ statt 60,00.€/) });
  expect(await refusal(checkOut(hall, { expectedPriceEur: 19.99 }))).toMatchObject(refused);
  expect(await bookingsOf(hall)).toEqual([]);

  expect((await checkOut(hall, { ...shown, expectedPriceEur: 80 })).series.dates).toHaveLength(4);
  expect(await checkOut(hall, { ...period('08:00', '10:00'), expectedPriceEur: 20 })).toMatchObject({ priceEur: 20 });
});

test('a closed day is a conflict for a visitor and a warning for staff', async () => {
  const closed = { date: day(7), startTime: '00:00', endTime: '00:00' };
  const hours = { isSpecialOpeningHoursRelated: true, specialOpeningHours: [closed] };
  const { series } = await checkOut(await buildHall(hours), weekly({ isAvailableOnly: true }));
  expect(series.skippedDates).toMatchObject([{ date: day(7), cause: 'limit' }]);
  const saved = await book(await buildHall(hours), weekly());
  expect([saved.series.dates.length, saved.warnings]).toEqual([4, [expect.stringContaining('1 Termin: ')]]);
});

test('a monthly series says which months it skips', async () => {
  const year = Number(day(0).slice(0, 4)) + 1;
  const { series } = await book(await buildHall(), {
    timeBegin: instantAt(`${year}-03-31`, '18:00'),
    timeEnd: instantAt(`${year}-03-31`, '20:00'),
    recurringBooking: { repeatUnit: 'month', repeatUntil: `${year}-05-31` },
  });
  expect(daysOf(series.dates)).toEqual([`${year}-03-31`, `${year}-05-31`]);
  expect(series.skippedDates).toMatchObject([{ date: `${year}-04-30`, cause: 'shortMonth', isConflict: false }]);
});

test('of ten rivals for one series, one gets all its dates', async () => {
  const hall = await buildHall();
  const outcomes = await Promise.allSettled(Array.from({ length: 10 }, () => checkOut(hall, weekly())));
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await bookingsOf(hall)).toHaveLength(4);
});

test('a repeated checkout answers the same series', async () => {
  const hall = await buildHall();
  const order = [hall, { ...weekly(), mail: uniqueMail() }, { headers: { 'Idempotency-Key': 'serie' } }];
  expect(await checkOut(...order)).toEqual(await checkOut(...order));
});

test('a price set by hand and the paid switch hold for each date', async () => {
  const { recurringBookingId } = await book(await buildHall(), { ...weekly(), priceEur: 7.5, isPayed: true });
  for (const date of (await read(recurringBookingId)).bookings)
    expect(date).toMatchObject({ priceEur: 7.5, paidEur: 7.5, isPriceManual: true });
});

test('a year of dates takes no more queries than a month', async () => {
  async function queriesFor(repeatUntil) {
    const hall = await buildHall();
    await bookingsOf(hall);
    let count = 0;
    const listener = ({ sql }) => (count += /`(bookings|booking_items|occupancy|series)`/.test(sql) ? 1 : 0);
    knex.on('query', listener);
    await checkOut(hall, weekly({ repeatUntil }));
    knex.off('query', listener);
    return count;
  }
  // A timed job may add a query of its own to either count.
  expect(await queriesFor(addMonths(day(0), 12))).toBeLessThan((await queriesFor(day(21))) + 10);
});

test('an existing booking cannot become a series', async () => {
  const hall = await buildHall();
  const { id } = await book(hall);
  expect(await refusal(book(hall, { id, ...weekly() }))).toMatchObject({ status: 400 });
});

test('a series that staff send twice under one key is made once, and another is refused', async () => {
  const body = {
    bookableItems: [{ bookableId: (await buildHall({ amount: 0 })).id, amount: 1 }],
    ...period('18:00', '20:00'),
    ...weekly(),
  };
  const send = (name) =>
    owner('PUT /api/{tenantId}/bookings', { params, headers: { 'Idempotency-Key': 'once' }, body: { ...body, name } });
  const [first, again] = await Promise.all([send('TSV'), send('TSV')]);
  expect(again).toMatchObject({ id: first.id, series: { dates: first.series.dates } });
  expect((await refusal(send('SC'))).code).toBe('checkout.keyReused');
});

test('the booker gets one mail for the request, one for a bulk release and one for a bulk rejection', async () => {
  const {
    mail,
    series,
    recurringBookingId: id,
  } = await checkOut(await buildHall(), weekly(), { as: (await server.buildUser()).api });
  const ids = series.dates.map(({ bookingId }) => bookingId);
  await owner('POST /api/{tenantId}/bookings/bulk-commit', { params, body: { ids } });
  await owner('POST /api/{tenantId}/bookings/bulk-reject', { params, body: { ids: ids.slice(2), reason: 'Umbau' } });
  expect(await subjectsFor(mail)).toEqual([
    `Ihre Serienbuchung ${id} ist eingegangen`,
    `Ihre Serienbuchung ${id} ist bestätigt`,
    `Ihre Serienbuchung ${id}: 2 Termine wurden storniert`,
  ]);
});

test('a series is hidden from other tenants and from clerks who read only their own', async () => {
  const { recurringBookingId: id } = await book(await buildHall(), weekly());
  const other = await buildTenant();
  const foreign = owner('GET /api/{tenantId}/recurring-bookings/{id}', { params: { ...other.params, id } });
  expect(await refusal(foreign)).toMatchObject({ status: 404 });
  const { api } = await office.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
  expect(await refusal(read(id, api))).toMatchObject({ status: 403 });
  expect(await refusal(change(id, { repeatUntil: day(7) }, { as: api }))).toMatchObject({ status: 403 });
  expect(await refusal(read(id, visitor))).toMatchObject({ status: 401 });
});

describe("a series' booker", () => {
  const at = (id, more) => ({ params: { ...params, id, ...more } });
  const statusOf = (id, lastname) =>
    visitor('GET /api/{tenantId}/recurring-bookings/{id}/status/public', { ...at(id), query: { lastname } });
  const ask = (id, ids) =>
    visitor('POST /api/{tenantId}/recurring-bookings/{id}/request-reject', {
      ...at(id),
      body: { ids, reason: 'Krank' },
    });
  const release = (id, hook, query) =>
    visitor('POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release', { ...at(id, { hook }), query });
  const statesOf = async (id) => (await read(id)).bookings.map(({ state }) => state);

  async function bookSeries(hall) {
    const { recurringBookingId: id, series } = await checkOut(hall ?? (await buildHall()), weekly());
    return { id, ids: series.dates.map(({ bookingId }) => bookingId) };
  }
  async function hookFor(id, ids) {
    await ask(id, ids);
    const mail = await smtp.waitFor(({ subject }) => subject.includes(id) && subject.includes('Stornierung'));
    return /hookId=([\w-]+)/.exec(mail.text)[1];
  }

  test('sees it by number and last name, without personal data and without dates given to others', async () => {
    const { id, ids } = await bookSeries();
    const { bookableItems } = (await read(id)).bookings[3];
    await owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[3], bookableItems, name: 'Anna Anders' } });
    const status = await statusOf(id.toLowerCase(), 'mustermann');
    expect(status.bookings.map((date) => date.id)).toEqual(ids.slice(0, 3));
    expect(JSON.stringify(status)).not.toMatch(/Mustermann|@/);
    const { detail } = await refusal(statusOf('AAAA-AAAA', 'Mustermann'));
    expect(await refusal(statusOf(id, 'Meier'))).toMatchObject({ status: 404, detail });
    const verify = (name) =>
      visitor('GET /api/{tenantId}/recurring-bookings/{id}/verify-ownership', { ...at(id), query: { name } });
    expect(await verify('Mustermann')).toBe(true);
    expect((await refusal(verify('Meier'))).status).toBe(404);
  });

  test('cancels the chosen dates by a link that works once, and for nothing else', async () => {
    const [{ id, ids }, other] = [await bookSeries(), await bookSeries()];
    expect((await refusal(ask(id, [ids[1], other.ids[0]]))).status).toBe(404);
    const hook = await hookFor(id, [ids[2], ids[1]]);
    expect((await refusal(release(other.id, hook))).code).toBe('link.invalid');
    expect((await refusal(release(id, hook, { ids: [ids[0]] }))).status).toBe(404);
    expect(await statesOf(id)).toEqual(Array(4).fill('requested'));

    await release(id, hook);
    const { bookings } = await read(id);
    expect(bookings.map(({ isRejected }) => isRejected)).toEqual([false, true, true, false]);
    expect(bookings[1]).toMatchObject({ cancellationCause: 'customer', rejectionReason: 'Krank' });
    expect((await refusal(release(id, hook))).code).toBe('link.invalid');
    expect((await refusal(ask(id, [ids[1]]))).detail).toContain(formatDate(day(7)));
  });

  test("cancels a part of the link's dates through a program that releases by GET", async () => {
    const { id, ids } = await bookSeries();
    const hook = await hookFor(id, ids.slice(0, 3));
    await visitor('GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release', {
      ...at(id, { hook }),
      query: { ids: [ids[0], ids[2]] },
    });
    expect((await read(id)).bookings.map(({ isRejected }) => isRejected)).toEqual([true, false, true, false]);
  });

  test('keeps a date whose deadline passes before the link is used', async () => {
    const hall = await buildHall();
    const { id, ids } = await bookSeries(hall);
    const hook = await hookFor(id, ids.slice(0, 2));
    const hoursLeft = (period('18:00', '20:00').timeBegin - Date.now()) / 3_600_000;
    await buildHall({ id: hall.id, cancellationDeadlineHours: Math.ceil(hoursLeft) });
    expect((await refusal(release(id, hook, { ids: [ids[0]] }))).code).toBe('booking.deadlinePassed');
    expect(await release(id, hook)).toMatchObject([{ id: ids[1], isRejected: true }]);
  });
});
