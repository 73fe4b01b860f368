import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { hoursOn, nextMonth, openOffice, uniqueWord } from '#test/support/portal.ts';

const day = nextMonth();

async function bookedHall(page, api) {
  const office = await openOffice(api);
  const hall = await office.offer({ autoCommitBooking: true });
  await office.book(hall, hoursOn(day, '18:00', '20:00'), { name: 'Tom Turner' });
  await signIn(page);
  return hall;
}

test("a clerk hands out a room's feed and withdraws it, and the town embeds the week plan", async ({ page, api }) => {
  const hall = await bookedHall(page, api);
  await page.goto(`/admin/raeume?tenant=${hall.tenantId}`);
  await page
    .getByRole('main')
    .getByRole('button', { name: /Aktionen/ })
    .click();
  await page.getByRole('menuitem', { name: 'Kalender teilen' }).click();
  await page.getByRole('button', { name: 'Kalender-Abo erstellen' }).click();
  await page.getByLabel('Für wen').fill('Reinigung');
  await page.getByRole('button', { name: 'Erstellen', exact: true }).click();
  const address = await page.getByRole('textbox', { name: 'Adresse für Reinigung' }).inputValue();
  expect(await (await fetch(address)).text()).toContain('SUMMARY:Belegt – Prüfhalle');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Reinigung: Zurückziehen' }).click();
  await page.getByRole('button', { name: 'Zurückziehen', exact: true }).click();
  await expect(page.getByRole('textbox', { name: 'Adresse für Reinigung' })).toBeHidden();
  expect((await fetch(address)).status).toBe(404);

  const code = await page.getByRole('textbox', { name: 'HTML zum Einbetten' }).inputValue();
  const townSite = createServer((_, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8');
    response.end(code.replace(hall.id, `${hall.id}?date=${day}`));
  }).listen(0, '127.0.0.1');
  await once(townSite, 'listening');
  try {
    await page.goto(`http://127.0.0.1:${townSite.address().port}/`);
    const plan = page.frameLocator('iframe');
    await expect(plan.getByRole('main')).toContainText('18:00–20:00 Belegt');
    await plan.getByRole('link', { name: 'Nächste Woche' }).click();
    await expect(plan.getByRole('main')).not.toContainText('Belegt');
  } finally {
    townSite.close().closeAllConnections();
  }
  await page.goto(`/belegungsplan/${hall.id}?date=${day}`);
  await expectAccessible(page);
});

test("the caretaker's sheet is printed alone, and mailed", async ({ page, api, smtp }) => {
  const hall = await bookedHall(page, api);
  const mail = `${uniqueWord()}@musterstadt.example`;
  await page.goto(`/admin/hausmeisterplan?tenant=${hall.tenantId}&date=${day}&span=week`);
  await expect(page.getByRole('region', { name: 'Vorschau' })).toContainText('18:00–20:00PrüfhalleTom Turner');
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('cell', { name: 'Tom Turner' })).toHaveCount(1);
  await expect(page.getByRole('button')).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });

  await page.getByRole('button', { name: 'Täglich per E-Mail' }).click();
  await page.getByRole('button', { name: 'Empfänger hinzufügen' }).click();
  await page.getByRole('textbox', { name: 'E-Mail' }).fill(mail);
  await page.getByRole('textbox', { name: 'Uhrzeit' }).fill('6.30');
  await page.getByRole('button', { name: 'Speichern', exact: true }).click();
  await expect(page.getByText(/wieder am .*, 06:30 Uhr/)).toBeVisible();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Aktionen/ })
    .click();
  await page.getByRole('menuitem', { name: 'Jetzt senden' }).click();
  expect((await smtp.waitFor(({ recipients }) => recipients.includes(mail))).text).toContain('keine Belegung');
});
