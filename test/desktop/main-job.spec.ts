import type { Page } from '@playwright/test';
import { instantAt } from '#common/domain/time.ts';
import { expectAccessible } from '#test/support/browser.ts';
import { expect, signInAtDesk, test } from '#test/support/electron.ts';
import { createHall } from './hall.ts';

async function pickDay(page: Page, day: string) {
  await expect(page.locator('.month-grid')).toHaveAttribute('aria-busy', 'false');
  const button = page.locator(`[data-date="${day}"]`);
  if (!(await button.isVisible())) await page.getByRole('button', { name: /Nächster Monat/ }).click();
  await button.click();
}

test('a citizen books the hall, the clerk releases it, and all of it outlasts a restart', async ({
  page,
  browser,
  computer,
  server,
  smtp,
  api,
}) => {
  const { tenant, hall, day } = await createHall(api);
  const evening = { timeBegin: instantAt(day, '18:00'), timeEnd: instantAt(day, '20:00') };

  const number = await test.step('the citizen books in the browser', async () => {
    await page.goto(`/bookable-detail/${hall.id}`);
    await pickDay(page, day);
    await page.getByLabel('Beginn').selectOption('18:00 Uhr');
    await page.getByLabel('Ende').selectOption('20:00 Uhr');
    await page.getByRole('button', { name: 'Weiter' }).click();
    await page.getByRole('textbox', { name: /^Name/ }).fill('Jördis Öztürk');
    await page.getByRole('textbox', { name: /^E-Mail/ }).fill('joerdis@volleyball.example');
    await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
    await expect(page.getByRole('heading', { name: 'Ihre Anfrage ist eingegangen' })).toBeVisible();
    return new URL(page.url()).searchParams.get('id');
  });

  await test.step('the clerk connects the app, and releases the request', async () => {
    const { app, window } = await computer.launch();
    await window.getByLabel('Serveradresse').fill(server.url);
    await expectAccessible(window);
    await window.getByRole('button', { name: 'Verbinden' }).click();
    await signInAtDesk(window);
    await window.getByRole('combobox', { name: 'Mandant' }).selectOption(tenant.name);
    await window
      .getByRole('navigation')
      .getByRole('link', { name: /^Buchungen/ })
      .click();

    const row = window.getByRole('row', { name: number });
    await expect(row).toContainText('Jördis Öztürk');
    await expect(row).toContainText('23,80 €');
    await row.getByText('Jördis Öztürk').click();
    await window
      .getByRole('region', { name: 'Details' })
      .getByRole('button', { name: /freigeben/i })
      .click();
    await expect(row).toContainText('freigegeben');
    await expectAccessible(window);
    await app.close();
  });

  await test.step('the mail reaches the SMTP server', async () => {
    const mail = await smtp.waitFor(
      ({ subject, text }) => text.includes(number) && /freigegeben|bestätig/i.test(subject) && !/Anfrage/.test(subject),
    );
    expect(mail.recipients).toContain('joerdis@volleyball.example');
    expect(mail.text).toContain('18:00–20:00 Uhr');
  });

  async function expectEveningTaken() {
    const visitor = await browser.newPage({ baseURL: server.url });
    await visitor.goto(`/bookable-detail/${hall.id}`);
    await pickDay(visitor, day);
    const starts = visitor.getByLabel('Beginn').getByRole('option');
    await expect(starts.filter({ hasText: '20:00 Uhr' })).toHaveCount(1);
    await expect(starts.filter({ hasText: /1[89]:\d\d Uhr/ })).toHaveCount(0);
    await visitor.goto(`/bookable-detail/${hall.id}?timeBegin=${evening.timeBegin}&timeEnd=${evening.timeEnd}`);
    await expect(visitor.getByText('bereits belegt')).toBeVisible();
    await expect(visitor.getByText('Öztürk')).toHaveCount(0);
    await visitor.close();
  }
  await test.step('a second visitor finds the time taken', expectEveningTaken);

  await test.step('after a restart of both, it is all still there', async () => {
    await server.restart();
    await expectEveningTaken();
    const { window } = await computer.launch();
    await window
      .getByRole('navigation')
      .getByRole('link', { name: /^Buchungen/ })
      .click();
    await expect(window.getByRole('row', { name: number })).toContainText('freigegeben');
  });
});
