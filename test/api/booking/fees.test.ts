/** Bookings that a fee schedule prices. */

import { describe, expect, test } from 'vitest';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { postalAddress, weekly } from '#test/support/billing.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { buildFeeOffice, during, hourly, inDays, WITHDRAWAL } from '#test/support/fees.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, visitor, smtp, buildUser } = server;
const buildOffice = () => buildFeeOffice(server);

const NEXT_YEAR = new Date().getFullYear() + 1;
const WINTER = { from: '10-01', until: '04-30' };
const flat = (name, eur, more) => ({ name, per: 'booking', rates: [{ eur }], ...more });
const listTotals = ({ priceLines }) => priceLines.map(({ name, totalEur }) => [name, totalEur]);
const mailTo = async (address, word) =>
  await smtp.waitFor(({ recipients, subject }) => recipients.includes(address) && subject.includes(word));
const plain = (text) => text.replaceAll(/\s+/g, ' ');

describe('examples', () => {
  test('a November day for someone from elsewhere costs 790 €, and withdrawing ten days ahead half of that', async () => {
    const { schedule, resident, enter, withdraw, edit, charges } = await buildOffice();
    const feeGroupIds = [resident];
    const rates = [
      { feeGroupIds, season: WINTER, eur: 380 },
      { feeGroupIds, eur: 320 },
      { season: WINTER, eur: 790 },
      { eur: 690 },
    ];
    await schedule([{ name: 'Miete', per: 'day', rates }], { cancellationFees: WITHDRAWAL });
    const { id, priceEur, priceLines } = await enter(during(`${NEXT_YEAR}-11-20`, '14:00', '03:00'));
    expect(priceEur).toBe(790);
    expect(priceLines[0].rates).toEqual([
      { description: '01.10.–30.04.: 790,00\u00a0€ je Tag', quantity: '1 Tag', eur: 790 },
    ]);

    await edit(id, { ...during(inDays(10), '14:00', '03:00'), priceEur });
    expect(await withdraw(id)).toMatchObject({
      state: 'cancelled',
      cancellationCause: 'customer',
      cancellationFeeEur: 395,
    });
    expect(await charges()).toEqual([['cancellation', 'Stornogebühr: Halle', 39_500]]);
  });

  test('230 € for four hours and 38,50 € for each started one make 345,50 € for six and a half', async () => {
    const { schedule, checkOut, hall } = await buildOffice();
    await schedule([{ ...hourly({ steps: [{ units: 4, flatEur: 230 }, { eur: 38.5 }] }), countsStarted: true }]);
    expect((await checkOut(hall, { ...period('12:00', '18:30'), ...postalAddress })).priceEur).toBe(345.5);
  });

  test('youth pay 4,50 € for 90 minutes in two hall units', async () => {
    const { schedule, youth, buildBookable, buildClub, book } = await buildOffice();
    const relatedBookableIds = [(await buildBookable()).id, (await buildBookable()).id];
    const whole = await buildBookable({ relatedBookableIds });
    await schedule([{ ...hourly({ feeGroupIds: [youth], eur: 1.5 }, { eur: 3 }), countsHallUnits: true }], {
      bookableIds: [whole.id],
    });
    const { id: customerId } = await buildClub('TSV', { feeGroupId: youth });
    expect(await book(whole, { ...period('17:00', '18:30'), customerId })).toMatchObject({
      priceEur: 4.5,
      priceLines: [{ rates: [{ quantity: '1,5 Std. × 2 Halleneinheiten' }] }],
      feeGroupName: 'Jugend',
      feeGroupId: null,
    });
  });

  test('a series over New Year is free, and then costs 16 € a date', async () => {
    const { schedule, enter } = await buildOffice();
    await schedule([hourly({ eur: 0 })]);
    await schedule([hourly({ eur: 8 })], { validFrom: `${NEXT_YEAR + 1}-01-01` });
    await schedule([hourly({ eur: 99 })], { validFrom: `${NEXT_YEAR}-01-01`, isDraft: true });
    const recurringBooking = { repeatUnit: 'week', repeatUntil: `${NEXT_YEAR + 1}-01-08` };
    const { series } = await enter({ ...during(`${NEXT_YEAR}-12-18`, '18:00', '20:00'), recurringBooking });
    expect(series.dates.map(({ priceEur }) => priceEur)).toEqual([0, 0, 16, 16]);
  });

  test('a resident pays 250 € and a deposit that is no income, and a club no deposit', async () => {
    const { schedule, resident, club, enter, pay, booked, letters } = await buildOffice();
    await schedule([
      { name: 'Miete', per: 'booking', rates: [{ feeGroupIds: [resident], eur: 250 }, { eur: 400 }] },
      { name: 'Kaution', per: 'booking', isDeposit: true, rates: [{ feeGroupIds: [club], eur: 0 }, { eur: 200 }] },
    ]);
    const booking = await enter({ feeGroupId: resident, street: '' });
    expect(booking).toMatchObject({ priceEur: 250, depositEur: 200 });
    expect(await letters()).toEqual([['invoice', 45_000, booking.mail]]);
    await pay([booking.id], 450);
    expect(await booked()).toEqual([
      ['4240.4321', 0, 25_000, 0],
      ['Kaution', 0, 20_000, 0],
    ]);
    expect(await enter({ feeGroupId: club })).toMatchObject({ priceEur: 400, depositEur: 0 });
  });

  test('17:30 to 19:00 at 10 € until 18:00 and then 14 € costs 19 €', async () => {
    const { schedule, checkOut, hall, enter, documents, readPdf } = await buildOffice();
    await schedule([hourly({ endTime: '18:00', eur: 10 }, { eur: 14 })]);
    expect((await checkOut(hall, period('17:30', '19:00'), { query: { simulate: true } })).priceEur).toBe(19);
    await enter(period('17:30', '19:00'));
    const [invoice] = await documents();
    expect(await readPdf(invoice.number)).toMatch(
      /Miete, 0,5 Std\. × 10,00 € \+ 1 Std\. × 14,00 € .* 1,5 Std\. 19,00 €/,
    );
  });
});

