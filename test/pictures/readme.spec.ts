import sharp from 'sharp';
import { expect, signIn, test } from '#test/support/browser.ts';
import { phone } from '#test/support/portal.ts';
import { photograph, saveAsWebp } from './camera.ts';

test.describe('the desktop', () => {
  test.use({ viewport: { width: 1366, height: 768 } });

  test('shows the booking list with details', async ({ page }) => {
    await signIn(page);
    await page.goto('/admin/buchungen?tenant=sportamt');
    await page.getByRole('row').getByText('ausstehend').first().click();
    await expect(page.getByRole('button', { name: /freigeben/i })).toBeVisible();
    await saveAsWebp(sharp(await photograph(page)), 'docs/pictures/desktop.webp', 88);
  });
});

test.describe('the portal', () => {
  const scale = 1.5;
  test.use({ ...phone, deviceScaleFactor: scale });

  test('shows the catalogue and an offer side by side', async ({ page }) => {
    await page.goto('/');
    const hall = page.getByRole('link', { name: 'Sporthalle am Stadtpark' }).first();
    await hall.waitFor();
    const catalogue = await photograph(page);
    await hall.click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sporthalle am Stadtpark');
    const screens = [catalogue, await photograph(page)];

    const [width, height, gap] = [phone.viewport.width * scale, phone.viewport.height * scale, 36];
    const sheet = sharp({
      create: { width: 2 * width + 3 * gap, height: height + 2 * gap, channels: 3, background: '#cfd8e1' },
    }).composite(screens.map((input, index) => ({ input, top: gap, left: gap + index * (width + gap) })));
    await saveAsWebp(sheet, 'docs/pictures/portal.webp', 82);
  });
});
