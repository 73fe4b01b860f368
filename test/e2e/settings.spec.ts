/** Settings and rights whose whole effect is on a screen. */

import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { button, field } from '#test/support/controls.ts';
import { openOffice, uniqueWord } from '#test/support/portal.ts';

const summary = (page) => page.locator('.form-summary').getByRole('button');

async function openPalette(page, text) {
  await page.getByRole('button', { name: /^Springen/ }).click();
  await page.getByRole('combobox', { name: 'Suchen und springen' }).fill(text);
}

test('the tenant chooses the form for a new event, and the wizard faults a field as it is left', async ({
  page,
  api,
}) => {
  const { tenantId } = await openOffice(api, { defaultEventCreationMode: 'simple' });
  await signIn(page);
  await page.goto(`/admin/raeume?tenant=${tenantId}`);
  await openPalette(page, 'Veranstaltung erstellen');
  await page.getByRole('option', { name: 'Veranstaltung erstellen' }).click();
  await expect(page).toHaveURL(/\/create\/simple-event$/);

  await page.goto('/admin/veranstaltungen/create/information');
  const name = field(page, 'Name der Veranstaltung');
  await name.fill('x'.repeat(121));
  const place = await button(page, 'Weiter').boundingBox();
  await name.press('Tab');
  await expect(summary(page)).toHaveText([/nicht größer als 120/]);
  // A button that moved as the field is left would lose the click that left it.
  expect(await button(page, 'Weiter').boundingBox()).toEqual(place);
  await name.fill('Konzert');
  await expect(summary(page)).toHaveCount(0);
  await button(page, 'Weiter').click();
  await expect(summary(page)).toHaveText([/^Startdatum/, /^Startzeit/]);
});

test('an offer without a time mode says which of its settings still work', async ({ page, api }) => {
  const office = await openOffice(api, { applications: [{ id: 'pareva', active: true }] });
  const lockerDetails = { active: true, units: [{ lockerSystem: 'pareva', id: 'L', amount: 1 }] };
  const { id } = await office.offer({ isClosedOnPublicHolidays: true, lockerDetails });
  await signIn(page);
  await page.goto(`/admin/raeume/edit?id=${id}&tenant=${office.tenantId}`);
  await field(page, 'Kalenderbuchung').press('Space');
  await expect(page.getByText('immer den Preis für 1 Std.')).toBeVisible();
  await expect(page.getByText('Ein Fach wird nur für Buchungen mit Zeitraum gemietet.')).toBeVisible();
  await expect(page.getByText('Andere lassen sich jederzeit stornieren.')).toBeVisible();
  await expect(field(page, 'An Feiertagen geschlossen')).toBeChecked();
  await field(page, 'Preis (netto)').fill('-1');
  await button(page, 'Speichern').click();
  await expect(summary(page)).toHaveText(['Preis (netto): Preis darf nicht negativ sein']);
});

test('the portal links to the tenant’s website', async ({ page, api }) => {
  const office = await openOffice(api, { website: 'www.musterstadt.example/sport' });
  await page.goto(`/bookable-detail/${(await office.offer()).id}`);
  await expect(page.getByRole('link', { name: 'www.musterstadt.example/sport' })).toHaveAttribute(
    'href',
    'https://www.musterstadt.example/sport',
  );
  await expectAccessible(page);
});

test('the menus offer a user what they may create, and nothing else', async ({ page, api }) => {
  const user = { mail: `${uniqueWord()}@musterstadt.example`, password: 'Erster-Arbeitstag-1' };
  await api('POST /auth/signup', {
    body: { id: user.mail, password: user.password, firstName: 'Lea', lastName: 'Leser' },
  });
  await api('PUT /api/users', { body: { id: user.mail, isVerified: true } });
  await api('PUT /api/instances', { body: { allowedUsersToCreateTenant: [user.mail] } });
  await signIn(page, user);
  await page.goto('/objektanzeige');
  await button(page, 'Konto von Lea Leser').click();
  await expect(page.getByRole('link', { name: 'Objektverwaltung' })).toBeVisible();

  const params = { tenantId: (await openOffice(api)).tenantId };
  const body = { name: 'Einsicht', adminInterfaces: ['rooms', 'events'], manageBookables: { readAny: true } };
  const role = await api('PUT /api/{tenantId}/roles', { params, body });
  await api('POST /api/tenants/{tenantId}/add-user', { params, body: { userId: user.mail, roles: [role.id] } });
  await page.goto('/admin/einstellungen');
  await openPalette(page, 'Veranstaltung');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText(['Gehe zu: Veranstaltungen']);
  for (const path of ['raeume/create', 'veranstaltungen/create/information']) {
    await page.goto(`/admin/${path}`);
    await expect(page.getByText('Zugriff verweigert')).toBeVisible();
  }
});

test('a capability is off until it is turned on, and leaves the one that a colleague set', async ({ page, api }) => {
  const { tenantId } = await openOffice(api);
  await signIn(page);
  await page.goto(`/admin/funktionen?tenant=${tenantId}`);
  await expect(field(page, 'Entgeltordnungen')).not.toBeChecked();
  await api('PUT /api/tenants', { body: { id: tenantId, capabilities: ['lettings'] } });
  await field(page, 'Entgeltordnungen').press('Space');
  await expect(field(page, 'Entgeltordnungen')).toBeChecked();
  await expect(field(page, 'Vermietungen')).toBeChecked();
  await expectAccessible(page);
});
