/** A clerk's morning with series, by keyboard. */

import { capabilityNames } from '#common/domain/capabilities.ts';
import { addDays, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { fill, row, sideMenu } from '#test/support/controls.ts';
import { openOffice } from '#test/support/portal.ts';

const monday = addDays(mondayOf(localDateOf(Date.now())), 14);

test('a clerk releases a series as one request, carries two on and adds a date', async ({ page, api }) => {
  const office = await openOffice(api, { capabilities: capabilityNames });
  const hall = await office.offer({ title: 'Nordhalle', allowRecurringBooking: true });
  for (const [days, company, team, isCommitted] of [
    [1, 'TSV Nord', 'D-Jugend', false],
    [3, 'SV Süd', 'Damen', true],
  ]) {
    const day = addDays(monday, days);
    await api('PUT /api/{tenantId}/bookings', {
      params: { tenantId: office.tenantId },
      body: {
        bookableItems: [{ bookableId: hall.id }],
        timeBegin: instantAt(day, '18:00'),
        timeEnd: instantAt(day, '20:00'),
        company,
        isCommitted,
        recurringBooking: { repeatUnit: 'week', repeatUntil: addDays(monday, 20), team },
      },
    });
  }
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  await page.setViewportSize({ width: 1366, height: 768 });
  await signIn(page);
  await page.goto(`/admin/buchungen?status=requested&tenant=${office.tenantId}`);

  await test.step('three requested dates are one row and one decision', async () => {
    await expect(page.getByRole('link', { name: '1 offene Anfrage' })).toBeVisible();
    await expect(row(page, 'TSV Nord')).toHaveText(/D-Jugend\s*Nordhalle\s*Di.*3 Termine/);
    await keyboard.press('ArrowDown');
    await expect(page.getByRole('button', { name: 'Serie freigeben' })).toBeVisible();
    await keyboard.press('Control+Enter');
    await expect(page.getByText('1 Serie wurde mit 3 Terminen freigegeben.')).toBeVisible();
  });

  await test.step('with every capability on, the menu fits', async () => {
    await expect(sideMenu(page).getByRole('link', { name: 'Serien' })).toBeVisible();
    expect(await page.locator('.side-menu-entries').evaluate((menu) => menu.scrollHeight - menu.clientHeight)).toBe(0);
  });

  await test.step('both go into the next season with one preview', async () => {
    await keyboard.press('Control+3');
    await expect(row(page, 'TSV Nord')).toHaveText(/D-Jugend\s*Nordhalle\s*Jeden Dienstag\s*18:00–20:00/);
    for (const key of ['ArrowDown', 'Control+a']) await keyboard.press(key);
    await expectAccessible(page);
    await keyboard.press('Control+d');
    await fill(dialog, { 'Fortführen bis': addDays(monday, 34).split('-').reverse().join('.') });
    await expect(dialog.getByRole('status').first()).toContainText('Neue Termine: 4');
    await expectAccessible(page);
    await keyboard.press('Control+Enter');
    await expect(page.getByText('2 Serien wurden fortgeführt.')).toBeVisible();
    await expect(row(page, 'fortgeführt')).toHaveCount(2);
  });

  await test.step('one gets a further date', async () => {
    await row(page, 'TSV Nord').filter({ hasText: 'läuft' }).dblclick();
    await expect(page.getByText('TSV Nord · D-Jugend')).toBeVisible();
    await keyboard.press('Control+n');
    await expect(dialog).toContainText('ist frei');
    await keyboard.press('Control+Enter');
    await expect(page.getByText(/^3 Termine,/)).toBeVisible();
    await keyboard.press('Alt+ArrowLeft');
    await expect(page).toHaveTitle(/Serien$/);
  });
});
