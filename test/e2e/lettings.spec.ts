import { randomUUID } from 'node:crypto';
import { localDateOf } from '#common/domain/time.ts';
import { period } from '#test/support/api.ts';
import { invoicing, postalAddress } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { button, field, fill, press, row, sideMenu, toggle } from '#test/support/controls.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { takePhoto, weddingHall } from '#test/support/lettings.ts';

const [PHONE, DESK] = [
  { width: 390, height: 844 },
  { width: 1366, height: 768 },
];

test('a wedding goes from the option to the returned deposit', async ({ page, api, smtp, browser, baseURL }) => {
  test.slow();
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({ ...invoicing, name: `Amt ${randomUUID()}` }),
  });
  const params = { tenantId };
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: { type: 'room', isScheduleRelated: true, ...weddingHall },
  });
  const { id, mail, customerId } = await api('PUT /api/{tenantId}/bookings', {
    params,
    body: bookingBody(hall, {
      name: 'Anna Braut',
      phone: '01234 567',
      ...postalAddress,
      ...period('14:00', '23:00'),
      isCommitted: false,
    }),
  });
  const dialog = page.getByRole('dialog').last();
  const details = page.getByRole('region', { name: 'Details' });
  const entry = (name) => page.getByRole('listitem', { name, exact: true });
  const openBooking = () => page.goto(`/admin/buchungen?id=${id}&tenant=${tenantId}`);
  await signIn(page);

  await test.step('a tenant that has not turned it on sees none of it', async () => {
    await openBooking();
    await expect(details).toContainText('Anna Braut');
    await expect(details).not.toContainText(/Vermietung|Dateien/);
    await expect(sideMenu(page)).not.toContainText('Vermietungen');
    await api('PUT /api/tenants', { body: { id: tenantId, capabilities: ['lettings'], daysDueBeforeUse: 14 } });
    await openBooking();
  });

  await test.step('the office sets an option and issues the contract', async () => {
    await press(details, 'Option, Vertrag und Übergabe');
    await press(details, 'Option setzen');
    await press(dialog, 'Speichern');
    await expect(details).toContainText('Reserviert bis');
    await press(details, 'Vertrag ausstellen');
    await fill(dialog, { Kaution: '200', 'Besondere Vereinbarungen': 'Musik im Freien endet um 22 Uhr.' });
    await press(dialog, 'Ausstellen');
    await expect(details).toContainText('wartet auf Annahme', { timeout: 30_000 });
    await expectAccessible(page);
  });

  const phone = await (await browser.newContext({ viewport: PHONE, baseURL })).newPage();
  await test.step('the bride accepts it on her phone, and pays', async () => {
    const { text } = await smtp.waitFor(
      (one) => one.recipients.includes(mail) && one.subject.includes('Nutzungsvertrag'),
    );
    await phone.goto(/\/booking\/papers\/[\w?=&-]+/.exec(text)[0]);
    const [download] = await Promise.all([
      phone.waitForEvent('download'),
      phone.getByRole('link', { name: /lesen/ }).click(),
    ]);
    expect(download.suggestedFilename()).toBe(`Nutzungsvertrag ${id}.pdf`);
    await expectAccessible(phone);
    await fill(phone, { 'Vor- und Nachname': 'Anna Braut' });
    await press(phone, 'Zahlungspflichtig annehmen');
    await expect(phone.getByRole('main')).toContainText('Nutzungsvertrag angenommen');
    await expect(details).toContainText('von Anna Braut');
    await api('POST /api/{tenantId}/ledger', {
      params,
      body: { bookingIds: [id], amountEur: 520, date: localDateOf(Date.now()), method: 'TRANSFER' },
    });
  });

  await test.step('the caretaker hands over on a phone', async () => {
    await press(details, 'Übergabe erfassen');
    await page.setViewportSize(PHONE);
    await press(page, 'Schlüssel hinzufügen');
    await fill(entry('Schlüssel 1'), { Bezeichnung: 'Haupteingang', Ausgegeben: '2' });
    await press(page, 'Zähler hinzufügen');
    await fill(entry('Zähler 1'), { Bezeichnung: 'Strom', Einheit: 'kWh', 'Stand bei Übergabe': '1000' });
    await press(page, 'Übergabe speichern');
    await expect(page).toHaveURL(/buchungen/);
    await page.setViewportSize(DESK);
    await sideMenu(page).getByRole('link', { name: 'Vermietungen' }).click();
    await page.getByRole('radio', { name: 'Schlüssel außer Haus' }).click();
    await row(page, '2 × Haupteingang').click();
  });

  await test.step('and takes back, with a photo of a broken chair', async () => {
    await press(details, 'Rückgabe erfassen');
    await page.setViewportSize(PHONE);
    await press(page, 'Alle zurück');
    await expect(field(page, 'Zurück').last()).toHaveValue('2');
    await fill(entry('Zähler 1'), { 'Stand bei Rückgabe': '1124', 'Preis je Einheit': '0,45' });
    await press(page, 'Schaden hinzufügen');
    await fill(entry('Schaden 1'), { Beschreibung: 'Stuhl zerbrochen', Kosten: '45' });
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Foto hinzufügen')]);
    await chooser.setFiles({ name: 'stuhl.jpg', mimeType: 'image/jpeg', buffer: await takePhoto() });
    await expect(page.getByRole('img', { name: 'Foto 1' })).toHaveJSProperty('naturalWidth', 800);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    await expectAccessible(page);
    await press(page, 'Rückgabe speichern');
    await expect(page).toHaveURL(/vermietungen/);
    await page.setViewportSize(DESK);
    await expect(page.getByText('Alle Schlüssel sind im Haus')).toBeVisible();
  });

  await test.step('the office settles, and returns what is left of the deposit', async () => {
    await press(details, 'Abrechnen');
    await expect(row(dialog, 'Zu erstatten')).toContainText('99,20');
    await toggle(dialog, 'Den Rest als ausgezahlt erfassen');
    await expectAccessible(page);
    await press(dialog, 'Abrechnen');
    await expect(row(details, 'Erstattet')).toContainText('99,20');
    await expect(button(details, 'Abrechnen')).toBeHidden();
    const account = await api('GET /api/{tenantId}/customers/{id}/account', { params: { ...params, id: customerId } });
    expect(account).toMatchObject({ balanceEur: 0, depositEur: 0 });
    await phone.reload();
    await expect(phone.getByRole('main')).toContainText(/Wir haben Ihnen 99,20\s€ erstattet/);
  });
  await phone.context().close();
});
