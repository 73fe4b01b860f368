import jsQR from 'jsqr';
import sharp from 'sharp';
import { expect, expectAccessible, test } from '#test/support/browser.ts';
import { field, fill, press, row } from '#test/support/controls.ts';
import { PASSWORD, uniqueMail } from '#test/support/factories.ts';
import { openOffice } from '#test/support/portal.ts';
import { query } from '#test/support/schema.ts';
import { codeAt } from '#test/support/second-factor.ts';

/** Goes through the steps, with the secret that a phone would read from the QR code. */
async function setUpApp(page) {
  await fill(page, { 'Ihr Passwort': PASSWORD });
  await press(page, 'Weiter');
  const source = await page.getByRole('img', { name: /QR-Code/ }).getAttribute('src');
  const picture = Buffer.from(source.split(',')[1], 'base64');
  const { data, info } = await sharp(picture).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const secret = new URL(jsQR(new Uint8ClampedArray(data), info.width, info.height).data).searchParams.get('secret');
  await expectAccessible(page);
  await fill(page, { 'Code aus der App': codeAt(secret) });
  await press(page, 'Aktivieren');
  const codes = page.getByRole('list', { name: 'Wiederherstellungscodes' }).getByRole('listitem');
  await expect(codes).toHaveCount(10);
  const recoveryCodes = await codes.allTextContents();
  await press(page, 'Ich habe die Codes gesichert');
  return { secret, recoveryCodes };
}

async function typeCode(page, code) {
  await expect(field(page, 'Code')).toBeFocused();
  await page.keyboard.type(`${code}\n`);
}

test('a clerk is led to a second factor, makes a token, and signs in with codes', async ({ page, api, server }) => {
  const sql = (text, ...values) => query(server.env.DATABASE_URL, text, values);
  const [{ tenantId }, id] = [await openOffice(api), uniqueMail()];
  await api('POST /auth/signup', { body: { id, firstName: 'Kim', lastName: 'Konto', password: PASSWORD } });
  await api('PUT /api/users', { body: { id, isVerified: true } });
  await api('POST /api/tenants/{tenantId}/add-owner', { params: { tenantId }, body: { userId: id } });
  const dropOwn = (table) => sql('DELETE FROM ?? WHERE userPk = (SELECT pk FROM users WHERE mail = ?)', table, id);
  const signIn = async () => {
    await fill(page, { 'E-Mail': id, Passwort: PASSWORD });
    await page.keyboard.press('Enter');
  };

  await sql('UPDATE instance SET requiresSecondFactor = 1');
  try {
    await page.goto('/admin/tokens');
    await signIn();
    const { secret, recoveryCodes } = await setUpApp(page);

    await press(page, 'Token erstellen');
    await fill(page, { 'Name des Programms': 'Heizung' });
    await field(page, 'Rolle').selectOption('Administration');
    // The session ends as the form is sent. Any earlier, one of the page's reads could be the first to notice.
    await page.route(/api-tokens$/, async (route) => {
      if (route.request().method() === 'POST') await dropOwn('sessions');
      await route.continue();
    });
    await press(page, 'Erstellen');
    await fill(page, { Passwort: PASSWORD });
    await page.unroute(/api-tokens$/);
    await page.keyboard.press('Enter');
    await typeCode(page, codeAt(secret, 1));
    await expect(page.getByRole('dialog', { name: 'Sitzung abgelaufen' })).toBeHidden();
    await press(page, 'Erstellen');
    const headers = { Authorization: `Bearer ${await field(page, 'Token').inputValue()}` };
    const ask = async () => (await fetch(`${server.url}/api/${tenantId}/bookings`, { headers })).status;
    expect(await ask()).toBe(200);
    await press(page, 'Fertig');
    await row(page, 'Heizung').click();
    await expectAccessible(page);
    await page.keyboard.press('Delete');
    await press(page, 'Zurückziehen');
    await expect(row(page, 'Heizung')).toContainText('zurückgezogen');
    expect(await ask()).toBe(401);

    await dropOwn('sessions');
    await page.goto('/login?redirectUrl=/einstellungen');
    await signIn();
    await typeCode(page, recoveryCodes[0]);
    await expect(page.getByText('9 Wiederherstellungscodes übrig')).toBeVisible();

    await dropOwn('second_factors');
    await sql('UPDATE users SET hasSecondFactor = 0 WHERE mail = ?', id);
    await page.reload();
    await setUpApp(page);
    await expect(page.getByText('10 Wiederherstellungscodes übrig')).toBeVisible();
  } finally {
    await sql('UPDATE instance SET requiresSecondFactor = 0');
  }
});
