import { describe, expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { pathOf } from '#common/client.ts';
import { formatDate } from '#common/domain/format.ts';
import { instantAt, weekdayOf, wholeDays } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, visitor, buildTenant } = await startTestServer({}, { mailsOnDemand: true });
const weekday = weekdayOf(day());
const weeks = (...numbers) => numbers.map((week) => day(7 * week));
const weekly = (lastWeek, more) => ({
  recurringBooking: { repeatUnit: 'week', repeatUntil: day(7 * lastWeek), ...more },
});
const openFor = (startTime, endTime) => ({
  isOpeningHoursRelated: true,
  openingHours: [{ weekdays: [0, 1, 2, 3, 4, 5, 6], startTime, endTime }],
});

async function openOffice() {
  const office = await buildTenant();
  const room = (title, more) => office.buildBookable({ title, allowRecurringBooking: true, ...more });
  const [east, west] = [await room('Nordhalle, Ost'), await room('Nordhalle, West')];
  const hall = await room('Nordhalle', { relatedBookableIds: [east.id, west.id], isClosedInHolidayPeriods: true });
  await owner('PUT /api/{tenantId}/holidays/settings', {
    params: office.params,
    body: { periods: [{ name: 'Ferien', startDate: day(21), endDate: day(22) }] },
  });
  return { ...office, room, east, west, hall };
}

describe('free times', async () => {
  const { params, room, east, west, hall, book } = await openOffice();
  const gym = await room('Gymnastikraum', { bufferAfterMinutes: 30 });
  const early = await room('Aula', openFor('08:00', '19:00'));
  const hidden = await room('Keller', { isPublic: false });
  await room('Beamer', { type: 'resource' });
  await book(east, period('19:30', '21:00', 7));
  await book(gym, period('20:15', '21:00', 14));
  await book(west, { ...period('18:00', '20:00'), isRejected: true });
  await book(hidden, { timeBegin: instantAt(day(5)), timeEnd: instantAt(day(16)) });
  const asked = { weekdays: [weekday], startTime: '18:00', endTime: '20:00', startDate: day(), endDate: day(21) };
  const ask = (more, as = owner) => as('GET /api/{tenantId}/free-times', { params, query: { ...asked, ...more } });

  test('parts, buffers, long bookings, opening hours and holidays count, and the freest room comes first', async () => {
    expect(await ask()).toEqual(
      [
        [gym, weeks(0, 1, 3), weeks(2), []],
        [west, weeks(0, 1, 2), weeks(3), weeks(3)],
        [hidden, weeks(0, 3), weeks(1, 2), []],
        [hall, weeks(0, 2), weeks(1, 3), weeks(3)],
        [east, weeks(0, 2), weeks(1, 3), weeks(3)],
        [early, [], weeks(0, 1, 2, 3), weeks(0, 1, 2, 3)],
      ].map(([{ id }, freeDates, takenDates, closedDates]) => ({
        bookableId: id,
        freeDates,
        takenDates,
        closedDates,
        reservedDates: [],
      })),
    );
    expect((await ask({}, visitor)).map(({ bookableId }) => bookableId)).toEqual(
      [gym, west, hall, east, early].map(({ id }) => id),
    );
  });

  test('a near miss names the nearest time that is free on more days', async () => {
    const found = await ask({ shiftMinutes: 60, skipsHolidayPeriods: true });
    const nearby = ({ id }) => found.find(({ bookableId }) => bookableId === id).nearby;
    expect(nearby(hall)).toMatchObject({ startTime: '17:30', endTime: '19:30', freeDates: weeks(0, 1, 2) });
    expect(nearby(early)).toMatchObject({ startTime: '17:00', takenDates: [] });
    expect([nearby(west), nearby(hidden)]).toEqual([null, null]);
  });

  test('a time keeps its wall clock across a clock change, and may run past midnight', async () => {
    await book(gym, { timeBegin: instantAt('2031-04-02', '00:30'), timeEnd: instantAt('2031-04-02', '01:00') });
    const dates = { weekdays: [2], startDate: '2031-03-25', endDate: '2031-04-01', startTime: '22:00' };
    const takenUntil = async (endTime) =>
      (await ask({ ...dates, endTime })).find(({ bookableId }) => bookableId === gym.id).takenDates;
    expect([await takenUntil('24:00'), await takenUntil('00:15')]).toEqual([[], ['2031-04-01']]);
  });

  test('a long booking counts once, however many days are asked for', async () => {
    const court = await room('Zwei Felder', { amount: 2, type: 'resource' });
    await book(court, wholeDays(day(), day(40)));
    const found = await ask({ weekdays: undefined, endDate: day(40), type: ['resource'] });
    expect(found.find(({ bookableId }) => bookableId === court.id).freeDates).toHaveLength(41);
  });

  test.each([
    [{ endDate: day(-1) }, 'vor dem ersten'],
    [{ endDate: day(400) }, 'höchstens ein Jahr'],
    [{ endTime: '18:00' }, 'nach dem Beginn'],
  ])('%o is refused', async (more, cause) => {
    expect(await refusal(ask(more))).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
  });

  test('the portal lists what a visitor can book at that time', async () => {
    await room('Saal', { minBookingDuration: 3 });
    await room('Bühne', { allowRecurringBooking: false });
    const list = async (more) =>
      (
        await visitor('GET /api/{tenantId}/bookables/public', {
          params,
          query: { type: ['room'], date: day(7), startTime: '18:00', endTime: '20:00', ...more },
        })
      ).map(({ title, freeTimes }) => [title, freeTimes.freeDates.length, freeTimes.first.timeBegin]);
    const [first, second] = [7, 14].map((offset) => instantAt(day(offset), '18:00'));
    expect((await list()).map(([title]) => title)).toEqual(['Bühne', 'Gymnastikraum', 'Nordhalle, West']);
    expect(await list({ endDate: day(14) })).toEqual([
      ['Nordhalle, West', 2, first],
      ['Gymnastikraum', 1, first],
      ['Nordhalle', 1, second],
      ['Nordhalle, Ost', 1, second],
    ]);
    expect((await refusal(list({ endTime: undefined }))).status).toBe(400);
  });
});

