/** A clerk at work while a colleague changes the same thing, the line is slow or a key sticks. */

import { formatDate } from '#common/domain/format.ts';
import { localDateOf, localTimeOf } from '#common/domain/time.ts';
import { comeBack, expect, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { button, field, press, row } from '#test/support/controls.ts';
import { hoursOn, nextMonth, openOffice } from '#test/support/portal.ts';

const evening = (day) => hoursOn(nextMonth(day), '18:00', '20:00');

async function openDesk(page, api, offer) {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const hall = await office.offer(offer);
  await signIn(page);
  const save = (body) => api('PUT /api/{tenantId}/bookings', { params, body });
  return {
    ...office,
    params,
    hall,
    save,
    at: ({ id }) => ({ params: { ...params, id } }),
    dialog: page.getByRole('dialog'),
    book: (day, more) =>
      save({ bookableItems: [{ bookableId: hall.id, amount: 1 }], name: 'TSV', ...evening(day), ...more }),
    list: () => api('GET /api/{tenantId}/bookings', { params }),
    open: (path) => page.goto(`/admin/${path}${path.includes('?') ? '&' : '?'}tenant=${office.tenantId}`),
  };
}

const withoutLiveUpdates = (page) => page.route(/\/live$/, () => {});

test('Ctrl+Enter that is held in a dialog does not release the booking behind it', async ({ page, api }) => {
  const { book, open, dialog, list } = await openDesk(page, api);
  const { id } = await book(10, { isCommitted: true });
  await open('buchungen');
  await row(page, id).click();
  await page.keyboard.press('Delete');
  await dialog.getByRole('textbox').fill('Auf Wunsch');
  const releases = [];
  page.on('request', (request) => request.url().includes('/commit') && releases.push(request));
  await page.keyboard.down('Control');
  await page.keyboard.down('Enter');
  await expect(button(page, 'Buchung freigeben')).toBeVisible();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.up('Control');
  await page.reload();
  expect([releases, (await list())[0].state]).toEqual([[], 'cancelled']);
});

test('the details of the booking before cannot be acted on while the next ones load', async ({ page, api }) => {
  const { book, open } = await openDesk(page, api);
  const [first, next] = [await book(10), await book(11)];
  await open(`buchungen?id=${first.id}`);
  await expect(button(page, 'Buchung freigeben')).toBeVisible();
  let arrive;
  const slowLine = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/bookings/${next.id}`, (route) => slowLine.then(() => route.continue()));
  await row(page, next.id).click();
  await expect(page.locator('[inert]').getByText('Buchung freigeben')).toBeVisible();
  arrive();
  await press(page, 'Buchung freigeben');
  await expect(page.getByText(`Buchung ${next.id} wurde freigegeben.`)).toBeVisible();
});

test('a list whose first answer is slow still shows what was booked meanwhile', async ({ page, api }) => {
  const { book, open } = await openDesk(page, api);
  await withoutLiveUpdates(page);
  let arrive, wasRead;
  const [slowLine, reading] = [
    new Promise((resolve) => (arrive = resolve)),
    new Promise((resolve) => (wasRead = resolve)),
  ];
  await page.route(/\/bookings\?.*count=false/, async (route) => {
    const response = await route.fetch();
    wasRead();
    await slowLine;
    await route.fulfill({ response });
  });
  await open('buchungen');
  await reading;
  const { id } = await book(10);
  await page.keyboard.press('F5');
  arrive();
  await expect(row(page, id)).toBeVisible();
  // The list may be asking once more, and closing the page would take that answer from under the route.
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a release does not revive a request that a colleague has just declined', async ({ page, api }) => {
  const { book, open, at, list } = await openDesk(page, api);
  const request = await book(10);
  await withoutLiveUpdates(page);
  await open(`buchungen?id=${request.id}`);
  await expect(button(page, 'Buchung freigeben')).toBeVisible();
  await api('POST /api/{tenantId}/bookings/{id}/reject', { ...at(request), body: {} });
  await press(page, 'Buchung freigeben');
  await expect(page.getByText('ist bereits abgelehnt')).toBeVisible();
  await expect(row(page, request.id)).toContainText('abgelehnt');
  expect((await list())[0].state).toBe('declined');
});

test('a new booking whose answer was lost is not made twice', async ({ page, api, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  const { book, open, dialog, list } = await openDesk(page, api, { isScheduleRelated: false, amount: null });
  const { id } = await book(10, { timeBegin: null, timeEnd: null });
  await open('buchungen');
  await row(page, id).click();
  await page.keyboard.press('Control+d');
  await loseAnswer(page, /\/bookings$/);
  await press(dialog, 'Speichern');
  await expect(dialog.getByRole('alert')).toContainText('Keine Verbindung');
  await press(dialog, 'Speichern');
  await expect(dialog).toBeHidden();
  expect(await list()).toHaveLength(2);
});

test("a series gets its new end alone, though a colleague has moved the dialog's date", async ({ page, api }) => {
  const { book, save, open, dialog, list } = await openDesk(page, api, { allowRecurringBooking: true });
  const first = await book(3, { recurringBooking: { repeatUnit: 'week', repeatUntil: nextMonth(10) } });
  await open(`wiederkehrende-buchung/${first.recurringBookingId}`);
  await press(page, 'Serie ändern');
  await field(dialog, 'Ende der Serie').fill(formatDate(nextMonth(17)));
  await save({ id: first.id, ...evening(4) });
  await expect(dialog.getByRole('option').first()).toContainText(formatDate(nextMonth(4)));
  await press(dialog, 'Speichern');
  await expect(dialog).toBeHidden();
  expect((await list()).map(({ timeBegin }) => localDateOf(timeBegin)).toSorted()).toEqual([4, 10, 17].map(nextMonth));
});

test('a series that a colleague has moved is shown anew, and then takes the change', async ({
  page,
  api,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_FAILED/);
  const { book, open, at, dialog, list } = await openDesk(page, api, { allowRecurringBooking: true });
  const { recurringBookingId: id } = await book(3, {
    recurringBooking: { repeatUnit: 'week', repeatUntil: nextMonth(10) },
  });
  await open(`wiederkehrende-buchung/${id}`);
  await press(page, 'Serie ändern');
  await field(dialog, 'Ende der Serie').fill(formatDate(nextMonth(17)));
  const body = { scope: 'all', ...hoursOn(nextMonth(3), '08:00', '09:00') };
  await api('PUT /api/{tenantId}/recurring-bookings/{id}', { ...at({ id }), body });
  await expect(dialog.getByRole('option').first()).toContainText('08:00');
  await press(dialog, 'Speichern');
  await expect(dialog.getByText('Bitte prüfen Sie Ihre Angaben und speichern Sie erneut')).toBeVisible();
  // Its own change, which the live update brings, must not be taken for another colleague's.
  await loseAnswer(page, /\/recurring-bookings\/[\w-]+$/);
  await press(dialog, 'Speichern');
  await expect(dialog.getByRole('option', { name: formatDate(nextMonth(17)) })).toBeAttached();
  await expect(dialog.getByRole('alert')).toContainText('Keine Verbindung');
  await press(dialog, 'Speichern');
  await expect(dialog).toBeHidden();
  expect((await list()).map(({ timeBegin }) => localTimeOf(timeBegin))).toEqual(['08:00', '08:00', '08:00']);
});

test('a collective run issues only the sum that was confirmed', async ({ page, api }) => {
  const { book, open, params } = await openDesk(page, api);
  const terms = { billing: 'collective', isCommitted: true, mail: 'kasse@tsv.example' };
  await book(10, terms);
  await open('sammelrechnungen');
  await press(page, '1 Rechnung ausstellen');
  await book(11, terms);
  await press(page, 'Ausstellen');
  await expect(page.getByText(/jetzt 47,60\s€ statt 23,80\s€/)).toBeVisible();
  await expect(row(page, 'TSV')).toContainText('47,60 €');
  expect(await api('GET /api/{tenantId}/documents', { params })).toEqual([]);
});

test("a payment that a colleague's has overtaken makes way for the new open amount", async ({ page, api }) => {
  const { book, open, dialog, params } = await openDesk(page, api);
  const { id } = await book(10, { isCommitted: true });
  await open(`buchungen?id=${id}`);
  await press(page, 'Zahlung erfassen');
  const body = { bookingIds: [id], amountEur: 10, date: localDateOf(Date.now()), method: 'CASH' };
  await api('POST /api/{tenantId}/ledger', { params, body });
  await press(dialog, 'Erfassen');
  await expect(page.getByText('Bitte prüfen Sie zuerst die erfassten Zahlungen.')).toBeVisible();
  await expect(page.getByText(/13,80\s€/).first()).toBeVisible();
  await expect(dialog).toBeHidden();
});

test("a form that is refused as stale joins what was typed with the colleague's change", async ({ page, api }) => {
  const { hall, open, dialog, params, at } = await openDesk(page, api);
  async function saveTwice(form) {
    await press(form, 'Speichern');
    await expect(form.getByText('Das Formular zeigt jetzt den neuen Stand')).toBeVisible();
    await press(form, 'Speichern');
  }

  await open(`raeume/edit?id=${hall.id}`);
  await page
    .getByLabel(/^(Titel|Bezeichnung)/)
    .first()
    .fill('Neue Halle');
  await api('PUT /api/{tenantId}/bookables', { params, body: { id: hall.id, location: 'Markt 2' } });
  await saveTwice(page);
  await expect(page.getByText('Buchungsobjekt gespeichert')).toBeVisible();
  expect(await api('GET /api/{tenantId}/bookables/{id}', at(hall))).toMatchObject({
    title: 'Neue Halle',
    location: 'Markt 2',
  });

  const body = { id: 'VEREIN', description: 'Alt', type: 'percentage', discount: 50, maxAmount: 5 };
  const coupon = await api('PUT /api/{tenantId}/coupons', { params, body });
  await open('gutscheine');
  await row(page, 'VEREIN').dblclick();
  await dialog.getByLabel('Beschreibung').fill('Neu');
  await api('PUT /api/{tenantId}/coupons', { params, body: { ...coupon, discount: 20 } });
  await saveTwice(dialog);
  await expect(dialog).toBeHidden();
  expect(await api('GET /api/{tenantId}/coupons', { params })).toMatchObject([{ description: 'Neu', discount: 20 }]);

  await open('mandanten');
  await field(page, 'Kontaktperson').fill('Bea Büro');
  await api('PUT /api/tenants', { body: { id: params.tenantId, phone: '0999 1' } });
  await saveTwice(page);
  await expect
    .poll(() => api('GET /api/tenants/{tenantId}', { params }))
    .toMatchObject({ contactName: 'Bea Büro', phone: '0999 1' });
});

test('a tenant that is taken away closes its form, instead of handing it to the next', async ({ page, api }) => {
  const { open, params } = await openDesk(page, api);
  await page.clock.install();
  await open('raeume');
  await page.getByRole('heading', { name: 'Räume' }).waitFor();
  await page.keyboard.press('Control+n');
  await page
    .getByLabel(/^(Titel|Bezeichnung)/)
    .first()
    .fill('Neuer Raum');
  await api('DELETE /api/tenants/{tenantId}', { params });
  await page.clock.fastForward('00:15');
  await comeBack(page);
  await expect(page.getByText('Sie haben keinen Zugang mehr zu „Prüfamt“.')).toBeVisible();
  await expect(page).toHaveURL(/dashboard/);
});
