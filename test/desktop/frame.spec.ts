/** The frame and the kit, in a browser at /admin. */

import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { signInAtDesk } from '#test/support/electron.ts';
import { createHall } from './hall.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test('a link leads through the sign-in, whose faults stay in a summary', async ({ page, api }) => {
  const { request, listPath } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  await page.clock.install();
  await page.goto(`${listPath}&id=${booking.id}`);

  await page.getByRole('textbox', { name: 'E-Mail' }).fill('keine adresse');
  await page.getByRole('button', { name: 'Anmelden', exact: true }).click();
  await expect(page.locator('.field-message')).toHaveText(['E-Mail muss gültig sein', 'Passwort ist erforderlich']);
  await expectAccessible(page);
  await page.clock.fastForward(4000);
  await expect(page.locator('.field-message')).toHaveCount(0);
  await page.getByRole('alert').getByRole('button', { name: 'Passwort ist erforderlich' }).click();
  await expect(page.getByLabel('Passwort', { exact: true })).toBeFocused();

  await signInAtDesk(page);
  await expect(page.getByRole('row', { name: booking.id })).toHaveAttribute('aria-selected', 'true');

  await page.getByRole('button', { name: /^Profil/ }).click();
  await page.getByRole('menuitem', { name: 'Abmelden' }).click();
  await expect(page.getByText('Erfolgreich abgemeldet')).toBeVisible();
  expect((await page.request.get('/auth/me')).status()).toBe(401);
});

test('a request is declined by keyboard alone, and a session that ends loses nothing', async ({ page, api, owner }) => {
  const { request, listPath, params } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  await request('Timo Tal', 1);
  await signIn(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(listPath);
  const [grid, row] = [page.getByRole('grid'), page.getByRole('row', { name: booking.id })];
  await expect(row).toBeVisible();

  await grid.press('End');
  await expect(row).toHaveAttribute('aria-selected', 'true');
  await grid.press('Shift+F10');
  await expect(page.getByRole('menuitem', { name: /Buchung ablehnen/ })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: /Buchung ablehnen/ }).press('Enter');

  const reason = page.getByRole('textbox', { name: 'Begründung' });
  await expect(reason).toBeFocused();
  await page.keyboard.type('Der Boden wird erneuert.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Weiter bearbeiten' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(reason).toBeFocused();

  await page.context().clearCookies();
  await page.keyboard.press('Control+Enter');
  await page
    .getByRole('dialog', { name: 'Sitzung abgelaufen' })
    .getByLabel('Passwort', { exact: true })
    .fill(owner.password);
  await page.keyboard.press('Enter');
  await expect(reason).toBeFocused();
  await page.keyboard.press('Control+Enter');

  await expect(row).toContainText('abgelehnt');
  await expect(grid).toBeFocused();
  const stored = await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id: booking.id } });
  expect(stored.rejectionReason).toBe('Der Boden wird erneuert.');
});

test('the table loads as it scrolls, keeps its columns, and shows a failed load', async ({
  page,
  api,
  consoleErrors,
}) => {
  const { request, listPath } = await createHall(api);
  const oldest = await request('Erste Anfrage');
  for (let days = 1; days < 105; days++) await request('Timo Tal', days);
  await signIn(page);

  consoleErrors.allow(/ERR_FAILED/);
  // The app also tries again by itself, so the list fails until the very moment of the click.
  await page.route('**/api/*/bookings?*', async (route) =>
    (await page.evaluate(() => 'isRetried' in window)) ? route.continue() : route.abort(),
  );
  await page.goto(listPath);
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  await page.getByRole('button', { name: 'Erneut versuchen' }).evaluate((button) => {
    window.isRetried = true;
    button.click();
  });

  await expect(page.getByRole('contentinfo')).toContainText('105 Buchungen');
  await page.unrouteAll({ behavior: 'wait' });
  expect(await page.getByRole('row').count(), 'only the rows in view').toBeLessThan(50);
  await expect(async () => {
    await page.getByRole('grid').press('End');
    await expect(page.getByRole('row', { name: oldest.id })).toBeVisible({ timeout: 500 });
  }).toPass();

  await page.getByRole('button', { name: 'Spalten wählen' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Preis' }).click();
  await page.reload();
  await expect(page.getByRole('columnheader', { name: 'Name' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Preis' })).toHaveCount(0);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Suchen und springen' }).fill('offene anfr');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/status=requested/);
});
