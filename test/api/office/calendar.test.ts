import { describe, expect, test } from 'vitest';
import { renewPublicHolidays } from '#backend/offers/holidays/job.ts';
import { addDays, instantAt, localDateOf, localTimeOf, wholeDays } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant, knex, services } = await startTestServer({}, { mailsOnDemand: true });
const office = await buildTenant();
const { params, buildBookable, checkOut, book } = office;

const year = new Date().getFullYear() + 2;
const schoolHolidays = { name: 'Herbstferien', startDate: day(7), endDate: day(14) };
const save = (body, { params: of } = office, as = owner) =>
  as('PUT /api/{tenantId}/holidays/settings', { params: of, body });
const between = (startDate, endDate = startDate, { params: of } = office) =>
  visitor('GET /api/{tenantId}/holidays', { params: of, query: { startDate, endDate } });
const freeOn = async ({ id, tenantId }, date) =>
  (
    await visitor('GET /api/{tenantId}/bookables/{id}/availability', {
      params: { tenantId, id },
      query: { startDate: date, endDate: date },
    })
  )
    .filter(({ available }) => available)
    .map(hoursOf);
const hoursOf = ({ timeBegin, timeEnd }) => `${localTimeOf(timeBegin)}-${localTimeOf(timeEnd)}`;
const planOn = (date, { id }, as = owner) =>
  as('GET /api/{tenantId}/calendar', { params, query: { ...wholeDays(date), plan: true, bookable: [id] } });
const spansOf = ({ spans }, wanted, { id }) =>
  spans.filter(({ kind, bookableId }) => kind === wanted && bookableId === id).map(hoursOf);

await save({ periods: [schoolHolidays] });

