import { gzipSync } from 'node:zlib';
import { expect, expectAccessible, test } from '#test/support/browser.ts';
import { expectNoSidewaysScrolling, openOffice, phone, uniqueWord } from '#test/support/portal.ts';

test.use(phone);

const cardsOf = (page) => page.getByRole('main').getByRole('heading', { level: 3 });

test('the first page needs at most 130 kB of gzipped JavaScript, asks no third party and does not shift', async ({
  page,
  server,
}) => {
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto('/');
  await expect(cardsOf(page).first()).toBeVisible();
  await page.waitForLoadState('networkidle');

  const scripts = responses.filter((response) => response.request().resourceType() === 'script');
  const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.reduce((total, size) => total + size)).toBeLessThanOrEqual(130_000);
  const urls = responses.map((response) => response.url());
  expect(urls.filter((url) => !url.startsWith(server.url))).toEqual([]);
  const paths = urls.map((url) => new URL(url).pathname);
  const asked = paths.filter((path) => ['/api/catalogue', '/api/events', '/auth/me'].includes(path));
  expect(asked.toSorted()).toEqual(['/api/catalogue', '/api/events', '/auth/me']);
  const shifts = await page.evaluate(() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().map((entry) => entry.value);
  });
  expect(shifts).toEqual([]);
  await expect(page).toHaveURL('/objektanzeige');
});

test("before the script has run, the catalogue's top stands as it will afterwards", async ({ page }) => {
  const hero = page.locator('.hero');
  const look = async () => [await hero.innerText(), await hero.boundingBox()];
  await page.goto('/objektanzeige');
  await expect(cardsOf(page).first()).toBeVisible();
  const afterwards = await look();

  await page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.reload();
  expect(await look()).toEqual(afterwards);
  await page.goto('/kontakt');
  await expect(hero).toHaveCount(0);
});

test('search and filters narrow the list and live in the address', async ({ page, api }) => {
  const office = await openOffice(api);
  const word = uniqueWord();
  await office.offer({ title: `Aula ${word}`, tags: ['Bühne'] });
  await office.offer({ title: `Keller ${word}` });
  await office.offer({ title: `Zelt ${word}`, type: 'resource' });
  await office.offer({ title: `Tresor ${word}`, isPublic: false });

  await page.goto('/objektanzeige');
  await page.getByRole('searchbox').fill(word);
  await expect(cardsOf(page)).toHaveText([/Aula/, /Keller/, /Zelt/]);
  await page.getByRole('button', { name: 'Räume' }).click();
  await expect(cardsOf(page)).toHaveText([/Aula/, /Keller/]);
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByRole('button', { name: 'Bühne' }).click();
  await page.reload();
  await expect(cardsOf(page)).toHaveText([/Aula/]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Aula' }).click();
  await expect(page).toHaveTitle(new RegExp(`Aula ${word}`));
  await page.goBack();
  await page.getByRole('button', { name: 'Ressourcen' }).click();
  await page.getByRole('link', { name: 'Filter zurücksetzen' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('');
});

test('the dark theme is kept, and fits 320 px', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto('/objektanzeige');
  await page.getByRole('button', { name: 'Dunkles Design einschalten' }).click();
  await page.reload();
  await expect(cardsOf(page).first()).toBeVisible();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(14, 22, 29)');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
});

test('a failed load offers a retry, and an unknown address a way back', async ({ page, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  await page.route(/api\/catalogue/, (route) => route.abort());
  await page.goto('/objektanzeige');
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Erneut versuchen' }).click();
  await expect(cardsOf(page).first()).toBeVisible();

  for (const path of ['/nirgends', '/bookable-detail/unbekannt', '/checkout?id=unbekannt&amount=x']) {
    await page.goto(path);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Nicht gefunden');
  }
  await expectAccessible(page);
});