describe('a schedule', () => {
  test.each([
    ['components.0.rates', [hourly({ weekdays: [0], eur: 1 })]],
    ['components.0.rates.0.eur', [hourly({})]],
    ['components.0.rates.0.steps.0.units', [hourly({ steps: [{ units: 4, eur: 1 }] })]],
    ['components.0.rates.0.feeGroupIds', [hourly({ feeGroupIds: ['unknown'], eur: 1 }, { eur: 2 })]],
  ])('is refused for a fault in %s', async (field, components) => {
    const { schedule } = await buildOffice();
    expect(Object.keys((await refusal(schedule(components))).errors)).toEqual([field]);
  });

  test('leaves stored bookings alone, keeps its groups from being deleted, and is not for a clerk with own offers', async () => {
    const { schedule, enter, edit, youth, at, params, charges, buildMember } = await buildOffice();
    const { id } = await enter();
    const saved = await schedule([hourly({ feeGroupIds: [youth], eur: 1 }, { eur: 2 })]);
    expect((await edit(id, { comment: 'Mit Musik' })).priceEur).toBe(23.8);
    expect(await charges()).toEqual([['usage', 'Halle', 2380]]);
    expect(await codeOf(owner('DELETE /api/{tenantId}/fee-groups/{id}', at(youth)))).toBe('feeGroup.inUse');
    const { api } = await buildMember({ manageBookables: ['create', 'updateOwn'] });
    expect(await codeOf(api('PUT /api/{tenantId}/fee-schedules', { params, body: saved }))).toBe('auth.forbidden');
  });

  test('books each line on its own accounts at its own tax, also under a coupon and a price by hand', async () => {
    const { schedule, save, enter, edit, booked } = await buildOffice();
    const power = { name: 'Strom', per: 'reading', readingUnit: 'kWh', rates: [{ eur: 0.45 }] };
    await schedule([
      flat('Miete', 100),
      flat('Technik', 119, { taxRate: 19, budgetAccount: '4711' }),
      flat('Kaution', 50, { isDeposit: true }),
      power,
    ]);
    await save('coupons', { id: 'FEST', description: 'Fest', maxAmount: 9, type: 'fixed', discount: 21.9 });
    const booking = await enter({ couponCode: 'FEST' });
    expect(booking).toMatchObject({
      priceEur: 197.1,
      vatIncludedEur: 17.1,
      readings: [{ description: '0,45\u00a0€ je kWh' }],
    });
    expect(listTotals(await edit(booking.id, { priceEur: 109.5 }))).toEqual([
      ['Miete', 50],
      ['Technik', 59.5],
      ['Kaution', 50],
    ]);
    expect(await booked('Berechnet')).toEqual([
      ['4240.4321', 0, 5000, 0],
      ['4711', 19, 5950, 950],
      ['Kaution', 0, 5000, 0],
    ]);
    const { series } = await enter({ ...weekly(2), couponCode: 'FEST' });
    expect(series).toMatchObject({ priceEur: 416.1, vatIncludedEur: 36.1 });
  });
});

