import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { invoicing, postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { pagesOf, textOf } from '#test/support/pdf.ts';

async function buildOffice(api, offer = {}) {
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({ ...invoicing, name: `Amt ${randomUUID()}` }),
  });
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params: { tenantId },
    body: { type: 'room', title: `Halle ${tenantId}`, ...offer, isScheduleRelated: true, ...pricedHall },
  });
  return { tenantId, hall };
}

test('a series is billed, its invoice printed, and paid in part after a reminder', async ({ page, api, smtp }) => {
  const { tenantId, hall } = await buildOffice(api);
  const { mail } = await api('PUT /api/{tenantId}/bookings', {
    params: { tenantId },
    body: bookingBody(hall, { ...weekly(3), company: 'TV Jahn' }),
  });
  const { customerId } = await api('PUT /api/{tenantId}/bookings', {
    params: { tenantId },
    body: bookingBody(hall, { ...weekly(11), company: 'SC Ohne' }),
  });
  const dialog = page.getByRole('dialog');
  await signIn(page);

  await page.goto(`/admin/sammelrechnungen?tenant=${tenantId}`);
  await expect(page.getByRole('row', { name: /TV Jahn.*71,40/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: '1 Rechnung ausstellen' }).click();
  // Who was held back is not billed unseen, although a colleague adds the address while the question is open.
  await api('PUT /api/{tenantId}/customers', { params: { tenantId }, body: { id: customerId, ...postalAddress } });
  await dialog.getByRole('button', { name: 'Ausstellen' }).click();
  await expect(page.getByText('1 Rechnung ausgestellt').first()).toBeVisible();
  await expect(page.getByRole('row', { name: /SC Ohne.*261,80/ })).toBeVisible();

  await page.goto(`/admin/belege?tenant=${tenantId}`);
  await page
    .getByRole('row', { name: /RE-.*TV Jahn/ })
    .getByText('TV Jahn')
    .dblclick();
  await expect(dialog.getByRole('img', { name: 'Seite 1 von 1' })).toBeVisible({ timeout: 30_000 });
  await expect(dialog).toContainText(/Gesamtbetrag\s+71,40/);
  await expectAccessible(page);
  expect(await pagesOf(await page.pdf({ preferCSSPageSize: true })), 'one sheet, with nothing of the app').toEqual([
    '',
  ]);
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Offene Posten' }).click();
  await page
    .getByRole('row', { name: /TV Jahn.*offen.*71,40/ })
    .getByText('TV Jahn')
    .click();
  await page.getByRole('button', { name: 'Erinnerung senden' }).click();
  await dialog.getByRole('button', { name: 'Senden' }).click();
  await smtp.waitFor(
    ({ subject, recipients }) => subject.startsWith('Zahlungserinnerung') && recipients.includes(mail),
  );
  await page.getByRole('button', { name: 'Zahlung erfassen' }).click();
  await dialog.getByLabel('Betrag').fill('30');
  await expect(dialog).toContainText('Es bleiben 41,40');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Erfassen' }).click();
  await expect(page.getByRole('row', { name: /TV Jahn.*1×.*41,40/ })).toBeVisible();

  await page.getByRole('link', { name: 'Zahlungen' }).click();
  await page
    .getByRole('row', { name: /Zahlung.*TV Jahn.*30,00/ })
    .getByRole('button', { name: /^ZB-/ })
    .click();
  await expect(dialog).toContainText(/30,00/, { timeout: 30_000 });
  await expectAccessible(page);
});

test('a template is edited beside its preview, which names the line of a fault', async ({ page, api }) => {
  const { tenantId } = await buildOffice(api);
  await signIn(page);
  await page.goto(`/admin/mandanten?tenant=${tenantId}`);
  await page.getByRole('button', { name: 'Rechnungsvorlage bearbeiten' }).click();
  const source = page.getByRole('textbox', { name: 'Rechnungsvorlage' });
  const preview = page.getByRole('region', { name: 'Vorschau' });

  await source.fill('<p>Hallo</p>\n{% if name %}');
  await expect(preview.getByRole('alert')).toContainText('Zeile 2');
  await source.fill('Zu zahlen sind ');
  await page.getByRole('button', { name: '{{ summe }}' }).click();
  await expect(preview).toContainText(/Zu\s+zahlen\s+sind\s+143,80/, { timeout: 30_000 });
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Fertig' }).click();
  await page.getByRole('button', { name: /speichern/i }).click();
  const saved = async () => (await api('GET /api/tenants/{tenantId}', { params: { tenantId } })).invoiceTemplate;
  await expect.poll(saved).toBe('Zu zahlen sind {{ summe }}');
});

test('a new tax rate and the accounts are set on the offer, and the booker downloads the invoice', async ({
  page,
  api,
}) => {
  const { tenantId, hall } = await buildOffice(api, { isPublic: true });
  const params = { tenantId };
  await signIn(page);
  await page.goto(`/admin/raeume/edit?id=${hall.id}&tenant=${tenantId}`);
  await page.getByText('Steuersatz ändert sich zu einem Stichtag').click();
  await page.getByLabel('Neuer Steuersatz ab').fill('1.1.2020');
  await page.getByLabel('Neuer Steuersatz', { exact: true }).fill('7');
  await page.getByLabel('Kostenstelle').fill('K 17');
  await page
    .getByRole('button', { name: /speichern/i })
    .first()
    .click();
  const stored = () => api('GET /api/{tenantId}/bookables/{id}', { params: { ...params, id: hall.id } });
  await expect.poll(stored).toMatchObject({ taxRateChange: { from: '2020-01-01', rate: 7 }, costCentre: 'K 17' });

  await api('POST /api/{tenantId}/checkout', { params, body: bookingBody(hall, { paymentProvider: 'invoice' }) });
  await page.goto('/meine-buchungen');
  await page.locator('summary', { hasText: hall.title }).click();
  const download = page.waitForEvent('download', { timeout: 30_000 });
  await page.getByRole('link', { name: /^Rechnung RE-/ }).click();
  expect(await textOf(await readFile(await (await download).path()))).toMatch(/Umsatzsteuer 7 % ?1,40 €/);
});
