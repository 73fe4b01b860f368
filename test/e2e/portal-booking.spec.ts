import { weekOf, monthOf } from '#common/domain/time-modes.ts';
import { addDays, addMonths, instantAt, localDateOf } from '#common/domain/time.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import {
  checkoutPath,
  costs,
  expectNoSidewaysScrolling,
  fillContact,
  hoursOn,
  nextMonth,
  openOffice,
  order,
  phone,
  pickDay,
  summaryOf,
} from '#test/support/portal.ts';

test.use({ ...phone, viewport: { width: 320, height: 640 } });

const everyDay = [0, 1, 2, 3, 4, 5, 6];
const day = nextMonth();
const stock = { type: 'resource', isScheduleRelated: false, priceType: 'per-item' };

const stored = (api, { tenantId }, id) => api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId, id } });

test('a hall is booked by the calendar, around what is taken', async ({ page, api }) => {
  const office = await openOffice(api);
  const openingHours = [{ weekdays: everyDay, startTime: '08:00', endTime: '22:00' }];
  const hall = await office.offer({ isOpeningHoursRelated: true, openingHours, minBookingDuration: 1 });
  await office.book(hall, hoursOn(day, '13:00', '17:00'));
  await office.book(hall, hoursOn(addDays(day, 1), '08:00', '21:30'));

  await page.goto(`/bookable-detail/${hall.id}`);
  await pickDay(page, day);
  await expect(page.getByRole('group', { name: 'Freie Zeiten' }).getByRole('button')).toHaveText([
    '08:00–13:00',
    '17:00–22:00',
  ]);
  await expect(page.locator(`[data-date="${addDays(day, 1)}"]`)).toBeDisabled();
  await page.getByLabel('Beginn').selectOption({ label: '11:30 Uhr' });
  await expect(page.getByLabel('Ende').getByRole('option')).toHaveText(['12:30 Uhr', '12:45 Uhr', '13:00 Uhr']);
  await page.getByLabel('Ende').selectOption({ label: '13:00 Uhr' });
  await expect(page.locator('.action-bar')).toContainText('17,85 €');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  await page.getByRole('button', { name: 'Weiter' }).click();
  await expect(page.getByRole('heading', { level: 1, name: 'Buchung abschließen' })).toBeFocused();
  await fillContact(page, ' Erika@Verein.example ');
  await page.getByLabel('Postleitzahl').fill('01067');
  await expect(summaryOf(page)).toContainText('darin 19 % MwSt.2,85 €');
  await expectNoSidewaysScrolling(page);
  const id = await order(page);

  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ihre Anfrage ist eingegangen');
  await expectAccessible(page);
  expect(await stored(api, office, id)).toMatchObject({
    ...hoursOn(day, '11:30', '13:00'),
    priceEur: 17.85,
    mail: 'erika@verein.example',
    zipCode: '01067',
    state: 'requested',
  });
});

test('a booking can run past midnight', async ({ page, api }) => {
  const office = await openOffice(api);
  await page.goto(checkoutPath(await office.offer()));
  await pickDay(page, day);
  await page.getByLabel('Beginn').selectOption({ label: '19:00 Uhr' });
  await page.getByLabel('Letzter Tag').selectOption(addDays(day, 1));
  await page.getByLabel('Ende').selectOption({ label: '02:00 Uhr' });
  await fillContact(page);
  expect(await stored(api, office, await order(page))).toMatchObject({
    timeEnd: instantAt(addDays(day, 1), '02:00'),
    priceEur: 83.3,
  });
});

test('a fixed period is chosen from those of the day', async ({ page, api }) => {
  const office = await openOffice(api);
  const timePeriods = [
    { weekdays: everyDay, startTime: '09:00', endTime: '13:00' },
    { weekdays: everyDay, startTime: '19:00', endTime: '02:00' },
  ];
  const hut = await office.offer({
    isScheduleRelated: false,
    isTimePeriodRelated: true,
    timePeriods,
    priceValueAddedTax: 0,
    ...costs(150, true),
  });
  await office.book(hut, hoursOn(day, '09:00', '13:00'));

  await page.goto(`/bookable-detail/${hut.id}`);
  await pickDay(page, day);
  await expect(page.getByRole('radio', { name: '09:00–13:00 Uhr nicht frei' })).toBeDisabled();
  await expect(page.getByRole('radio', { name: '19:00–02:00 Uhr (Folgetag)' })).toBeChecked();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Weiter' }).click();
  await fillContact(page);
  await expect(summaryOf(page)).toContainText('Pauschalpreis');
  expect(await stored(api, office, await order(page))).toMatchObject({
    timeBegin: instantAt(day, '19:00'),
    priceEur: 150,
  });
});

const today = localDateOf(Date.now());
for (const { type, first, second } of [
  { type: 'week', first: weekOf(addDays(today, 7)), second: weekOf(addDays(today, 14)) },
  { type: 'month', first: monthOf(addMonths(today, 1)), second: monthOf(addMonths(today, 2)) },
]) {
  test(`a whole ${type} is chosen from a list`, async ({ page, api }) => {
    const office = await openOffice(api);
    const desk = await office.offer({
      isScheduleRelated: false,
      isLongRange: true,
      longRangeOptions: { type },
      ...costs(100, true),
    });
    await office.book(desk, first);

    await page.goto(`/bookable-detail/${desk.id}`);
    await expect(page.getByRole('radio').first()).toBeDisabled();
    await page.getByRole('radio').nth(1).click();
    await expect(page.locator('.action-bar')).toContainText('119,00 €');
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Weiter' }).click();
    await fillContact(page);
    expect(await stored(api, office, await order(page))).toMatchObject(second);
  });
}

