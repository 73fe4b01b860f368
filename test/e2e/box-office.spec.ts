import { randomUUID } from 'node:crypto';
import { day } from '#test/support/api.ts';
import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { tenantInput } from '#test/support/factories.ts';

test('an evening at the box office: three keys, a ticket, a slip and the sheet', async ({
  page,
  api,
  consoleErrors,
}) => {
  const { id: tenantId } = await api('POST /api/tenants', { body: tenantInput({ name: `Amt ${randomUUID()}` }) });
  const priceCategories = [
    { name: 'Erwachsene', price: 18 },
    { name: 'Ermäßigt', price: 9.5 },
  ];
  await api('PUT /api/{tenantId}/events', {
    params: { tenantId },
    query: { withTickets: true },
    body: {
      information: { name: 'Konzert', startDate: day(), startTime: '19:00' },
      attendees: { needsRegistration: true, maxAttendees: 50, free: false, priceCategories },
    },
  });
  await page.addInitScript(() => {
    window.print = () => (window.printedTickets = document.querySelectorAll('.ticket-print img').length);
  });
  const type = (keys) => page.keyboard.type(keys, { delay: 40 });
  const last = page.getByRole('region', { name: 'Letzter Verkauf' });
  const dialog = page.getByRole('dialog').last();
  await signIn(page);
  await page.goto(`/admin/abendkasse?tenant=${tenantId}`);
  await page.getByRole('link', { name: /Konzert/ }).click();
  await expect(page.getByText('noch 50 Plätze')).toBeVisible();

  await type('12b');
  await expect(last).toContainText(/27,50\s€ bar.*auf 50 € zurück: 22,50/);
  await expect.poll(() => page.evaluate(() => window.printedTickets), { timeout: 20_000 }).toBe(2);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Sofort drucken: an' }).click();

  consoleErrors.allow(/ERR_FAILED/);
  await loseAnswer(page, /box-office\/sales/);
  await type('1k');
  await expect(page.getByText('noch 47 Plätze')).toBeVisible();
  await expect(page.getByText('Wählen Sie Tickets mit den Zifferntasten.')).toBeVisible();
  await expect(last).toContainText(/18,00\s€ mit Karte/);
  await type('z');
  await dialog.getByRole('button', { name: 'Zurücknehmen' }).click();
  await expect(page.getByText('noch 48 Plätze')).toBeVisible();

  // The line stays down, and the next buyer wants the same. That one must not get the tickets of the last.
  let isDown = true;
  await page.route(/box-office\/sales/, (route) => (isDown ? route.abort() : route.continue()));
  await loseAnswer(page, /box-office\/sales/);
  await type('1k');
  await expect(page.getByText(/Verkauf über 18,00\s€: Ob das gebucht ist, wird geprüft/)).toBeVisible();
  await type('1k');
  isDown = false;
  await expect(page.getByText('noch 47 Plätze')).toBeVisible();
  await expect(page.locator('.till-total output')).toHaveText(/^Erwachsene18,00/);
  await type('k');
  await expect(page.getByText('noch 46 Plätze')).toBeVisible();

  await page.getByRole('button', { name: 'Kasse abschließen' }).click();
  await dialog.getByLabel('Wechselgeld zu Beginn').fill('50');
  await dialog.getByLabel('Gezähltes Bargeld').fill('77,50');
  await dialog.getByRole('button', { name: 'Abschließen' }).click();
  await expect(dialog.getByRole('row', { name: /Bar abzuliefern/ })).toContainText('27,50');
  await expectAccessible(page);
});
