/** The booking desk, in a browser at /admin. */

import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, weekdayOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { createHall } from '#test/desktop/hall.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test.beforeEach(({ page }) => signIn(page));

test('a clerk books by keyboard, is told who is in the way, and picks a customer', async ({ page, api }) => {
  const { request, listPath, day, params } = await createHall(api);
  const rival = await request('Jördis Öztürk');
  const club = await api('PUT /api/{tenantId}/customers', {
    params,
    body: { company: 'TSV Grünwald', street: 'Am Sportplatz 1' },
  });
  await page.goto(listPath);
  await expect(page.getByRole('row', { name: rival.id })).toBeVisible();

  await page.keyboard.press('Control+n');
  const form = page.getByRole('dialog', { name: 'Buchung erstellen' });
  await expect(form.getByRole('combobox', { name: 'Buchungsobjekt hinzufügen' })).toBeFocused();
  await page.keyboard.press('Control+Enter');
  await expect(form.getByRole('alert')).toContainText('Mindestens ein Buchungsobjekt ist erforderlich.');
  await form.getByRole('combobox', { name: 'Buchungsobjekt hinzufügen' }).pressSequentially('turnh');
  await expect(page.getByRole('option', { name: /Turnhalle/ })).toBeVisible();
  await page.keyboard.press('Enter');

  const [date, time] = [0, 1].map((index) => form.getByRole('textbox', { name: /Beginn/ }).nth(index));
  await date.fill(formatDate(day));
  await time.fill('19:00');
  await time.press('Tab');
  await expect(form.getByText(/Zeitkonflikt:/).locator('..')).toContainText('Jördis Öztürk');
  await expect(form.getByRole('button', { name: `${rival.id} ansehen` })).toBeVisible();
  await expect(form.getByText('Gesamt: 11,90 €')).toBeVisible();
  await expectAccessible(page);

  // The rival withdraws while the form is open.
  await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: rival.id }, body: {} });
  await expect(form.getByText('Zeitkonflikt')).toHaveCount(0);

  await form.getByLabel('Gutscheincode').fill('halb');
  await expect(form.getByText('Den Gutschein „halb“ gibt es nicht.')).toBeVisible();
  await api('PUT /api/{tenantId}/coupons', {
    params,
    body: { id: 'HALBE', description: 'Halber Preis', type: 'percentage', discount: 50, maxAmount: 1 },
  });
  await form.getByLabel('Gutscheincode').fill('halbe');
  await expect(form.getByText('Gesamt: 5,95 €')).toBeVisible();

  const price = form.getByLabel('Preis', { exact: true });
  await price.fill('-5');
  await price.press('Tab');
  await expect(form.getByText('Gesamt: 5,95 €')).toBeVisible();
  await price.clear();

  await form.getByRole('combobox', { name: 'Kunden wählen' }).pressSequentially('gruenw');
  await expect(page.getByRole('option', { name: /TSV Grünwald/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(form.getByLabel('Straße und Hausnummer')).toHaveValue('Am Sportplatz 1');
  await page.keyboard.press('Control+Enter');

  await expect(page.getByRole('row', { name: /TSV Grünwald/ })).toHaveAttribute('aria-selected', 'true');
  expect(await api('GET /api/{tenantId}/bookings', { params, query: { customerId: club.id } })).toMatchObject([
    { state: 'confirmed', priceEur: 5.95, timeBegin: instantAt(day, '19:00'), timeEnd: instantAt(day, '20:00') },
  ]);

  await page.keyboard.press('Control+f');
  await page.keyboard.type('oetzuerk');
  await expect(page.getByRole('contentinfo')).toContainText('1 Buchung');
  await expect(page.getByRole('row', { name: rival.id })).toContainText('abgelehnt');
});

test('a message that the pointer has crossed still goes away', async ({ page, api }) => {
  const { request, listPath } = await createHall(api);
  const { id } = await request('Jördis Öztürk');
  await page.goto(listPath);
  await page.getByRole('row', { name: id }).click();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('Control+Enter');
  const message = page.getByText(`Buchung ${id} wurde freigegeben.`);
  await page.getByRole('button', { name: 'Meldung schließen' }).hover();
  await page.clock.fastForward(10_000);
  await expect(message).toBeVisible();
  await page.mouse.move(0, 0);
  await page.clock.resume();
  await expect(message).toBeHidden();
});

test('the filter dialog narrows the list, and its filters live in the URL', async ({ page, api }) => {
  const { request, listPath, day, params } = await createHall(api);
  const [open, released, later] = [await request('Offen'), await request('Frei', 1), await request('Später', 30)];
  for (const { id } of [released, later])
    await api('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id } });
  await page.goto(listPath);
  const row = ({ id }) => page.getByRole('row', { name: id });
  await expect(row(open)).toBeVisible();

  await page.keyboard.press('Control+Shift+f');
  const dialog = page.getByRole('dialog', { name: 'Buchungen filtern' });
  for (const [name, option] of [
    ['Status', 'freigegeben'],
    ['Buchungsobjekt', 'Turnhalle am Mühlbach'],
  ]) {
    await dialog.getByLabel(name, { exact: true }).fill(option);
    await page.getByRole('option', { name: option }).click();
  }
  await dialog
    .getByRole('textbox', { name: /^Bis/ })
    .first()
    .fill(formatDate(addDays(day, 1)));
  await dialog.getByLabel('Zahlung', { exact: true }).selectOption('ausstehend');
  await dialog.getByLabel('Öffentlich sichtbar').selectOption('ja');
  await dialog.getByRole('button', { name: 'Anwenden' }).click();
  await expect(page).toHaveURL(/isPublic=true/);
  await page.reload();
  await expect(row(released)).toBeVisible();
  await expect(row(open).or(row(later))).toHaveCount(0);

  await page.getByRole('button', { name: /^Zeitraum: .* entfernen/ }).click();
  await expect(row(later)).toBeVisible();
  await page.getByRole('button', { name: 'Filter', exact: true }).click();
  await expectAccessible(page);
  await dialog.getByLabel('Zahlung', { exact: true }).selectOption('alle');
  await dialog.getByLabel('Öffentlich sichtbar').selectOption('nein');
  await dialog.getByRole('button', { name: 'Anwenden' }).click();
  await expect(page.getByText('Keine Daten vorhanden')).toBeVisible();
  await expect(page).not.toHaveURL(/isPayed/);
  await page.getByRole('button', { name: 'Filter zurücksetzen' }).click();
  await expect(row(open)).toBeVisible();
});

test('a bulk release names the booking that failed, and a bulk rejection takes one reason', async ({ page, api }) => {
  const { request, listPath, params } = await createHall(api);
  const declined = await request('Abgelehnt');
  await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: declined.id }, body: {} });
  await api('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id: (await request('Im Weg')).id } });
  await request('Zweite', 1);
  await request('Dritte', 2);
  await page.goto(`${listPath}&status=requested,declined`);
  const grid = page.getByRole('grid');
  await expect(page.getByRole('contentinfo')).toContainText('3 Buchungen');

  await grid.press('Control+a');
  await expect(page.getByRole('region', { name: 'Auswahl' })).toContainText('71,40 €');
  await grid.press('Control+Enter');
  const question = page.getByRole('dialog', { name: 'Wieder aufnehmen?' });
  await expect(question).toContainText('1 Buchung wurde abgesagt.');
  await question.getByRole('button', { name: 'Freigeben' }).click();
  const report = page.getByRole('dialog', { name: '1 Buchung wurde nicht freigegeben' });
  await expect(report).toContainText(new RegExp(`${declined.id}.*Im Weg`));
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'freigegeben' }).click();
  await expect(page.getByRole('row', { name: /freigegeben/ })).toHaveCount(3);
  await grid.press('Home');
  await grid.press('Shift+ArrowDown');
  await grid.press('Delete');
  await page.getByRole('textbox', { name: 'Begründung' }).fill('Wasserschaden');
  await page.getByRole('dialog').getByRole('button', { name: 'Ausgewählte Buchungen stornieren' }).click();
  await expect(page.getByText('2 Buchungen wurden storniert.')).toBeVisible();
  expect(await api('GET /api/{tenantId}/bookings', { params, query: { status: ['cancelled'] } })).toMatchObject([
    { name: 'Dritte', rejectionReason: 'Wasserschaden' },
    { name: 'Zweite', rejectionReason: 'Wasserschaden' },
  ]);
});