describe('the plan', async () => {
  const office = await openOffice();
  const { params, room, east, west, hall, book } = office;
  const gym = await room('Aula');
  const club = { company: 'TSV <Nord>', name: 'Tom Turner', isCommitted: true };
  const training = await book(east, { ...club, ...weekly(5, { skipsHolidayPeriods: true }) });
  const party = await book(west, { company: 'Familie Privat', name: 'Paula Privat', isCommitted: true });
  const dateOf = (index) => ({ ...params, id: training.series.dates[index].bookingId });
  await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: dateOf(1), body: {} });
  await owner('PUT /api/{tenantId}/bookings', {
    params,
    body: { id: dateOf(2).id, ...period('17:00', '19:00', 15), bookableItems: [{ bookableId: gym.id, amount: 1 }] },
  });
  const saveView = (body, as = owner) => as('PUT /api/{tenantId}/plan-views', { params, body });
  const view = await saveView({ name: 'Nord', groups: [{ name: 'Bezirk Nord', bookableIds: [west.id] }] });
  const season = wholeDays(day(), day(41));
  const typical = (more, as = owner) =>
    as('GET /api/{tenantId}/typical-week', { params, query: { ...season, ...more } });

  test('the typical week has each series once, with the dates that differ', async () => {
    expect((await typical({ bookable: [east.id] })).times).toMatchObject([
      {
        recurringBookingId: training.recurringBookingId,
        booker: club.company,
        bookableIds: [east.id],
        weekday,
        from: 1080,
        until: 1200,
        dateCount: 3,
        differingDates: [
          { date: day(7), kind: 'cancelled', bookingId: dateOf(1).id },
          { date: day(15), kind: 'changed', text: '17:00–19:00 Uhr, Aula' },
          { date: day(21), kind: 'holiday', text: 'Ferien' },
        ],
      },
    ]);
    expect((await typical({ bookable: [gym.id] })).times).toEqual([]);
    const { api } = await office.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    expect((await typical({}, api)).times).toEqual([]);
    expect((await refusal(saveView({ ...view, name: 'Meine' }, api))).status).toBe(403);
  });

  test('a view shows whole halls in its groups, is not overwritten unseen, and outlasts a hall', async () => {
    await book(gym, period('10:00', '11:00'));
    const plan = await owner('GET /api/{tenantId}/calendar', {
      params,
      query: { ...wholeDays(day()), plan: true, planViewId: view.id },
    });
    expect(plan.rooms.map(({ id, group }) => [id, group])).toEqual(
      [hall, east, west].map(({ id }) => [id, 'Bezirk Nord']),
    );
    expect(plan.entries.map(({ id }) => id)).toEqual([training.id, party.id]);

    const shed = await room('Schuppen');
    const groups = [{ bookableIds: [shed.id, gym.id] }];
    const other = await saveView({ name: 'Süd', groups });
    await saveView({ ...other, name: 'Südwest' });
    expect((await refusal(saveView(other))).code).toBe('entity.stale');
    expect((await refusal(saveView({ name: 'nord', groups }))).detail).toContain('gibt es schon');
    expect((await refusal(saveView({ name: 'Doppelt', groups: [...groups, ...groups] }))).detail).toContain('Schuppen');
    await owner('DELETE /api/{tenantId}/bookables/{id}', { params: { ...params, id: shed.id } });
    const [, kept] = await owner('GET /api/{tenantId}/plan-views', { params });
    expect(kept).toMatchObject({ name: 'Südwest', groups: [{ bookableIds: [gym.id] }] });
  });

  test('a workbook holds what the screen shows', async () => {
    const rowsOf = async (query) => {
      const path = pathOf('GET /excel/{tenantId}/plan', { params, query: { planViewId: view.id, ...query } });
      const { Sheets } = read(await (await owner.fetch(path)).arrayBuffer());
      return utils.sheet_to_json(Sheets.Belegungsplan, { header: 1 }).map((row) => row.filter(Boolean));
    };
    expect(await rowsOf(wholeDays(day()))).toEqual([
      ['Gruppe', 'Halle', expect.stringContaining(formatDate(day()))],
      ['Bezirk Nord', 'Nordhalle', '18:00–20:00 Ost: TSV <Nord>'],
      ['Bezirk Nord', 'Nordhalle', '18:00–20:00 West: Familie Privat'],
    ]);
    expect((await rowsOf({ ...season, isTypical: true }))[1][2]).toBe(
      `18:00–20:00 Ost: TSV <Nord>, anders am ${formatDate(day(7))}, ${formatDate(day(15))}`,
    );
  });

  test('the public plan names only the clubs that the office has chosen, and no hidden room', async () => {
    const open = (query, as = visitor) =>
      as.fetch(pathOf('GET /belegungsplan/{tenantId}/hallen', { params, query: { date: day(), ...query } }));
    const readPage = async (query, as) =>
      (await (await open(query, as)).text()).replace(/<style>.*<\/style>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ');
    const name = (body) => owner('POST /api/{tenantId}/named-clubs', { params, body });
    const stage = await room('Geheime Bühne', { isPublic: false });
    await room('Theater', { relatedBookableIds: [stage.id] });
    await book(stage, period('12:00', '13:00'));
    await book(east, { ...club, ...period('08:00', '09:00'), customerId: training.customerId, isCommitted: false });
    await book(await room('Geheimer Keller', { isPublic: false }));
    expect(await readPage()).toContain('18:00–20:00 Ost Belegt 18:00–20:00 West Belegt');

    await name({ named: [training.customerId] });
    expect(await owner('GET /api/{tenantId}/named-clubs', { params })).toMatchObject([
      { company: 'Familie Privat', isNamed: false },
      { company: club.company, isNamed: true },
    ]);
    const page = await readPage({}, owner);
    expect(page).toContain('08:00–09:00 Ost Belegt 18:00–20:00 Ost TSV &#60;Nord&#62; 18:00–20:00 West Belegt');
    expect(page).toContain('12:00–13:00 teilweise Belegt');
    expect(page).not.toMatch(/Privat|Turner|Mustermann|Geheim/);
    expect(await readPage({ view: view.id })).toMatch(/^(?!.*Aula).*Bezirk Nord Nordhalle/);
    expect((await open()).headers.get('Content-Security-Policy')).toContain('frame-ancestors *');
    expect((await open({ view: 'fort' })).status).toBe(404);

    const person = await book(gym, period('06:00', '07:00'));
    expect((await refusal(name({ named: [person.customerId] }))).status).toBe(400);
    await name({ unnamed: [training.customerId] });
    expect(await readPage()).not.toContain('TSV');
  });
});