describe('holidays', () => {
  test("the public ones are the state's, close an offer, and are renewed as they age", async () => {
    const bavarian = await buildTenant({ maxBookingAdvanceInMonths: 36 });
    await save({ federalState: 'BY' }, bavarian);
    const epiphany = `${year}-01-06`;
    const named = [{ kind: 'public', name: 'Heilige Drei Könige', startDate: epiphany, endDate: epiphany }];
    expect(await between(epiphany, epiphany, bavarian)).toEqual(named);
    expect(await between(`${year}-12-24`, `${year}-12-24`, bavarian)).toEqual([]);
    expect(await between(epiphany)).toEqual([]);

    const hall = await bavarian.buildBookable({ isClosedOnPublicHolidays: true, allowRecurringBooking: true });
    const eveningOf = (date) => ({ timeBegin: instantAt(date, '18:00'), timeEnd: instantAt(date, '20:00') });
    expect(await refusal(bavarian.checkOut(hall, eveningOf(epiphany)))).toMatchObject({
      code: 'checkout.closed',
      detail: `„Halle“ ist am 06.01.${year} geschlossen (Heilige Drei Könige).`,
    });
    const { series } = await bavarian.checkOut(hall, {
      ...eveningOf(addDays(epiphany, -1)),
      recurringBooking: { repeatUnit: 'day', repeatUntil: addDays(epiphany, 1), skipsPublicHolidays: true },
    });
    expect(series).toMatchObject({ dates: { length: 2 }, skippedDates: [{ date: epiphany, cause: 'holiday' }] });

    await knex('holidays').where(bavarian.params).update({ publicHolidays: '[]', timeComputed: 0 });
    expect(await renewPublicHolidays.run(services)).toBe(true);
    expect(await renewPublicHolidays.run(services)).toBe(false);
    expect(await between(epiphany, epiphany, bavarian)).toEqual(named);
  });

  test('a period closes a hall and its parts to visitors, unless a special date opens it', async () => {
    const third = await buildBookable({ title: 'Drittel' });
    const hall = await buildBookable({
      relatedBookableIds: [third.id],
      isClosedInHolidayPeriods: true,
      isSpecialOpeningHoursRelated: true,
      specialOpeningHours: [{ date: day(9), startTime: '10:00', endTime: '12:00' }],
    });
    const free = await Promise.all([6, 7, 9, 14, 15].map((offset) => freeOn(third, day(offset))));
    expect(free).toEqual([['00:00-00:00'], [], ['10:00-12:00'], [], ['00:00-00:00']]);
    expect(await freeOn(await buildBookable({ isClosedOnPublicHolidays: true }), day(7))).toHaveLength(1);
    expect((await refusal(checkOut(third, period('18:00', '20:00', 8)))).detail).toContain('Herbstferien');
    expect((await book(hall, period('18:00', '20:00', 8))).warnings).toEqual([expect.stringContaining('Herbstferien')]);

    const plan = await planOn(day(8), hall);
    expect(plan.spans).toContainEqual({
      kind: 'holiday',
      label: 'Herbstferien',
      bookableId: null,
      ...wholeDays(day(7), day(14)),
    });
    expect(spansOf(plan, 'closed', third)).toEqual(['00:00-00:00']);
  });

  test('a series skips them without a conflict, also as it grows, and warns of a move into them', async () => {
    const hall = await buildBookable({ allowRecurringBooking: true });
    const rule = { repeatUnit: 'week', repeatUntil: day(7), skipsHolidayPeriods: true };
    const { series, recurringBookingId: id } = await checkOut(hall, { recurringBooking: rule }, { as: owner });
    expect(series.skippedDates).toEqual([
      { date: day(7), cause: 'holiday', isConflict: false, reason: 'Herbstferien' },
    ]);

    const change = (body) => owner('PUT /api/{tenantId}/recurring-bookings/{id}', { params: { ...params, id }, body });
    const grown = await change({ repeatUntil: day(21) });
    expect(grown.dates.map(({ timeBegin }) => localDateOf(timeBegin))).toEqual([day(21)]);
    const moved = await change({ scope: 'date', bookingId: grown.dates[0].bookingId, ...period('18:00', '20:00', 10) });
    expect(moved.warnings).toEqual([expect.stringContaining('Herbstferien')]);

    const within = { ...period('18:00', '20:00', 7), recurringBooking: { ...rule, repeatUntil: day(14) } };
    expect((await refusal(checkOut(hall, within))).detail).toContain('alle Termine auf Feiertage oder in die Ferien');
  });

  test('only an owner saves them, whole and over the latest version', async () => {
    const { api: clerk } = await office.buildMember({ manageBookings: ['readAny', 'updateAny'] });
    expect((await refusal(save({}, office, clerk))).status).toBe(403);
    expect((await refusal(save({ version: 0 }))).code).toBe('entity.stale');
    for (const endDate of [day(6), day(400)]) {
      const { errors } = await refusal(save({ periods: [schoolHolidays, { ...schoolHolidays, endDate }] }));
      expect(Object.keys(errors)).toEqual(['periods.1.endDate']);
    }
    expect(await clerk('GET /api/{tenantId}/holidays/settings', { params })).toEqual({
      federalState: null,
      periods: [schoolHolidays],
      version: 1,
    });
  });

  test('periods are read from a calendar file, whose last day is exclusive', async () => {
    const read = (...lines) =>
      owner('POST /api/{tenantId}/holidays/reading', {
        params,
        body: { file: new File([lines.join('\r\n')], 'f.ics') },
      });
    const entry = (name, ...times) => ['BEGIN:VEVENT', `UID:${name}`, `SUMMARY:${name}`, ...times, 'END:VEVENT'];
    expect(
      await read(
        'BEGIN:VCALENDAR',
        ...entry('Frühjahr', `DTSTART;VALUE=DATE:${year}0322`, `DTEND;VALUE=DATE:${year}0403`),
        ...entry('Brückentag', `DTSTART;VALUE=DATE:${year}0507`),
        ...entry('Vorbei', 'DTSTART;VALUE=DATE:20200101'),
        'END:VCALENDAR',
      ),
    ).toEqual([
      { name: 'Frühjahr', startDate: `${year}-03-22`, endDate: `${year}-04-02` },
      { name: 'Brückentag', startDate: `${year}-05-07`, endDate: `${year}-05-07` },
    ]);
    expect((await refusal(read('Name;Von;Bis'))).detail).toContain('keine Kalenderdatei');
  });
});