test('the buttons say how much of a selection they decide, and a billed booking cannot be deleted', async ({
  page,
  api,
}) => {
  const { request, listPath, params } = await createHall(api);
  const [declined, billed] = [await request('Abgelehnt'), await request('Berechnet', 1), await request('Offen', 2)];
  const at = ({ id }) => ({ params: { ...params, id } });
  await api('POST /api/{tenantId}/bookings/{id}/reject', { ...at(declined), body: {} });
  await api('POST /api/{tenantId}/bookings/{id}/commit', at(billed));
  await api('POST /api/{tenantId}/bookings/{id}/invoice', at(billed));
  await page.goto(listPath);
  await expect(page.getByRole('contentinfo')).toContainText('3 Buchungen');

  await page.getByRole('grid').press('Control+a');
  const bar = page.getByRole('region', { name: 'Auswahl' });
  await expect(bar).toContainText('Nur 2 von 3 Buchungen stornieren/ablehnen');
  await bar.getByRole('button', { name: 'Nur 1 von 3 Buchungen freigeben' }).click();
  await expect(bar).toContainText('Nur 2 von 3 Buchungen stornieren');
  await expect(page.getByRole('row', { name: /freigegeben/ })).toHaveCount(2);
  await expect(page.getByRole('row', { name: declined.id })).toContainText('abgelehnt');

  await bar.getByRole('button', { name: 'Auswahl aufheben' }).click();
  await page.getByRole('row', { name: billed.id }).click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Buchung löschen' })).toBeDisabled();
  await expect(page.getByTitle('Für die Buchung wurde ein Beleg ausgestellt.')).toBeVisible();
});

