import { describe, expect, test } from 'vitest';
import { localDateOf, localTimeOf } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { buildSeriesOffice, priced, SIMULATE, weekly } from '#test/support/series.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;
const { params, checkOut, book, buildHall, read, change, subjectsFor } = await buildSeriesOffice(server);

const carryOn = (id, body, input) =>
  owner('POST /api/{tenantId}/recurring-bookings/{id}/continuation', { params: { ...params, id }, body, ...input });
const daysOf = (dates) => dates.map(({ timeBegin }) => localDateOf(timeBegin));
const timesOf = async (id) => (await read(id)).bookings.map(({ timeBegin }) => localTimeOf(timeBegin));
const bookedDays = async (id) => daysOf((await read(id)).bookings.filter(({ isRejected }) => !isRejected));
const pricesOf = async (id) => (await read(id)).bookings.map(({ priceEur }) => priceEur);

describe('a coupon', () => {
  const buildCoupon = (id, type, discount, maxAmount = 1) =>
    owner('PUT /api/{tenantId}/coupons', { params, body: { id, description: id, type, discount, maxAmount } });

  test('of a fixed amount comes off the whole series once, and is one use', async () => {
    await buildCoupon('FEST', 'fixed', 30.01);
    const hall = await buildHall();
    const first = await checkOut(hall, { ...weekly(), couponCode: 'fest' });
    expect(first.series).toMatchObject({ priceEur: 49.99, discountEur: 30.01 });
    const coupon = await owner('GET /api/{tenantId}/coupons/{id}', { params: { ...params, id: 'FEST' } });
    expect(coupon.usedAmount).toBe(1);

    const edited = await book(hall, { id: first.series.dates[1].bookingId, ...period('19:00', '21:00', 7) });
    expect(edited.priceEur).toBe(12.5);
    const { dates } = await change(first.recurringBookingId, period('17:00', '19:00'));
    expect(dates.map(({ priceEur }) => priceEur)).toEqual(first.series.dates.map(({ priceEur }) => priceEur));
  });

  test('of a fixed amount comes off once, on however many dates staff enter it', async () => {
    await buildCoupon('EINMAL', 'fixed', 25, 2);
    const hall = await buildHall();
    const { recurringBookingId: id, series } = await book(hall, weekly());
    for (const { bookingId } of series.dates)
      await owner('PUT /api/{tenantId}/bookings', { params, body: { id: bookingId, couponCode: 'EINMAL' } });
    expect(await pricesOf(id)).toEqual([0, 15, 20, 20]);
  });

  test('of a fixed amount outlasts a kept price and one set by hand', async () => {
    await buildCoupon('BLEIBT', 'fixed', 40);
    const { id, recurringBookingId } = await book(await buildHall(), { ...weekly(), couponCode: 'BLEIBT' });
    await change(recurringBookingId, { ...period('18:00', '21:00'), keepPrices: true });
    expect(await pricesOf(recurringBookingId)).toEqual([10, 10, 10, 10]);
    await change(recurringBookingId, period('18:00', '22:00'));
    for (const priceEur of [5, null]) await owner('PUT /api/{tenantId}/bookings', { params, body: { id, priceEur } });
    expect(await pricesOf(recurringBookingId)).toEqual([30, 30, 30, 30]);
  });

  test('of a fixed amount gives no date the share of one whose price is set by hand', async () => {
    await buildCoupon('ANTEIL', 'fixed', 40);
    const { recurringBookingId, series } = await book(await buildHall(), { ...weekly(), couponCode: 'ANTEIL' });
    const save = (index, more) =>
      owner('PUT /api/{tenantId}/bookings', { params, body: { id: series.dates[index].bookingId, ...more } });
    await save(0, { ...period('18:00', '21:00'), priceEur: 10 });
    await save(1, period('19:00', '21:00', 7));
    expect(await pricesOf(recurringBookingId)).toEqual([10, 10, 10, 10]);
  });

  test('of a percentage comes off every date', async () => {
    await buildCoupon('HALB', 'percentage', 50);
    const { series } = await checkOut(await buildHall(), { ...weekly(), couponCode: 'HALB' });
    expect(series.dates.map(({ priceEur }) => priceEur)).toEqual([10, 10, 10, 10]);
  });
});

