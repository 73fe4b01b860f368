/** What the admin app says after a lost answer or a double click. */

import { formatDate } from '#common/domain/format.ts';
import { expect, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { press } from '#test/support/controls.ts';
import { hoursOn, nextMonth, openOffice } from '#test/support/portal.ts';

test('a double click releases once, and a closure whose answer was lost is shown and not made again', async ({
  page,
  api,
  consoleErrors,
}) => {
  consoleErrors.allow(/ERR_FAILED/);
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const { id } = await office.book(await office.offer(), hoursOn(nextMonth(), '18:00', '20:00'));
  const dialog = page.getByRole('dialog');
  await signIn(page);

  await page.goto(`/admin/buchungen?tenant=${params.tenantId}`);
  await page.getByRole('row', { name: id }).click();
  const releases = [];
  page.on('request', (request) => request.url().includes('/commit') && releases.push(request));
  await page.getByRole('button', { name: 'Buchung freigeben' }).dblclick();
  await expect(page.getByRole('row', { name: id })).toContainText('freigegeben');
  await expect(page.locator('.toast')).toHaveClass([/toast-success/]);
  expect(releases).toHaveLength(1);

  await page.goto(`/admin/sperrungen?tenant=${params.tenantId}`);
  await press(page, 'Jetzt sperren');
  await dialog.getByLabel('Grund').fill('Wasserschaden');
  await dialog.getByPlaceholder('Auswählen...').click();
  await page.getByRole('option', { name: 'Prüfhalle' }).click();
  await dialog.getByRole('heading').first().click();
  async function enterDay(name, day) {
    const date = dialog.locator(`[data-field="${name}"] input`).first();
    await date.fill(formatDate(nextMonth(day)));
    await date.blur();
  }
  await enterDay('timeBegin', 9);
  await enterDay('timeEnd', 11);
  await expect(dialog.getByRole('status')).toContainText('1 stornieren');
  await loseAnswer(page, /\/closures$/);
  await press(dialog, 'Sperren');
  // The app finds its connection again, and reloads the preview with all else.
  await expect(dialog).toBeHidden();
  await expect(page.locator('.toast')).toContainText(['Ihr voriger Versuch ist doch angekommen']);
  await expect(page.getByRole('button', { name: id })).toBeVisible();
  expect(await api('GET /api/{tenantId}/closures', { params })).toMatchObject([{ cancelledCount: 1 }]);
});