test("a save over a colleague's change shows what differs and keeps what was typed", async ({ page, api }) => {
  const { request, listPath, params, day } = await createHall(api);
  const { id, bookableItems } = await request('Jördis Öztürk');
  await page.goto(listPath);
  await page.getByRole('row', { name: id }).getByText('Jördis').dblclick();
  const form = page.getByRole('dialog', { name: `Buchung ${id} bearbeiten` });
  await form.getByLabel('Kommentar').fill('Bitte mit Netz');
  await form.getByRole('textbox', { name: /Ende/ }).last().fill('21:00');
  await page.keyboard.press('Tab');
  await expect(form.getByLabel('Neuen Preis übernehmen: 35,70 €')).toBeChecked();
  await form.getByText('Bisherigen Preis behalten: 23,80 €').click();

  await api('PUT /api/{tenantId}/bookings', {
    params,
    body: { id, bookableItems, phone: '0123', comment: 'Ohne Netz' },
  });
  await form.getByRole('button', { name: 'Speichern' }).click();
  const differences = form.getByRole('table', { name: 'Unterschiede' });
  await expect(differences.getByRole('row', { name: /Kommentar/ })).toContainText(/Ohne Netz.*Bitte mit Netz/);
  await expect(differences.getByRole('row', { name: /Telefon/ })).toContainText('Änderung übernommen');
  await expectAccessible(page);

  await form.getByRole('button', { name: 'Speichern' }).click();
  await expect(form).toHaveCount(0);
  expect(await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } })).toMatchObject({
    comment: 'Bitte mit Netz',
    phone: '0123',
    priceEur: 23.8,
    timeEnd: instantAt(day, '21:00'),
  });
});

test('the dashboard follows new bookings, mends a lost stream, and leads to its lists', async ({
  page,
  api,
  consoleErrors,
}) => {
  const { request, tenant, params, day } = await createHall(api);
  consoleErrors.allow(/ERR_FAILED/);
  await page.route('**/live', (route) => route.abort());
  await page.goto(`/admin/dashboard?tenant=${tenant.id}&month=${day.slice(0, 7)}`);
  await expect(page.getByText('Keine Anfrage wartet.')).toBeVisible();
  await expect(page.getByText('Automatische Aktualisierung unterbrochen')).toBeVisible();

  const missed = await request('Jördis Öztürk');
  await page.unrouteAll();
  await expect(page.getByRole('region', { name: 'Warten auf Freigabe' })).toContainText('Jördis Öztürk');
  await expect(page.getByText('Automatische Aktualisierung unterbrochen')).toHaveCount(0);

  await request('Timo Tal', 1);
  await api('POST /api/{tenantId}/bookings/{id}/commit', { params: { ...params, id: missed.id } });
  await expect(page.getByRole('link', { name: /23,80.€ Offene Zahlungen/ })).toBeVisible();
  await expectAccessible(page);

  const figures = [
    [/^1 Offene Anfragen/, 'Timo Tal'],
    [/Offene Zahlungen/, 'Jördis Öztürk'],
    [/Turnhalle am Mühlbach 2 Std\./, 'Jördis Öztürk'],
    [/\d{4}: 23,80.€/, 'Jördis Öztürk'],
  ];
  for (const [name, booker] of figures) {
    await page.getByRole('main').getByRole('link', { name }).click();
    await expect(page.getByRole('rowgroup').last().getByRole('row')).toHaveText([new RegExp(booker)]);
    await page.goBack();
  }
});