describe('changing a series', () => {
  async function buildSeries(more) {
    const hall = await buildHall();
    const { recurringBookingId: id, series, mail } = await book(hall, { ...weekly(), ...more });
    return { hall, id, mail, ids: series.dates.map(({ bookingId }) => bookingId) };
  }

  test.each([
    ['date', ['18:00', '19:00', '18:00', '18:00']],
    ['following', ['18:00', '19:00', '19:00', '19:00']],
    ['all', ['19:00', '19:00', '19:00', '19:00']],
  ])('the time, for the scope "%s"', async (scope, times) => {
    const { id, ids, mail } = await buildSeries();
    await change(id, { scope, bookingId: ids[1], ...period('19:00', '21:00', 7) });
    expect(await timesOf(id)).toEqual(times);
    expect(await subjectsFor(mail)).toHaveLength(2);
  });

  test('previews old and new prices, and keeps the old ones on request', async () => {
    const { id } = await buildSeries();
    const longer = period('18:00', '21:00');
    const { dates } = await change(id, longer, SIMULATE);
    expect(dates[3]).toMatchObject({ change: 'changed', priceEur: 30, before: { priceEur: 20 } });
    expect((await read(id)).bookings[3].priceEur).toBe(20);
    await change(id, { ...longer, keepPrices: true });
    expect((await read(id)).bookings[3]).toMatchObject({ priceEur: 20, ...period('18:00', '21:00', 21) });
  });

  test('leaves past and cancelled dates alone', async () => {
    const { id, ids } = await buildSeries({ ...period('18:00', '20:00', -84), ...weekly({ repeatEvery: 5 }) });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: ids[3] }, body: {} });
    await change(id, { bookingId: ids[2], ...period('09:00', '11:00', -14) });
    expect(await timesOf(id)).toEqual(['18:00', '09:00', '09:00', '18:00']);
    expect(await refusal(change(id, { bookingId: ids[0], ...period('09:00', '11:00') }))).toMatchObject({
      status: 409,
    });
  });

  test('the room: a conflict refuses all, or with isAvailableOnly that date stays', async () => {
    const { id, hall } = await buildSeries();
    const annex = await buildHall();
    await book(annex, period('19:00', '20:00', 14));
    const body = { bookableItems: basket(annex) };
    expect(await refusal(change(id, body))).toMatchObject({ status: 409, dates: [{ date: day(14) }] });
    await change(id, { ...body, isAvailableOnly: true });
    const rooms = (await read(id)).bookings.map(({ bookableItems }) => bookableItems[0].bookableId);
    expect(rooms).toEqual([annex.id, annex.id, hall.id, annex.id]);
  });

  test('the weekday, which later dates then follow', async () => {
    const { id } = await buildSeries();
    await change(id, period('17:00', '19:00', 2));
    await change(id, { repeatUntil: day(30) });
    const { bookings, recurringBookingDetails } = await read(id);
    expect(daysOf(bookings)).toEqual([day(2), day(9), day(16), day(23), day(30)]);
    expect(bookings[4]).toMatchObject(period('17:00', '19:00', 30));
    expect(recurringBookingDetails.repeatOnWeekdays).toEqual([3]);
  });

  test('an earlier weekday leaves no week out when the series is made longer afterwards', async () => {
    const wednesdays = { ...period('18:00', '20:00', 2), ...weekly({ repeatUntil: day(22) }) };
    const { recurringBookingId: id } = await book(await buildHall(), wednesdays);
    await change(id, { scope: 'all', ...period('18:00', '20:00', 0) });
    expect((await read(id)).recurringBookingDetails.repeatUntil).toBe(day(20));
    const { dates } = await change(id, { repeatUntil: day(28) });
    expect(dates.map(({ timeBegin }) => localDateOf(timeBegin))).toEqual([day(21), day(28)]);
  });

  test('an earlier end keeps the date that moves onto it', async () => {
    const wednesdays = { ...period('18:00', '20:00', 2), ...weekly({ repeatUntil: day(23) }) };
    const { recurringBookingId: id } = await book(await buildHall(), wednesdays);
    await change(id, { scope: 'all', ...period('18:00', '20:00', 0), repeatUntil: day(14) });
    const kept = (await read(id)).bookings.filter(({ isRejected }) => !isRejected);
    expect(kept.map(({ timeBegin }) => localDateOf(timeBegin))).toEqual([0, 7, 14].map((offset) => day(offset)));
  });

  test('further dates get the room and price of the series, not what was granted for its last date', async () => {
    const { id, ids, hall } = await buildSeries();
    const annex = await buildHall(priced(30));
    const { timeBegin, timeEnd } = period('00:00', '24:00', 21);
    const question = { bookableIds: [hall.id], timeBegin, timeEnd, choices: [{ id: ids[3], targetId: annex.id }] };
    const { fingerprint } = await owner('POST /api/{tenantId}/closures/preview', { params, body: question });
    await owner('POST /api/{tenantId}/closures', { params, body: { ...question, fingerprint, reason: 'Wahl' } });
    const lastOf = async (seriesId) => {
      const { bookableItems, priceEur, isPriceManual } = (await read(seriesId)).bookings.at(-1);
      return [bookableItems[0].bookableId, priceEur, isPriceManual];
    };
    expect(await lastOf(id)).toEqual([annex.id, 20, true]);

    await owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[3], priceEur: 0 } });
    expect(await lastOf((await carryOn(id, { repeatFrom: day(70), repeatUntil: day(70) })).recurringBookingId)).toEqual(
      [hall.id, 20, false],
    );
    await change(id, { repeatUntil: day(28) });
    expect(await lastOf(id)).toEqual([hall.id, 20, false]);
    await change(id, {
      scope: 'following',
      bookingId: ids[2],
      bookableItems: basket(annex),
      keepPrices: true,
      repeatUntil: day(35),
    });
    expect(await lastOf(id)).toEqual([annex.id, 60, false]);
  });

  test.each([true, false])('further dates keep a price set by hand for all (terms stored: %s)', async (hasTerms) => {
    const { id } = await buildSeries({ priceEur: 7 });
    if (!hasTerms) await knex('series').where({ id }).update({ terms: null });
    await change(id, { repeatUntil: day(28) });
    expect(await pricesOf(id)).toEqual([7, 7, 7, 7, 7]);
  });

  test("further dates stay with the series' customer, and an erased one gets none", async () => {
    const { id, ids, mail } = await buildSeries();
    const other = await owner('PUT /api/{tenantId}/customers', { params, body: { name: 'Bernd Neu' } });
    await owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[3], customerId: other.id, mail: '' } });
    await change(id, { repeatUntil: day(28) });
    const { bookings } = await read(id);
    expect(bookings[4]).toMatchObject({ customerId: bookings[0].customerId, mail });

    await change(id, { repeatUntil: day(0) });
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: ids[0] }, body: {} });
    await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: mail } });
    expect((await refusal(carryOn(id, { repeatUntil: day(70) }))).detail).toContain('wurden gelöscht');
  });

  test('another weekday books the week in which the old one was taken, or says that it is taken too', async () => {
    const hall = await buildHall();
    await book(hall, period('18:00', '20:00', 7, 8));
    const { recurringBookingId: id } = await book(hall, weekly({ isAvailableOnly: true }));
    const skipped = async () => (await read(id)).recurringBookingDetails.skippedDates;
    await change(id, period('17:00', '19:00'));
    expect(await skipped()).toMatchObject([{ date: day(7) }]);
    await change(id, period('17:00', '19:00', 1));
    expect(await skipped()).toMatchObject([{ date: day(8), cause: 'taken' }]);
    await change(id, period('17:00', '19:00', 2));
    expect(await skipped()).toEqual([]);
    expect(await bookedDays(id)).toEqual([2, 9, 16, 23].map((offset) => day(offset)));
  });

  test.each([
    ['the moved one', 1, 9, [0, 9, 16, 23]],
    ['an earlier one', 0, 2, [2, 9, 16, 23]],
    ["the moved one, to the series' own weekday", 1, 7, [0, 7, 14, 21]],
  ])('after one date was moved, a new weekday from %s on follows the rule', async (_, from, target, expected) => {
    const { id, ids } = await buildSeries();
    await change(id, { scope: 'date', bookingId: ids[1], ...period('18:00', '20:00', 11) });
    await change(id, { scope: 'following', bookingId: ids[from], ...period('18:00', '20:00', target) });
    const { bookings, recurringBookingDetails } = await read(id);
    expect(daysOf(bookings)).toEqual(expected.map((offset) => day(offset)));
    expect(bookings.map((date) => date.id)).toEqual(ids);
    expect(recurringBookingDetails.repeatOnWeekdays).toEqual([(target % 7) + 1]);
  });

  test('a new time leaves a moved date on its day, and the end where it is', async () => {
    const { id, ids } = await buildSeries();
    await change(id, { scope: 'date', bookingId: ids[3], ...period('18:00', '20:00', 40) });
    await change(id, period('09:00', '11:00'));
    const { bookings, recurringBookingDetails } = await read(id);
    expect(bookings[3]).toMatchObject(period('09:00', '11:00', 40));
    expect(recurringBookingDetails.repeatUntil).toBe(day(21));
  });

  test('dates from before a change of weekday keep their weeks in the next one', async () => {
    const { id, ids } = await buildSeries();
    await change(id, { scope: 'following', bookingId: ids[2], ...period('18:00', '20:00', 20) });
    await change(id, period('18:00', '20:00', 3));
    const { bookings } = await read(id);
    expect(bookings.map((date) => date.id)).toEqual(ids);
    expect(daysOf(bookings)).toEqual([3, 10, 17, 24].map((offset) => day(offset)));
  });

  test('a new weekday fills the holidays of the old one, and leaves out its own', async () => {
    const office = await buildSeriesOffice(server);
    const periods = [7, 16].map((offset) => ({ name: 'Stadtfest', startDate: day(offset), endDate: day(offset) }));
    await owner('PUT /api/{tenantId}/holidays/settings', { params: office.params, body: { periods } });
    const { recurringBookingId: id } = await office.book(
      await office.buildHall(),
      weekly({ skipsHolidayPeriods: true }),
    );
    const outcome = async () => {
      const { bookings, recurringBookingDetails } = await office.read(id);
      const booked = daysOf(bookings.filter(({ isRejected }) => !isRejected));
      return [booked, recurringBookingDetails.skippedDates.map(({ date }) => date)];
    };
    const { api: as } = await office.buildMember({ manageBookings: ['readAny', 'updateAny'] });
    expect((await refusal(office.change(id, period('18:00', '20:00', 2), { as }))).detail).toContain('Termine hinzu');

    const { dates } = await office.change(id, period('18:00', '20:00', 2));
    expect(dates.map((date) => date.change)).toEqual(['changed', 'added', 'cancelled', 'changed']);
    expect(await outcome()).toEqual([[day(2), day(9), day(23)], [day(16)]]);
    await office.change(id, period('18:00', '20:00', 3));
    expect(await outcome()).toEqual([[day(3), day(10), day(17), day(24)], []]);
  });

  describe('a new room', () => {
    async function buildRooms() {
      const buildExtra = (title, more) => buildHall({ title, type: 'resource', amount: 0, ...more });
      const requiring = ({ id }) => ({ checkoutBookableIds: [{ bookableId: id, mandatory: true }] });
      const [sweeping, mopping] = [await buildExtra('Kehren'), await buildExtra('Wischen')];
      const projector = await buildExtra('Beamer', { allowRecurringBooking: false });
      const hall = await buildHall(requiring(sweeping));
      const annex = await buildHall({ title: 'Anbau', ...requiring(mopping) });
      const cellar = await buildHall({ title: 'Keller' });
      const { recurringBookingId: id, series } = await book(basket(hall, sweeping), weekly());
      const ids = series.dates.map(({ bookingId }) => bookingId);
      const save = (index, ...items) =>
        owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[index], bookableItems: basket(...items) } });
      await save(1, hall, sweeping, projector);
      await save(2, cellar);
      const titles = async () =>
        (await read(id)).bookings.map(({ bookableItems }) =>
          bookableItems.map(({ bookable }) => bookable.title).join(),
        );
      return { id, ids, titles, hall, annex, cellar, sweeping, mopping, projector };
    }

    test.each([
      ['a plain date', 0, ({ annex, sweeping }) => basket(annex, sweeping)],
      ['the date with the projector', 1, ({ annex, sweeping, projector }) => basket(annex, sweeping, projector)],
      ['that date, without naming the projector', 1, ({ annex, mopping }) => basket(annex, mopping)],
      ['a date in another room', 2, ({ annex }) => basket(annex)],
    ])("asked for on %s, brings its add-ons and keeps each date's extras", async (_, index, wanted) => {
      const { id, ids, titles, ...offers } = await buildRooms();
      await change(id, { bookingId: ids[index], bookableItems: wanted(offers), repeatUntil: day(28) });
      expect(await titles()).toEqual(['Anbau,Wischen', 'Anbau,Beamer,Wischen', ...Array(3).fill('Anbau,Wischen')]);
    });

    test('can be the one that the chosen date has already', async () => {
      const { id, ids, titles, cellar } = await buildRooms();
      await change(id, { bookingId: ids[2], bookableItems: basket(cellar) });
      expect(await titles()).toEqual(['Keller', 'Keller,Beamer', 'Keller', 'Keller']);
    });

    test("can be the series' own, which fetches a date back", async () => {
      const { id, titles, hall, sweeping } = await buildRooms();
      await change(id, { bookableItems: basket(hall, sweeping) });
      expect(await titles()).toEqual(['Halle,Kehren', 'Halle,Kehren,Beamer', 'Halle,Kehren', 'Halle,Kehren']);
    });
  });

  test('a change is refused if a colleague has changed one of its dates since they were seen', async () => {
    const { id, ids } = await buildSeries();
    const { bookings: seenDates } = await read(id);
    await owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[1], ...period('08:00', '10:00', 7) } });
    expect((await refusal(change(id, { seenDates, ...period('19:00', '21:00') }))).code).toBe('entity.stale');
    await change(id, { seenDates, scope: 'following', bookingId: ids[2], ...period('19:00', '21:00', 14) });
    expect(await timesOf(id)).toEqual(['18:00', '08:00', '19:00', '19:00']);
  });

  test('two colleagues carry a series on only once, and it keeps its internal note', async () => {
    const { recurringBookingId: id } = await book(await buildHall({ amount: 0 }), {
      ...weekly(),
      internalNote: 'Schlüssel 4',
    });
    const attempts = await Promise.allSettled([1, 2].map(() => carryOn(id, { repeatUntil: day(35), version: 1 })));
    expect(attempts.flatMap(({ reason }) => reason?.document.code ?? [])).toEqual(['entity.stale']);
    const { bookings } = await read(attempts.find(({ value }) => value).value.recurringBookingId);
    expect(bookings.map(({ internalNote }) => internalNote)).toEqual(['Schlüssel 4', 'Schlüssel 4']);
  });

  test('a series whose mail address is unproved gets no further dates', async () => {
    const { id } = await buildSeries();
    await knex('bookings').where({ recurringBookingId: id }).update({ isUnproved: 1 });
    for (const attempt of [carryOn, change])
      expect((await refusal(attempt(id, { repeatUntil: day(35) }))).detail).toContain('noch nicht bestätigt');
  });

  test('dates whose buffers reach into their neighbours can be shortened, but take no new time', async () => {
    const { id, ids, hall } = await buildSeries();
    await book(hall, period('20:00', '21:00'));
    await owner('PUT /api/{tenantId}/bookables', { params, body: { id: hall.id, bufferAfterMinutes: 30 } });
    const save = (more) => owner('PUT /api/{tenantId}/bookings', { params, body: { id: ids[0], ...more } });
    await change(id, period('18:30', '20:00'));
    await save(period('19:00', '20:00'));
    expect(await timesOf(id)).toEqual(['19:00', '18:30', '18:30', '18:30']);
    expect((await refusal(save(period('19:30', '20:10')))).code).toBe('booking.conflict');
  });

  test('an earlier end cancels the dates after it', async () => {
    const { id } = await buildSeries({ isCommitted: true });
    await change(id, { repeatUntil: day(7) });
    const states = (await read(id)).bookings.map(({ state }) => state);
    expect(states).toEqual(['confirmed', 'confirmed', 'cancelled', 'cancelled']);
  });

  test('a stale version, an end past a year, and a change of nothing are refused', async () => {
    const { id } = await buildSeries();
    await change(id, { repeatUntil: day(28), version: 1 });
    expect(await refusal(change(id, { repeatUntil: day(35), version: 1 }))).toMatchObject({ code: 'entity.stale' });
    expect(await refusal(change(id, { repeatUntil: day(400) }))).toMatchObject({ status: 400 });
    expect(await refusal(change(id, {}))).toMatchObject({ status: 400 });
  });

  test('carrying it on makes a new series that keeps step and customer', async () => {
    const { id, hall } = await buildSeries(weekly({ repeatEvery: 2 }));
    await book(hall, period('18:00', '19:00', 56));
    const body = { repeatFrom: day(30), repeatUntil: day(70) };
    expect(await refusal(carryOn(id, body))).toMatchObject({ dates: [{ date: day(56) }] });
    expect(await carryOn(id, { ...body, isAvailableOnly: true }, SIMULATE)).toMatchObject({ recurringBookingId: '' });

    const { recurringBookingId } = await carryOn(id, { ...body, isAvailableOnly: true });
    const [old, next] = [await read(id), await read(recurringBookingId)];
    expect(daysOf(next.bookings)).toEqual([day(42), day(70)]);
    expect([old.bookings.length, next.bookings[0].customerId]).toEqual([2, old.bookings[0].customerId]);
  });
});

