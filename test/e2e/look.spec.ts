import { expect, signIn, test } from '#test/support/browser.ts';
import {
  checkoutPath,
  expectNoSidewaysScrolling,
  hoursOn,
  nextMonth,
  openOffice,
  summaryOf,
} from '#test/support/portal.ts';

const LONG_WORD = 'Donaudampfschifffahrtsgesellschaftskapitänswitwenvereinsheim';

test("a dialog from a card's menu takes the focus and gives it back", async ({ page, api }) => {
  const office = await openOffice(api);
  await office.offer();
  await signIn(page);
  await page.goto(`/admin/raeume?tenant=${office.tenantId}`);
  const menuButton = page.getByRole('button', { name: 'Aktionen für Prüfhalle' });

  for (const open of [() => menuButton.click(), () => page.getByRole('article').click({ button: 'right' })]) {
    await open();
    await page.getByRole('menuitem', { name: 'Löschen' }).click();
    await expect(page.getByRole('menu')).toBeHidden();
    await expect(page.getByRole('button', { name: 'Nein' })).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(menuButton).toBeFocused();
  }
});

test('Escape closes the list of a multiple choice, and then its dialog', async ({ page, api }) => {
  const { tenantId } = await openOffice(api);
  await signIn(page);
  await page.goto(`/admin/buchungen?tenant=${tenantId}`);
  const filter = page.getByRole('button', { name: 'Filter', exact: true });
  await filter.click();
  const status = page.getByRole('dialog').getByRole('textbox', { name: 'Status' });
  await expect(status).toBeFocused();

  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('listbox')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox')).toBeHidden();
  await expect(status).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(filter).toBeFocused();
});

test('the Enter that opens a question does not also answer it', async ({ page, api }) => {
  const office = await openOffice(api);
  await office.offer();
  await signIn(page);
  await page.goto(`/admin/raeume?tenant=${office.tenantId}`);
  await page.getByRole('button', { name: 'Aktionen für Prüfhalle' }).click();
  await page.getByRole('menuitem', { name: 'Löschen' }).focus();

  await page.keyboard.down('Enter');
  await expect(page.getByRole('button', { name: 'Nein' })).toBeFocused();
  await page.keyboard.up('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Ja', exact: true })).toBeFocused();
});

test('one long word in a name does not widen the portal on a small phone', async ({ page, api }) => {
  const office = await openOffice(api, { name: LONG_WORD });
  const hall = await office.offer({ title: LONG_WORD });
  await page.setViewportSize({ width: 320, height: 640 });

  await page.goto(checkoutPath(hall, hoursOn(nextMonth(), '18:00', '20:00')));
  await expect(summaryOf(page)).toContainText(LONG_WORD);
  await expectNoSidewaysScrolling(page);
  for (const path of [`/bookable-detail/${hall.id}`, '/kontakt', '/booking/status']) {
    await page.goto(path);
    await expect(page.getByRole('main')).toContainText(LONG_WORD);
    await expectNoSidewaysScrolling(page);
  }
});
