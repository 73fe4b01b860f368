/** Fee schedules, from the clerk's table to the visitor's total. */

import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { field, fill, openScreen, press, row, toggle, unfold } from '#test/support/controls.ts';
import { checkoutPath, fillContact, hoursOn, openOffice, order, summaryOf } from '#test/support/portal.ts';

const today = localDateOf(Date.now());

test('a clerk copies a statute into the editor, and a resident books by it', async ({ page, api, context }) => {
  const office = await openOffice(api, { capabilities: ['fees'], maxBookingAdvanceInMonths: 36 });
  const hall = await office.offer({ title: 'Bürgerhaus', autoCommitBooking: true });
  const year = Number(today.slice(0, 4)) + 1;
  const dialog = page.getByRole('dialog');
  await signIn(page);
  await page.goto(`/admin/raeume?tenant=${office.tenantId}`);
  await unfold(page, 'Mandant');
  await openScreen(page, 'Entgeltordnungen');
  await press(page, 'Entgeltordnung erstellen');
  await fill(page, { Name: 'Entgelte Bürgerhaus' });
  await page.getByPlaceholder('Auswählen...').click();
  await page.getByRole('option', { name: 'Bürgerhaus' }).click();
  await page.keyboard.press('Escape');
  await field(page, 'Berechnung').selectOption('je Tag');
  await press(page, 'Zeile für eine Tarifgruppe');
  await fill(dialog, { 'Neue Tarifgruppe': 'Einwohner' });
  await toggle(dialog, 'Besucher können sie angeben');
  await press(dialog, 'Übernehmen');
  await press(page, 'Spalte für Saison, Zeit oder Raum');
  await fill(dialog, { 'Saison von': '1.10.', 'Saison bis': '30.4.' });
  await press(dialog, 'Übernehmen');
  await fill(page, {
    'Einwohner, 01.10.–30.04.': '380',
    'Einwohner, Sonst': '320',
    'Alle anderen, 01.10.–30.04.': '790',
  });
  await press(page, 'Entwurf speichern');
  await expect(page.locator('.form-summary')).toContainText('das letzte Feld der Tabelle');
  await fill(page, { 'Alle anderen, Sonst': '690' });
  for (const [days, percent] of [
    ['14', '50'],
    ['7', '100'],
  ]) {
    await press(page, 'Stornogebühr');
    await field(page, 'Tage vor Beginn').last().fill(days);
    await field(page, 'Anteil').last().fill(percent);
  }

  const calculator = page.getByRole('region', { name: 'Rechner' });
  await fill(calculator, {
    Beginn: `14.11.${year}`,
    'Beginn, Uhrzeit': '14',
    Ende: `15.11.${year}`,
    'Ende, Uhrzeit': '3',
    'Rücktritt am': `4.11.${year}`,
  });
  await expect(row(calculator, 'Gesamt')).toContainText('790,00');
  await expect(row(calculator, 'Stornogebühr')).toContainText('395,00');
  await expect(page.locator('[data-used="true"] input')).toHaveValue('790,00');
  await expectAccessible(page);
  await press(page, 'Entwurf speichern');
  await press(page, 'In Kraft setzen');
  await expect(page.getByText('Keine kommende Buchung ändert ihren Preis')).toBeVisible();
  await press(page, 'In Kraft setzen');
  await press(dialog, 'In Kraft setzen');
  await expect(page.getByText('in Kraft', { exact: true })).toBeVisible();

  await context.clearCookies();
  const party = { timeBegin: instantAt(`${year}-11-14`, '14:00'), timeEnd: instantAt(`${year}-11-15`, '03:00') };
  await page.goto(`/bookable-detail/${hall.id}?timeBegin=${party.timeBegin}&timeEnd=${party.timeEnd}`);
  await expect(page.locator('.action-price')).toContainText('790,00');
  await field(page, 'Tarif').selectOption('Einwohner');
  await expect(page.locator('.fee-list')).toContainText(/380,00.*320,00/);
  await expectAccessible(page);
  await press(page, 'Weiter');
  await expect(summaryOf(page)).toContainText(/Einwohner, 01.10.–30.04.: 380,00.*ab 14 Tagen vor Beginn 50 % \(190,00/);
  await fillContact(page);
  const id = await order(page);
  const stored = await api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: office.tenantId, id } });
  expect(stored).toMatchObject({ priceEur: 380, state: 'requested', feeGroupName: 'Einwohner' });
});

