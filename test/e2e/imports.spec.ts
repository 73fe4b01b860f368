import { createHall } from '#test/desktop/hall.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { chooseImportFile } from '#test/support/controls.ts';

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

  await chooseImportFile(page, 'Buchungen', 'Plan.csv', PLAN);
  await page.getByLabel(/^Wo /).selectOption('Objekt');
  await expect(page.getByRole('grid').getByText('Meinten Sie „Turnhalle am Mühlbach“?')).toBeVisible();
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

test('a weekly plan gets its period, its room and an answer, and a corrected one updates it', async ({ page, api }) => {
  const { tenant, params } = await createHall(api);
  const listPrices = async () =>
    (await api('GET /api/{tenantId}/bookings', { params })).map(({ priceEur }) => priceEur);
  async function openPlan(price) {
    const plan = `Halle;Wochentag;Uhrzeit;Verein;Preis;Trainer\nTurnhalle Mühlbach;Montag;18:00 - 19:30;TV Musterstadt;${price};Kim`;
    await chooseImportFile(page, 'Buchungen', 'Woche.csv', plan);
    await page.getByLabel('Erster Tag').fill('1.3.2031');
    await page.getByLabel('Letzter Tag').fill('20.3.2031');
  }
  await signIn(page);
  await page.goto(`/admin/import?tenant=${tenant.id}`);

  await openPlan(15);
  await page.getByRole('button', { name: '„Turnhalle am Mühlbach“ wählen' }).click();
  await page.getByText('Für jeden Termin').click();
  await expect(page.getByRole('table', { name: 'Wochenplan' })).toContainText('18:00–19:303×TV Musterstadt');
  await expect(page.getByText('Ausgelassen: Spalte „Trainer“.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: '3 Buchungen übernehmen' }).click();
  await expect.poll(listPrices).toEqual([15, 15, 15]);

  await openPlan(18);
  await page.getByText('Für jeden Termin').click();
  await page.getByRole('button', { name: /^Zeigen: 3 Termine weichen/ }).click();
  await expect(page.getByText(/15,00.€ → 18,00.€/)).toHaveCount(3);
  await page.getByText('Abweichende aktualisieren').click();
  await page.getByRole('button', { name: '3 Buchungen aktualisieren' }).click();
  await expect.poll(listPrices).toEqual([18, 18, 18]);
});