describe('buffers', () => {
  const buffers = { bufferBeforeMinutes: 15, bufferAfterMinutes: 30 };

  test('they block, cost nothing and are drawn; what is shown as free can be booked', async () => {
    const hall = await buildBookable({
      ...buffers,
      priceType: 'per-hour',
      priceCategories: [{ priceEur: 10 }],
      isOpeningHoursRelated: true,
      openingHours: [{ weekdays: [1], startTime: '08:00', endTime: '22:00' }],
    });
    expect(await checkOut(hall, period('12:00', '14:00'))).toMatchObject({ priceEur: 20, ...period('12:00', '14:00') });
    expect(await freeOn(hall, day())).toEqual(['08:00-11:15', '14:45-22:00']);
    const plan = await planOn(day(), hall);
    expect(spansOf(plan, 'buffer', hall)).toEqual(['11:45-12:00', '14:00-14:30']);
    expect(plan.entries).toMatchObject([{ bufferMs: { before: 900_000, after: 1_800_000 } }]);

    expect((await refusal(checkOut(hall, period('08:00', '11:16')))).status).toBe(409);
    expect((await refusal(book(hall, period('14:44', '16:00')))).detail).toMatch(/Pufferzeiten.*12:00–14:00/);
    await checkOut(hall, period('08:00', '11:15'));
    await checkOut(hall, period('14:45', '22:00'));
  });

  test('they reach over midnight, to the whole, and into a series', async () => {
    const third = await buildBookable({ ...buffers, allowRecurringBooking: true });
    const hall = await buildBookable({ relatedBookableIds: [third.id] });
    await checkOut(third, period('22:00', '24:00'));
    expect(await freeOn(third, day(1))).toEqual(['00:45-00:00']);
    expect(await freeOn(hall, day(1))).toEqual(['00:30-00:00']);
    const daily = { ...period('12:00', '11:30', 2, 3), recurringBooking: { repeatUnit: 'day', repeatUntil: day(4) } };
    expect((await refusal(book(third, daily))).detail).toContain('überschneiden sich');
  });

  test('a change reaches the bookings ahead, and those that stand too close stay', async () => {
    const hall = await buildBookable();
    const first = await book(hall, period('00:00', '24:00'));
    await book(hall, period('00:00', '10:00', 1));
    await buildBookable({ id: hall.id, ...buffers });
    expect(await freeOn(hall, day(-1))).toEqual(['00:00-23:15']);
    expect(await freeOn(hall, day(1))).toEqual(['10:45-00:00']);
    expect(await knex('occupancy').where({ bookableId: hall.id }).orderBy('pk').pluck('isLong')).toEqual([1, 0]);
    await owner('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id: first.id } });

    await buildBookable({ id: hall.id, bufferBeforeMinutes: null, bufferAfterMinutes: null });
    expect(await freeOn(hall, day(1))).toEqual(['10:00-00:00']);
  });
});

test('the plan hides what is rejected or not to be read, but never shows a booked room as free', async () => {
  const third = await buildBookable({ title: 'Drittel' });
  const hall = await buildBookable({ relatedBookableIds: [third.id] });
  const { id } = await book(third);
  await book(third, { ...period('10:00', '11:00'), isRejected: true });
  const plan = await planOn(day(), hall);
  expect(plan.rooms.map(({ title, depth }) => [title, depth])).toEqual([
    ['Halle', 0],
    ['Drittel', 1],
  ]);
  expect(plan.entries).toMatchObject([{ id, isMovable: true }]);

  const { api } = await office.buildMember({ manageBookings: ['readOwn'] });
  const limited = await planOn(day(), hall, api);
  expect(limited.entries).toEqual([]);
  expect(spansOf(limited, 'taken', hall)).toEqual(['18:00-20:00']);
  expect(limited.spans.filter(({ kind }) => kind === 'taken')).toMatchObject([
    { bookableId: hall.id, label: 'Belegt durch Drittel', causeIds: [third.id] },
    { bookableId: third.id, label: 'Belegt' },
  ]);
  const tooLong = owner('GET /api/{tenantId}/calendar', { params, query: wholeDays(day(), day(60)) });
  expect((await refusal(tooLong)).status).toBe(400);
});

test('a calendar with too many bookings has the first 2,000 in their order, and says from when some are missing', async () => {
  const busy = await buildTenant();
  const court = await busy.buildBookable({ amount: null, allowRecurringBooking: true });
  const recurringBooking = { repeatUnit: 'day', repeatUntil: day(41) };
  for (let count = 0; count < 50; count++) await busy.book(court, { recurringBooking });

  const query = wholeDays(day(), day(41));
  const { entries, completeUntil } = await owner('GET /api/{tenantId}/calendar', { params: busy.params, query });
  expect(new Set(entries.map(({ id }) => id)).size).toBe(2000);
  expect(entries.map(({ timeBegin }) => localDateOf(timeBegin))).toEqual(
    Array.from({ length: 2000 }, (_, index) => day(Math.floor(index / 50))),
  );
  expect(completeUntil).toBe(instantAt(day(40), '18:00'));
});