describe('after single dates were changed', () => {
  const save = ({ id }, fields) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...fields } });

  test('a price that was kept is named when it is kept again', async () => {
    const first = await book(await buildHall(), weekly());
    await save(first, { ...period('18:00', '21:00'), priceEur: 20 });
    const { warnings } = await change(first.recurringBookingId, { scope: 'all', ...period('14:00', '21:00') });
    expect(warnings).toEqual([expect.stringContaining('behält seinen von Hand gesetzten oder beibehaltenen Preis')]);
  });

  test('a catch-up session on the day of another date goes back to its own week', async () => {
    const { id: bookingId, recurringBookingId: id } = await book(await buildHall(), weekly());
    await save((await read(id)).bookings[1], period('08:00', '10:00', 14));
    await change(id, { scope: 'all', bookingId, ...period('18:00', '20:00', 2) });
    expect(await bookedDays(id)).toEqual([2, 9, 16, 23].map(day));
  });

  test('a week that was left out gets its date, although later ones have the new weekday already', async () => {
    const hall = await buildHall();
    await book(hall, period('18:00', '20:00', 7));
    const { id: bookingId, recurringBookingId: id } = await book(hall, weekly({ isAvailableOnly: true }));
    const third = (await read(id)).bookings[1];
    await change(id, { scope: 'following', bookingId: third.id, ...period('18:00', '20:00', 16) });
    await change(id, { scope: 'all', bookingId, ...period('18:00', '20:00', 2) });
    expect(await bookedDays(id)).toEqual([2, 9, 16, 23].map(day));
  });
});
