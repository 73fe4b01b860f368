import { expect, expectAccessible, loseAnswer, test } from '#test/support/browser.ts';
import { fill } from '#test/support/controls.ts';
import {
  checkoutPath,
  expectNoSidewaysScrolling,
  hoursOn,
  nextMonth,
  openOffice,
  order,
  phone,
  uniqueWord,
} from '#test/support/portal.ts';

test.use({ ...phone, viewport: { width: 320, height: 640 } });

const evening = hoursOn(nextMonth(), '18:00', '20:00');
const headingOf = (page) => page.getByRole('heading', { level: 1 });
const press = (page, name) => page.getByRole('main').getByRole('button', { name, exact: true }).click();

async function followMail(page, smtp, to, path) {
  const link = new RegExp(`http://\\S+${path}\\S+`);
  const { text } = await smtp.waitFor((mail) => mail.recipients.includes(to) && link.test(mail.text));
  await page.goto(link.exec(text)[0]);
}

test('a citizen signs up, forgets the password, books and cancels', async ({ page, api, smtp, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  const hall = await (await openOffice(api)).offer();
  const mail = `${uniqueWord()}@verein.example`;

  await page.goto('/registrieren');
  await press(page, 'Konto anlegen');
  await expect(page.getByRole('alert')).toContainText('Fehlende Angaben');
  await expect(page.getByLabel('Vorname')).toBeFocused();
  await expectAccessible(page);
  await fill(page, { Vorname: 'Nora', Nachname: 'Neu', 'E-Mail': ` ${mail.toUpperCase()} ` });
  await fill(page, { Passwort: 'Erstes-Wort-1', 'Passwort wiederholen': 'Erstes-Wort-1' });
  await press(page, 'Konto anlegen');
  await expect(page.getByRole('main')).toContainText(mail);

  await page.goto('/login');
  await fill(page, { 'E-Mail': mail, Passwort: 'Erstes-Wort-1' });
  await press(page, 'Anmelden');
  await expect(page.getByRole('alert')).toContainText('E-Mail nicht verifiziert');
  await followMail(page, smtp, mail, '/email/verify');
  await press(page, 'Adresse bestätigen');
  await expect(headingOf(page)).toHaveText('Ihre E-Mail-Adresse ist bestätigt');

  await page.goto('/password/reset');
  await fill(page, { 'E-Mail': mail });
  await press(page, 'Link senden');
  await followMail(page, smtp, mail, '/password/reset');
  await fill(page, { 'Neues Passwort': 'Zweites-Wort-2', 'Neues Passwort wiederholen': 'Zweites-Wort' });
  await press(page, 'Passwort speichern');
  await expect(page.getByText('Passwörter stimmen nicht überein')).toBeVisible();
  await fill(page, { 'Neues Passwort wiederholen': 'Zweites-Wort-2' });
  await press(page, 'Passwort speichern');
  await expect(page).toHaveURL('/password/confirmed');

  await page.goto(checkoutPath(hall, evening));
  await page.getByRole('link', { name: 'Anmelden und Angaben übernehmen' }).click();
  await fill(page, { Passwort: 'Zweites-Wort-2', 'E-Mail': mail });
  await press(page, 'Anmelden');
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('Nora Neu');
  await page.goto('/einstellungen');
  await page.getByLabel('Postleitzahl').fill('01067');
  await api('PUT /api/users', { body: { id: mail, phone: '0351 123' } });
  await press(page, 'Angaben speichern');
  await expect(page.getByText('Ihre Angaben sind gespeichert')).toBeVisible();
  expect(await api('GET /api/users/{id}', { params: { id: mail } })).toMatchObject({ phone: '0351 123' });
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByLabel('Postleitzahl')).toHaveValue('01067');
  const id = await order(page);

  await page.getByRole('button', { name: 'Konto von Nora Neu' }).click();
  await page.getByRole('link', { name: 'Meine Buchungen' }).click();
  await page.locator('summary').click();
  await press(page, 'Buchung stornieren');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
  await loseAnswer(page, /\/reject$/);
  await press(page, 'Jetzt stornieren');
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  await press(page, 'Jetzt stornieren');
  await expect(page.getByText('Keine anstehenden Buchungen')).toBeVisible();
  await press(page, 'Vergangen und storniert');
  await expect(page.locator('details')).toContainText(id);

  await page.getByRole('button', { name: 'Konto von Nora Neu' }).click();
  await page.getByRole('button', { name: 'Abmelden' }).click();
  await expect(page.getByText('Erfolgreich abgemeldet')).toBeVisible();
  await page.goto('/meine-buchungen');
  await expect(page).toHaveURL(/login\?redirectUrl=/);
});

