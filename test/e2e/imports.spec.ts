import { createHall } from '#test/desktop/hall.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';

const PLAN = `Hallenplan 2031
Wo;Datum;Von;Bis;Name;E-Mail
Turnhalle am Mühlbach;4.3.31;18 Uhr;19.30;TV Musterstadt;tv@verein.example
Turnhalle am Mühlbach;11.3.31;18 Uhr;19.30;TV Musterstadt;tv@verein.example
Turnhale am Mühlbach;18.3.31;18 Uhr;19.30;TV Musterstadt;tv@verein.example
`;

test('a clerk maps a column, skips a bad row, takes a plan in and undoes it', async ({ page, api }) => {
  const { tenant, params } = await createHall(api);
  const stored = () => api('GET /api/{tenantId}/bookings', { params });
  await signIn(page);
  await page.goto(`/admin/import?tenant=${tenant.id}`);
  await expect(page.getByText('Noch nichts importiert')).toBeVisible();
  await expectAccessible(page);

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Datei mit Buchungen wählen' }).click();
  await (await chooser).setFiles({ name: 'Plan.csv', mimeType: 'text/csv', buffer: Buffer.from(PLAN, 'latin1') });
  await page.getByLabel(/^Wo /).selectOption('Objekt');
  await expect(page.getByText('Meinten Sie „Turnhalle am Mühlbach“?')).toBeVisible();
  const takeIn = page.getByRole('button', { name: '2 Buchungen übernehmen' });
  await expect(takeIn).toBeDisabled();
  await expectAccessible(page);
  expect(await stored()).toEqual([]);

  await page.getByText('Fehlerhafte überspringen').click();
  await takeIn.click();
  await page.getByRole('row', { name: /Plan\.csv.*übernommen/ }).click();
  expect(await stored()).toHaveLength(2);

  await page.keyboard.press('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Zurücknehmen' }).click();
  await expect(page.getByRole('row', { name: /Plan\.csv.*zurückgenommen/ })).toBeVisible();
  expect(await stored()).toEqual([]);
});
