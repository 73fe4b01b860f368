/** The treasury's screens that a quarter does not pass. */

import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { formatDate } from '#common/domain/format.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { invoicing, postalAddress, pricedHall } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { field, fill, openScreen, press, row } from '#test/support/controls.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test('a mandate is entered and debited, the treasury reports a payment, and the month is closed', async ({
  page,
  api,
}) => {
  const today = localDateOf(Date.now());
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({
      ...invoicing,
      name: `Amt ${randomUUID()}`,
      capabilities: ['treasury'],
      cashReferencePattern: 'KZ-{NNNN}',
      creditorId: 'DE98ZZZ09999999999',
    }),
  });
  const params = { tenantId };
  const save = (kind, body) => api(`PUT /api/{tenantId}/${kind}`, { params, body });
  const hall = await save('bookables', { type: 'room', title: 'Festhalle', isScheduleRelated: true, ...pricedHall });
  const club = await save('customers', { company: 'TV Jahn', ...postalAddress });
  const bill = (more) => save('bookings', bookingBody(hall, { mail: '', isCommitted: true, ...more }));
  const dialog = page.getByRole('dialog').last();
  async function download(name) {
    const saving = page.waitForEvent('download');
    await press(dialog, name);
    return readFile(await (await saving).path());
  }
  async function choose(name) {
    await press(page.getByRole('main'), 'Weitere Aktionen');
    await page.getByRole('menuitem', { name }).click();
  }

  await signIn(page);
  await page.goto(`/admin/kunden?tenant=${tenantId}&id=${club.id}`);
  await press(page, 'Konto oder Mandat hinterlegen');
  await fill(dialog, { IBAN: 'DE02 5001 0517 0137 0750 30', 'Mandat unterschrieben am': formatDate(today) });
  await press(dialog, 'Speichern');
  await expect(page.getByText(`vom ${formatDate(today)}`)).toBeVisible();
  // Whoever has only the finances cannot open a customer, and finds the mandate on the account.
  await page.getByRole('link', { name: 'Kontoauszug und Belege' }).click();
  await page.getByRole('radio', { name: 'Bankverbindung' }).click();
  await expect(page.getByText(`vom ${formatDate(today)}`)).toBeVisible();
  await bill({ customerId: club.id, company: club.company });
  const { id } = await bill();

  await openScreen(page, 'Kasse');
  await page.getByRole('tab', { name: 'Lastschriften und Erstattungen' }).click();
  await press(page, 'Lastschriften einziehen');
  await field(dialog, 'Ausführen am').fill(formatDate(addDays(today, 14)));
  await field(dialog, 'Ausführen am').press('Tab');
  await expect(dialog.getByText(/1 Lastschrift über 23,80/)).toBeVisible();
  await expectAccessible(page);
  const file = String(await download('Lauf erstellen und Datei speichern'));
  expect(file).toMatch(/pain\.008.*>23\.80<.*DE02500105170137075030/s);
  await expect(page.getByRole('link', { name: 'TV Jahn' })).toBeVisible();

  await page.getByRole('tab', { name: 'Übergabe' }).click();
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Zahlungen einlesen');
  const buffer = Buffer.from(`Kassenzeichen;Betrag;Buchungstag\nKZ-0002;23,80;${today}\nKZ-0999;5,00;${today}`);
  await (await chooser).setFiles({ name: 'ist.csv', mimeType: 'text/csv', buffer });
  await expect(row(dialog, 'KZ-0002')).toContainText('wird gebucht');
  await expectAccessible(page);
  await press(dialog, 'Buchen');
  await expect(page.getByText(/1 Zahlung über 23,80.€ gebucht/)).toBeVisible();
  expect(await api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId, id } })).toMatchObject({ isPayed: true });

  await choose('Zeitraum abschließen');
  await press(dialog, 'Abschließen');
  await expect(page.getByText(/^Abgeschlossen bis \d/)).toBeVisible();
  await choose('Export für die Prüfung');
  const names = Object.keys(unzipSync(await download('Exportieren')));
  expect(names.filter((name) => /RE-.*\.pdf$/.test(name))).toHaveLength(2);
});