test('a guest looks a booking up, and cancels it by the mailed link', async ({ page, api, smtp, consoleErrors }) => {
  consoleErrors.allow(/ERR_FAILED/);
  const office = await openOffice(api, { enablePublicStatusView: true });
  const mail = `${uniqueWord()}@verein.example`;
  const hall = await office.offer({ autoCommitBooking: true });
  const { id } = await office.book(hall, evening, { name: 'Gerd Müller', mail });
  const stored = () => api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: office.tenantId, id } });

  await followMail(page, smtp, mail, '/booking/status');
  await fill(page, { Nachname: 'Meier' });
  await press(page, 'Buchung anzeigen');
  await expect(page.getByRole('alert')).toBeVisible();
  await fill(page, { Buchungsnummer: id.toLowerCase().replace('-', ' '), Nachname: ' müller' });
  await press(page, 'Buchung anzeigen');
  await expect(page.getByRole('region', { name: `Buchung ${id}` })).toContainText('freigegeben');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  await page.getByRole('link', { name: 'Buchung stornieren' }).click();
  await page.getByLabel('Grund').fill('Krank');
  await press(page, 'Stornierung anfordern');
  await followMail(page, smtp, mail, '/booking/verify-reject');
  await expect(headingOf(page)).toHaveText('Stornierung bestätigen');
  await expectAccessible(page);
  expect((await stored()).state).toBe('confirmed');
  await loseAnswer(page, /\/release$/);
  await press(page, 'Jetzt stornieren');
  await expect(headingOf(page)).toHaveText('Ihre Buchung ist storniert');
  expect(await stored()).toMatchObject({ state: 'cancelled', rejectionReason: 'Krank' });

  await page.reload();
  await expect(headingOf(page)).toHaveText('Ihre Buchung ist storniert');
  await page.goto(page.url().replace('hookId=', 'hookId=x'));
  await expect(page.getByRole('link', { name: 'Neuen Link anfordern' })).toBeVisible();
});

test('a guest who follows a link to a hidden offer or a protected file is led there through the sign-in', async ({
  page,
  api,
  owner,
}) => {
  const office = await openOffice(api);
  const hall = await office.offer({ isPublic: false });
  const { link } = await api('POST /api/{tenantId}/files', {
    params: { tenantId: office.tenantId },
    body: { file: new File(['Bitte leise.'], 'Hausordnung.txt'), accessLevel: 'protected' },
  });
  async function signInHere() {
    await fill(page, { 'E-Mail': owner.mail, Passwort: owner.password });
    await press(page, 'Anmelden');
  }

  await page.goto(`/bookable-detail/${hall.id}`);
  await expect(headingOf(page)).toHaveText('Nicht gefunden');
  await page.getByRole('link', { name: 'Anmelden und ansehen' }).click();
  await signInHere();
  await expect(headingOf(page)).toHaveText('Prüfhalle');

  await page.context().clearCookies();
  await page.goto(link);
  const download = page.waitForEvent('download');
  await signInHere();
  expect((await download).suggestedFilename()).toBe('Hausordnung.txt');
});