test('a cancellation shows its fee first, to the visitor and to the clerk', async ({ page, api }) => {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const hall = await office.offer({ autoCommitBooking: true });
  const components = [
    { name: 'Miete', per: 'day', rates: [{ eur: 790 }] },
    { name: 'Kaution', per: 'booking', isDeposit: true, rates: [{ eur: 200 }] },
  ];
  const cancellationFees = [{ daysBefore: 14, percent: 50 }];
  await api('PUT /api/{tenantId}/fee-schedules', {
    params,
    body: { name: 'Entgelte', validFrom: today, isDraft: false, bookableIds: [hall.id], components, cancellationFees },
  });
  const read = (id) => api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
  await signIn(page);
  await page.goto(checkoutPath(hall, hoursOn(addDays(today, 10), '14:00', '22:00')));
  await expect(summaryOf(page)).toContainText(/Prüfhalle.*Gesamt790,00.*Kaution.*200,00/);
  await fillContact(page);
  const own = await order(page);
  await page.goto('/meine-buchungen');
  const item = page.locator('details').filter({ hasText: own });
  await item.locator('summary').click();
  await press(item, 'Buchung stornieren');
  await expect(item).toContainText('Die Stornierung kostet 395,00');
  await api('PUT /api/{tenantId}/bookings', {
    params,
    body: { id: own, ...hoursOn(addDays(today, 10), '15:00', '22:00') },
  });
  await press(item, 'Jetzt stornieren');
  await expect(item).toContainText(/15:00.*inzwischen geändert/);
  await press(item, 'Jetzt stornieren');
  await expect(page.getByText('Ihre Buchung ist storniert')).toBeVisible();
  expect(await read(own)).toMatchObject({ state: 'cancelled', cancellationFeeEur: 395 });

  const { id } = await office.book(hall, hoursOn(addDays(today, 11), '14:00', '22:00'));
  const dialog = page.getByRole('dialog');
  await page.goto(`/admin/buchungen?tenant=${office.tenantId}&id=${id}`);
  await page.getByRole('button', { name: /^Aktionen für .*Miete/ }).click();
  await page.getByRole('menuitem', { name: 'Betrag ändern' }).click();
  await fill(dialog, { 'Betrag (brutto)': '700', Begründung: 'Die Küche bleibt zu.' });
  await press(dialog, 'Speichern');
  await expect(page.locator('.price-table')).toContainText(/statt 790,00.€: Die Küche bleibt zu/);
  await press(page, 'Rechnung erstellen');
  await expect(dialog).toContainText(/über 900,00.€, davon 200,00.€ Kaution/);
  await press(dialog, 'Abbrechen');
  await press(page.getByRole('region', { name: 'Details' }), 'Buchung stornieren');
  await press(dialog, 'Buchung stornieren');
  await expect(dialog.getByRole('alert')).toContainText('wer absagt');
  await dialog.getByText(/^Der Kunde: 350,00/).click();
  await expectAccessible(page);
  await press(dialog, 'Buchung stornieren');
  await expect(dialog).toBeHidden();
  expect(await read(id)).toMatchObject({ state: 'cancelled', cancellationFeeEur: 350 });
  await press(page, 'Stornogebühr erlassen');
  await fill(dialog, { Begründung: 'Trauerfall' });
  await api('PUT /api/{tenantId}/bookings', { params, body: { id, internalNote: 'Hat angerufen' } });
  await expect(page.getByText('Hat angerufen').first()).toBeVisible();
  await dialog.getByRole('button', { name: /350,00.€ erlassen/ }).click();
  await expect(dialog.getByRole('alert')).toContainText('Inzwischen geändert');
  await dialog.getByRole('button', { name: /350,00.€ erlassen/ }).click();
  await expect(dialog).toBeHidden();
  expect(await read(id)).toMatchObject({ cancellationFeeEur: 0 });
});