describe('fee groups', () => {
  async function buildGroupOffice() {
    const office = await buildOffice();
    const { resident, club, youth } = office;
    await office.schedule([
      hourly(
        { feeGroupIds: [resident], eur: 8 },
        { feeGroupIds: [club], eur: 5 },
        { feeGroupIds: [youth], eur: 30 },
        { eur: 20 },
      ),
    ]);
    return office;
  }
  const prove = async ({ params }, mail) => {
    const [, token] = /token=([\w-]+)/.exec((await mailTo(mail, 'bestätigen')).text);
    return visitor('POST /api/{tenantId}/checkout/proofs/{token}', { params: { ...params, token } });
  };

  test('a claim gets its price and waits for release; other groups cannot be claimed', async () => {
    const { checkOut, hall, resident, club, release } = await buildGroupOffice();
    const claimed = await checkOut(hall, { feeGroupId: resident });
    expect(claimed).toMatchObject({ priceEur: 16, state: 'requested', isFeeGroupClaimed: true });
    expect(await release(claimed.id)).toMatchObject({ priceEur: 16, feeGroupId: resident, isFeeGroupClaimed: false });
    expect(await codeOf(checkOut(hall, { feeGroupId: club }))).toBe('request.notFound');
  });

  test("a guest gets the customer's group only once proved, by the link or by a clerk", async () => {
    const office = await buildGroupOffice();
    const { checkOut, hall, buildClub, club, youth, release, charges } = office;
    const { mail } = await buildClub('TSV', { feeGroupId: club });
    const order = () => checkOut(hall, { mail, company: 'TSV' });
    expect(await order()).toMatchObject({ priceEur: 40, feeGroupName: '', isUnproved: true });
    expect(await prove(office, mail)).toMatchObject({ priceEur: 10, state: 'confirmed' });
    expect(await release((await order()).id)).toMatchObject({ priceEur: 10, feeGroupName: 'Ortsverein' });
    expect(await charges()).toEqual([
      ['usage', 'Halle: Miete', 1000],
      ['usage', 'Halle: Miete', 1000],
    ]);

    const dearer = await buildClub('Firma', { feeGroupId: youth });
    await checkOut(hall, { mail: dearer.mail, company: 'Firma' });
    expect(await prove(office, dearer.mail)).toMatchObject({ priceEur: 60, state: 'requested' });
  });

  test('a visitor sees the rates that apply to them, and a signed-in one books at those', async () => {
    const { checkOut, hall, at, buildClub, club, resident } = await buildGroupOffice();
    const { api, mail } = await buildUser();
    await buildClub('TSV', { feeGroupId: club, mail });
    const look = async (client, query) => {
      const { schedule, ...rest } = await client('GET /api/{tenantId}/bookables/{id}/fees', { ...at(hall.id), query });
      return { ...rest, prices: schedule.components[0].rates.map(({ eur }) => eur) };
    };
    expect(await look(visitor)).toMatchObject({ prices: [20], feeGroup: null, claimableGroups: [{ id: resident }] });
    expect(await look(visitor, { feeGroupId: resident })).toMatchObject({ prices: [8] });
    expect(await look(api)).toMatchObject({ prices: [5], feeGroup: { name: 'Ortsverein' } });
    expect(await checkOut(hall, weekly(2), { as: api })).toMatchObject({
      state: 'confirmed',
      series: { priceEur: 20 },
    });
    const { startingFee } = await visitor('GET /api/{tenantId}/bookables/public/{id}', at(hall.id));
    expect(startingFee).toEqual({ eur: 8, unit: 'Std.', isFrom: true, taxRate: 0 });
  });

  test('a booking follows a new group or customer, but not a later change of its customer', async () => {
    const { enter, edit, buildClub, saveCustomer, club, resident } = await buildGroupOffice();
    const tsv = await buildClub('TSV', { feeGroupId: club });
    expect((await enter({ mail: tsv.mail, company: 'TSV' })).priceEur).toBe(10);
    const { id } = await enter();
    expect((await edit(id, { customerId: tsv.id })).priceEur).toBe(10);
    await saveCustomer({ id: tsv.id, feeGroupId: null });
    expect((await edit(id, { comment: 'Mit Musik' })).priceEur).toBe(10);
    expect((await edit(id, { feeGroupId: resident })).priceEur).toBe(16);
  });

  test('a series keeps its group when it is moved and grows, and takes another', async () => {
    const { enter, at, club, resident } = await buildGroupOffice();
    const { recurringBookingId } = await enter({ ...weekly(2), feeGroupId: club });
    const change = async (body) =>
      (await owner('PUT /api/{tenantId}/recurring-bookings/{id}', { ...at(recurringBookingId), body })).dates.map(
        ({ priceEur }) => priceEur,
      );
    expect(await change({ ...period('18:00', '21:00'), repeatUntil: day(14) })).toEqual([15, 15, 15]);
    expect(await change({ feeGroupId: resident })).toEqual([24, 24, 24]);
  });

  test('an import prices a row for the group of its customer', async () => {
    const { buildClub, club, params } = await buildGroupOffice();
    const { mail } = await buildClub('TSV', { feeGroupId: club });
    const rows = [
      'Objekt;Datum;Von;Bis;Name;E-Mail',
      `Halle;${day()};18:00;20:00;TSV;${mail}`,
      `Halle;${day(1)};18:00;20:00;Kim;`,
    ];
    await owner('POST /api/{tenantId}/bookings/import', {
      params,
      body: { file: new File([rows.join('\n')], 'plan.csv') },
    });
    const bookings = await owner('GET /api/{tenantId}/bookings', { params, query: { sort: 'timeBegin' } });
    expect(bookings.map(({ priceEur }) => priceEur)).toEqual([10, 40]);
  });
});