test('an export that takes long can be cancelled, and a refused one says why', async ({ page, api }) => {
  const { listPath } = await createHall(api);
  await page.route('**/excel/**', () => {});
  await page.goto(listPath);
  async function startExport() {
    await page.getByRole('button', { name: 'Exportieren' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Exportieren' }).press('Enter');
  }
  const toasts = page.getByRole('region', { name: 'Meldungen' });

  await startExport();
  await expect(toasts).toContainText('Die Datei wird erstellt');
  const ending = page.waitForEvent('requestfailed', (request) => request.url().includes('/excel/'));
  await toasts.getByRole('button', { name: 'Abbrechen' }).click();
  await ending;
  await expect(toasts).toBeEmpty();

  await page.route('**/excel/**', (route) =>
    route.fulfill({ status: 413, json: new Problem('export.tooLarge').document }),
  );
  await startExport();
  await expect(toasts).toContainText('exportieren Sie als CSV');
});

test('two customers are merged, and the door plan names the club but no person', async ({ page, api }) => {
  const { tenant, params, day, listPath, hall } = await createHall(api);
  // Not a checkout with the owner's session, which would make the owner the customer.
  const evening = { timeBegin: instantAt(day, '18:00'), timeEnd: instantAt(day, '20:00') };
  const guest = { name: 'Jördis Öztürk', mail: 'gast@verein.example' };
  const booking = await api('PUT /api/{tenantId}/bookings', {
    params,
    body: { bookableItems: [{ bookableId: hall.id, amount: 1 }], ...evening, ...guest, isCommitted: true },
  });
  const night = { timeBegin: instantAt(day, '22:00'), timeEnd: instantAt(addDays(day, 1), '02:00') };
  await api('PUT /api/{tenantId}/bookings', {
    params,
    body: { bookableItems: booking.bookableItems, ...night, company: 'TSV Grünwald', isCommitted: true },
  });

  await page.goto(`/admin/kunden?tenant=${tenant.id}`);
  const club = page.getByRole('row', { name: /TSV Grünwald/ });
  await club.click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Zusammenführen' }).click();
  await page.getByRole('combobox', { name: 'Doppelten Kunden suchen' }).pressSequentially('öztürk');
  await page.getByRole('option', { name: /Jördis/ }).click();
  await expect(page.getByRole('listbox')).toBeHidden();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Zusammenführen' }).click();
  await expect(page.getByRole('contentinfo')).toContainText('1 Kunde');
  await expect(club).toContainText('gast@verein.example');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Kunden zusammengeführt');
  await expectAccessible(page);

  const openingHours = [{ weekdays: [weekdayOf(day)], startTime: '08:00', endTime: '24:00' }];
  await api('PUT /api/{tenantId}/bookables', { params, body: { ...hall, isOpeningHoursRelated: true, openingHours } });
  await page.goto(`${listPath}&timeBegin=${instantAt(day)}`);
  await page.getByRole('button', { name: 'Drucken' }).click();
  const preview = page.getByRole('region', { name: 'Vorschau' });
  await expect(preview).toContainText('2 Buchungen');
  await page.getByRole('radio', { name: 'Wochenplan' }).click();
  await expect(preview).toContainText('18:00–20:00Belegt22:00–24:00TSV Grünwald');
  await expect(preview.getByText('Geschlossen')).toHaveCount(6);
  await expectAccessible(page);
  await page.getByRole('combobox', { name: 'Namen' }).selectOption('Alle Namen nennen');
  await expect(preview).toContainText('18:00–20:00Jördis Öztürk');
});