test('stock needs only an amount, up to what is left; what is free says so on its button', async ({ page, api }) => {
  const office = await openOffice(api);
  const cups = await office.offer({ ...stock, amount: 10, autoCommitBooking: true, ...costs(0) });
  await office.book(cups, undefined, { amount: 7 });

  await page.goto(`/bookable-detail/${cups.id}`);
  await expect(page.getByText('Noch 3 verfügbar')).toBeVisible();
  await page.getByLabel('Anzahl', { exact: true }).fill('8');
  await expect(page.getByLabel('Anzahl', { exact: true })).toHaveValue('3');
  await page.getByRole('button', { name: 'Weiter' }).click();
  await fillContact(page);
  const booking = await stored(api, office, await order(page, 'Kostenfrei buchen'));
  expect(booking).toMatchObject({ timeBegin: null, state: 'confirmed', bookableItems: [{ amount: 3 }] });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ihre Buchung ist bestätigt');
});

test('add-ons change the price, and every missing entry is named and led to', async ({ page, api }) => {
  const office = await openOffice(api, {
    applications: [
      {
        id: 'invoice',
        active: true,
        title: 'Rechnung',
        bank: 'Musterbank',
        iban: 'DE02120300000000202051',
        bic: 'BYLADEM1001',
        accountHolder: 'Prüfamt',
        daysUntilPaymentDue: 14,
      },
    ],
  });
  const cleaning = await office.offer({ ...stock, title: 'Reinigung', amount: null, ...costs(20) });
  const benches = await office.offer({ title: 'Bänke', priceType: 'per-item', amount: 5, ...costs(5) });
  const hall = await office.offer({
    checkoutBookableIds: [
      { bookableId: cleaning.id, mandatory: true },
      { bookableId: benches.id, mandatory: false },
    ],
    attachments: [{ title: 'Hausordnung', required: true, url: 'https://musterstadt.example/hausordnung.pdf' }],
    requiredFields: ['company'],
  });

  await page.goto(checkoutPath(hall, hoursOn(day, '18:00', '20:00')));
  await expect(summaryOf(page)).toContainText('Gesamt47,60 €');
  await expect(page.getByRole('checkbox', { name: /Reinigung/ })).toBeDisabled();
  await page.getByRole('checkbox', { name: /Bänke/ }).check();
  await page.getByRole('button', { name: 'Anzahl Bänke: mehr' }).click();
  await expect(summaryOf(page)).toContainText('Gesamt59,50 €');

  await page.getByLabel('E-Mail', { exact: true }).fill('erika@');
  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  const faults = summaryOf(page).getByRole('alert').getByRole('button');
  await expect(faults).toHaveText([
    'Name: Pflichtfeld',
    'E-Mail muss gültig sein',
    'Firma oder Verein: Pflichtfeld',
    'Bitte stimmen Sie „Hausordnung“ zu.',
  ]);
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
  await faults.last().click();
  await page.keyboard.press('Space');
  await fillContact(page);
  await page.getByLabel('Firma oder Verein').fill('TV Beispiel');
  await expect(faults).toHaveCount(0);

  expect(await stored(api, office, await order(page))).toMatchObject({ priceEur: 59.5, paymentProvider: 'invoice' });
});

test('when the time was taken meanwhile, what was typed stays and free times are offered', async ({ page, api }) => {
  const office = await openOffice(api);
  const hall = await office.offer();
  await page.goto(checkoutPath(hall, hoursOn(day, '18:00', '20:00')));
  await fillContact(page);
  await page.getByLabel('Kommentar').fill('Turnier 🏐');
  await expect(summaryOf(page)).toContainText('23,80 €');

  await office.book(hall, hoursOn(day, '17:00', '19:00'));
  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
  const alternatives = page.getByRole('group', { name: 'Nächste freie Termine' }).getByRole('button');
  await expect(alternatives).toHaveText([/19:00–21:00/, /18:00–20:00/, /18:00–20:00/]);
  await expect(alternatives.first()).toBeInViewport();
  await expectAccessible(page);
  await alternatives.first().click();
  expect(await stored(api, office, await order(page))).toMatchObject({
    ...hoursOn(day, '19:00', '21:00'),
    comment: 'Turnier 🏐',
  });
});

test('a double click, and a second try after a lost answer, book once', async ({ page, api, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  const office = await openOffice(api);
  await page.goto(checkoutPath(await office.offer({ ...stock, amount: null })));
  await fillContact(page);
  await expect(summaryOf(page)).toContainText('11,90 €');
  let release;
  const clicked = new Promise((resolve) => (release = resolve));
  await page.route(
    /\/checkout$/,
    async (route) => {
      await route.fetch();
      await clicked;
      await route.abort();
    },
    { times: 1 },
  );
  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).dblclick();
  release();
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');

  const id = await order(page);
  expect(await api('GET /api/{tenantId}/bookings', { params: { tenantId: office.tenantId } })).toMatchObject([{ id }]);
});

test('a calendar that cannot be loaded says so and offers no day', async ({ page, api, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  const hall = await (await openOffice(api)).offer();
  await page.route(/availability/, (route) => route.abort());
  await page.goto(`/bookable-detail/${hall.id}`);
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  await expect(page.locator('[data-date]')).toHaveCount(0);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Erneut versuchen' }).click();
  await pickDay(page, day);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.locator(`[data-date="${addDays(day, 7)}"]`)).toHaveAttribute('aria-pressed', 'true');
});

test("a signed-in visitor's contact data is filled in", async ({ page, api, owner }) => {
  const hall = await (await openOffice(api)).offer();
  await signIn(page);
  await page.goto(checkoutPath(hall, hoursOn(day, '18:00', '20:00')));
  await expect(page.getByLabel('E-Mail', { exact: true })).toHaveValue(owner.mail);
});