describe('staff', () => {
  test('change, waive and add single lines, which outlast a move and can be taken back', async () => {
    const { schedule, enter, edit, post, at, charges, params } = await buildOffice();
    await schedule([hourly({ eur: 10 }), flat('Reinigung', 50), flat('Kaution', 100, { isDeposit: true })]);
    const { api, mail } = await buildUser();
    const { id, priceLines, version } = await enter({ assignedUserId: mail });
    const change = (body) => post('bookings/{id}/price-lines', { reason: 'Absprache', ...body }, id);
    await change({ lineId: priceLines[1].id, totalEur: 30, version });
    expect(await codeOf(change({ lineId: priceLines[1].id, totalEur: 5, version }))).toBe('entity.stale');
    await change({ lineId: priceLines[2].id, totalEur: 0 });
    await change({ name: 'Bestuhlung', totalEur: 15 });

    const moved = await edit(id, period('18:00', '21:00'));
    expect(moved).toMatchObject({ priceEur: 75, depositEur: 0, isPriceManual: false });
    expect(moved.priceLines[1].byHand).toEqual({ listedEur: 50, reason: 'Absprache' });
    expect(await charges()).toEqual([
      ['usage', 'Halle: Miete', 3000],
      ['usage', 'Halle: Reinigung', 3000],
      ['usage', 'Bestuhlung', 1500],
    ]);
    expect(JSON.stringify(await api('GET /api/{tenantId}/mybookings', { params }))).not.toContain('Absprache');
    expect(await owner('GET /api/{tenantId}/bookings/{id}/history', at(id))).toContainEqual(
      expect.objectContaining({ note: 'Absprache' }),
    );

    await change({ lineId: priceLines[1].id, totalEur: null });
    const restored = await change({ lineId: moved.priceLines[3].id, totalEur: null });
    expect(listTotals(restored)).toEqual([
      ['Miete', 30],
      ['Reinigung', 50],
      ['Kaution', 0],
    ]);
  });

  test("waive one item that its offer's own list has priced", async () => {
    const { book, hall, buildBookable, post } = await buildOffice();
    const chairs = await buildBookable({ title: 'Stühle', priceCategories: [{ priceEur: 5 }] });
    const { id, priceLines } = await book(basket(hall, chairs));
    const waived = await post(
      'bookings/{id}/price-lines',
      { lineId: priceLines[1].id, totalEur: 0, reason: 'Defekt' },
      id,
    );
    expect(listTotals(waived)).toEqual([
      ['Halle', 23.8],
      ['Stühle', 0],
    ]);
  });
});

