import { Problem } from '#common/errors.ts';
import { expectAccessible, signIn } from '#test/support/browser.ts';
import { test as base, expect } from '#test/support/electron.ts';
import { startKeycloak } from '#test/support/keycloak.ts';
import { createHall } from './hall.ts';

const test = base.extend({
  async realm({ server, api }, provide) {
    const realm = await startKeycloak(server.url);
    await provide(realm);
    await api('PUT /api/instances', { body: { applications: [] } });
    await realm.close();
  },
});
test.use({ viewport: { width: 1366, height: 768 } });

const SSO = { name: 'Mit Single Sign-on anmelden' };

async function logInAtProvider(page, name) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByRole('button', { name: 'Weiter' }).click();
}

test('an owner sets it up, and a clerk works with the mapped role through an expired session', async ({
  page,
  api,
  realm,
}) => {
  const { request, listPath, params } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  await api('PUT /api/{tenantId}/roles', {
    params,
    body: { name: 'Schalter', adminInterfaces: ['bookings'], manageBookings: { readAny: true, updateAny: true } },
  });
  const application = realm.application();
  realm.addUser('schalter', { realm_access: { roles: ['amt'] } });

  await signIn(page);
  await page.goto('/admin/instanz');
  await page.getByRole('button', { name: 'Keycloak einrichten' }).click();
  for (const field of ['serverUrl', 'realm', 'publicClient', 'privateClient', 'privateClientSecret'])
    await page.locator(`[data-field="applications.0.${field}"] input`).fill(application[field]);
  const add = page.getByRole('button', { name: 'Weitere Rollenzuweisung hinzufügen' });
  await expect(add).toBeDisabled();
  await page.getByText('Rollenzuweisung', { exact: true }).click();
  await add.click();
  await page.locator('.role-mapping').getByLabel('Mandant', { exact: true }).selectOption(params.tenantId);
  await page.getByLabel('Keycloak-Rolle').fill('amt');
  await page.getByLabel('Rolle des Mandanten').selectOption({ label: 'Schalter' });
  await expectAccessible(page);
  await page.keyboard.press('Control+s');
  await expect(page.getByText('Instanz erfolgreich aktualisiert')).toBeVisible();

  await page.context().clearCookies();
  await page.goto(`${listPath}&id=${booking.id}`);
  await page.getByRole('button', SSO).click();
  await logInAtProvider(page, 'schalter');
  const row = page.getByRole('row', { name: booking.id });
  await row.click();
  await page.keyboard.press('Delete');
  const reason = page.getByRole('textbox', { name: 'Begründung' });
  await reason.fill('Der Boden wird erneuert.');

  await page.context().clearCookies({ name: 'belegwerk_session' });
  await reason.press('Control+Enter');
  const dialog = page.getByRole('dialog', { name: 'Sitzung abgelaufen' });
  await dialog.getByRole('button', SSO).click();
  await expect(dialog).toBeHidden();
  await expect(reason).toHaveValue('Der Boden wird erneuert.');
  await reason.press('Control+Enter');
  await expect(row).toContainText('abgelehnt');
});

test('on the portal a refusal is explained, and signing out ends both sessions', async ({ page, api, realm }) => {
  await api('PUT /api/instances', { body: { applications: [realm.application()] } });
  const user = realm.addUser('buergerin', { email_verified: false });
  await page.goto('/login?redirectUrl=/einstellungen');
  await page.getByRole('link', SSO).click();
  await logInAtProvider(page, 'buergerin');
  await expect(page.getByRole('heading', { name: 'E-Mail nicht verifiziert' })).toBeVisible();
  await expectAccessible(page);

  user.email_verified = true;
  // On a slow line the page learns that it had no session only after the sign-on has given it one.
  const held = [];
  await page.route('/auth/me', (route) => void held.push(route));
  await page.goto('/login/sso?redirectUrl=/einstellungen');
  await page.waitForURL('/einstellungen');
  const lateAnswer = page.waitForEvent('requestfinished', (request) => request.url().endsWith('/auth/me'));
  await held.at(-1).fulfill({ status: 401, json: new Problem('auth.required').document });
  await lateAnswer;
  await page.unroute('/auth/me');
  await expect(page.getByText(`Angemeldet als ${user.email}`)).toBeVisible();
  await page.getByRole('button', { name: /Sam Sso/ }).click();
  await page.getByRole('button', { name: 'Abmelden' }).click();
  await page.waitForURL(/openid-connect\/logout/);
  await page.getByRole('button', { name: 'Abmelden' }).click();
  await page.getByRole('link', SSO).click();
  await expect(page.getByLabel('Name', { exact: true })).toBeVisible();
});

test("the desktop app signs in through the system's browser and a loopback port", async ({
  computer,
  server,
  api,
  realm,
  page,
}) => {
  await api('PUT /api/instances', { body: { applications: [realm.application()] } });
  realm.addUser('pult');
  const { app, window } = await computer.launch({ policy: { serverUrl: server.url } });
  await app.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
  });
  async function opened(index) {
    await expect.poll(() => app.evaluate(() => globalThis.opened.length)).toBe(index + 1);
    return new URL(await app.evaluate(() => globalThis.opened.at(-1)));
  }

  await window.getByRole('button', SSO).click();
  await opened(0);
  await window.getByRole('button', { name: 'Anmeldung abbrechen' }).click();
  await window.getByRole('button', SSO).click();
  const url = await opened(1);
  expect((await fetch(`${url.searchParams.get('redirect_uri')}?state=other&code=x`)).status).toBe(404);

  await page.goto(url.href);
  await logInAtProvider(page, 'pult');
  await expect(page.getByRole('heading', { name: 'Erfolgreich angemeldet' })).toBeVisible();
  expect((await page.request.get('/auth/me')).status()).toBe(401);
  await window.getByRole('button', { name: 'Profil: Sam Sso' }).click();
  // The navigation that this starts is handed to the browser, so it never ends in the window.
  await window.getByRole('menuitem', { name: 'Abmelden' }).click({ noWaitAfter: true });
  expect((await opened(2)).pathname).toContain('openid-connect/logout');
});