describe('a cancellation', () => {
  async function buildStrictOffice() {
    const office = await buildOffice();
    await office.schedule([flat('Miete', 100), flat('Kaution', 40, { isDeposit: true })], {
      cancellationFees: WITHDRAWAL,
    });
    return { ...office, enterSoon: (more) => office.enter({ ...during(inDays(10), '18:00', '20:00'), ...more }) };
  }

  test('costs nothing from the office, for a request, before the scale begins, or when waived', async () => {
    const { enterSoon, enter, cancel, withdraw, post, charges } = await buildStrictOffice();
    await cancel((await enterSoon()).id);
    await withdraw((await enterSoon({ isCommitted: false })).id);
    await withdraw((await enter()).id);
    await withdraw((await enterSoon()).id, { waivesFee: true });
    const { id } = await withdraw((await enterSoon()).id);
    await post('bookings/{id}/waive-cancellation-fee', { reason: 'Krankheit' }, id);
    expect(await charges()).toEqual([]);
  });

  test('is set off against what was paid, and reversed when the booking is taken up again', async () => {
    const { enterSoon, pay, withdraw, release, items, letters, charges } = await buildStrictOffice();
    const { id, mail } = await enterSoon();
    await pay([id], 140);
    await withdraw(id);
    expect(await items()).toMatchObject([{ status: 'refund', balanceEur: -90 }]);
    expect(plain((await mailTo(mail, 'storniert')).text)).toContain(
      'berechnen wir 50,00 €. Wir erstatten Ihnen 90,00 €',
    );
    expect((await letters()).slice(2).map(([kind, cents]) => [kind, cents])).toEqual([
      ['cancellation', -14_000],
      ['invoice', 5000],
    ]);

    expect(await release(id)).toMatchObject({ isPayed: true, cancellationFeeEur: 0 });
    expect(await charges()).toEqual([
      ['usage', 'Halle: Miete', 10_000],
      ['deposit', 'Halle: Kaution', 4000],
    ]);
    expect(await items()).toEqual([]);
  });

  test('leaves an open fee that can be paid', async () => {
    const { enterSoon, pay, withdraw, items, at } = await buildStrictOffice();
    const { id } = await withdraw((await enterSoon()).id);
    expect(await owner('GET /api/{tenantId}/bookings/{id}/balance', at(id))).toMatchObject({ balanceEur: 50 });
    expect(await items()).toMatchObject([{ balanceEur: 50 }]);
    await pay([id], 50);
    expect(await items()).toEqual([]);
  });

  test('shows a visitor its scale and its amount, and never costs more than was shown', async () => {
    const { checkOut, hall, at, params } = await buildStrictOffice();
    const { api } = await buildUser();
    const { id, cancellationFees } = await checkOut(hall, during(inDays(10), '18:00', '20:00'), { as: api });
    expect(cancellationFees).toEqual([
      { daysBefore: 14, percent: 50, eur: 50 },
      { daysBefore: 7, percent: 100, eur: 100 },
    ]);
    expect(await api('GET /api/{tenantId}/mybookings', { params })).toMatchObject([{ feeIfCancelledEur: 50 }]);
    const cancel = (expectedFeeEur) =>
      api('POST /api/{tenantId}/mybookings/{id}/reject', { ...at(id), body: { expectedFeeEur } });
    expect(await codeOf(cancel(0))).toBe('cancellation.feeChanged');
    expect(await cancel(50)).toMatchObject({ cancellationFeeEur: 50, feeIfCancelledEur: 0 });
  });

  test('waits until the visitor has seen a new time or price, but not for an internal note', async () => {
    const { checkOut, hall, at, params } = await buildStrictOffice();
    const { api } = await buildUser();
    const { id } = await checkOut(hall, during(inDays(10), '18:00', '20:00'), { as: api });
    async function cancelAfter(change) {
      const [{ checksum }] = await api('GET /api/{tenantId}/mybookings', { params });
      await owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...change } });
      return api('POST /api/{tenantId}/mybookings/{id}/reject', { ...at(id), body: { expectedChecksum: checksum } });
    }
    expect(await codeOf(cancelAfter(during(inDays(11), '18:00', '20:00')))).toBe('entity.stale');
    expect(await codeOf(cancelAfter({ priceEur: 80 }))).toBe('entity.stale');
    expect(await cancelAfter({ internalNote: 'Schlüssel liegt bereit' })).toMatchObject({ cancellationFeeEur: 40 });
  });

  test('of the dates of a series costs each its own share', async () => {
    const { enter, at } = await buildStrictOffice();
    const [mail, recurringBooking] = [uniqueMail(), { repeatUnit: 'week', repeatUntil: inDays(17) }];
    const { series, recurringBookingId } = await enter({
      ...during(inDays(3), '18:00', '20:00'),
      recurringBooking,
      mail,
    });
    const { params } = at(recurringBookingId);
    const ids = series.dates.map(({ bookingId }) => bookingId);
    await visitor('POST /api/{tenantId}/recurring-bookings/{id}/request-reject', { params, body: { ids } });
    const { text } = await mailTo(mail, 'Stornierung');
    expect(plain(text)).toContain('berechnen wir dafür 150,00 €');
    const [, hook] = /hookId=([\w-]+)/.exec(text);
    const dates = await visitor('POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release', {
      params: { ...params, hook },
      query: { expectedFeeEur: 150 },
    });
    expect(dates.map(({ cancellationFeeEur }) => cancellationFeeEur)).toEqual([100, 50, 0]);
  });
});
