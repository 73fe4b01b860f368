import { createConnection } from 'mysql2/promise';
import { expect, expectAccessible, signIn, test as demoTest } from '#test/support/browser.ts';
import { press } from '#test/support/controls.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { products, startPareva } from '#test/support/pareva.ts';
import { pmAccount, startPmPayment } from '#test/support/pm-payment.ts';
import {
  checkoutPath,
  costs,
  expectNoSidewaysScrolling,
  fillContact,
  hoursOn,
  nextMonth,
  openOffice,
  phone,
  summaryOf,
} from '#test/support/portal.ts';
import { startServerProcess } from '#test/support/server-process.ts';

/** With a server of its own, which knows the stand-ins as its providers. */
const test = demoTest.extend({
  providers: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const [giro, pm, pareva] = await Promise.all([startGiroCockpit(), startPmPayment(), startPareva()]);
      await provide({ giro, pm, pareva });
      await Promise.all([giro.close(), pm.close(), pareva.close()]);
    },
    { scope: 'worker' },
  ],
  server: [
    async ({ smtp, providers: { giro, pm } }, provide) => {
      const outside = { SMTP_URL: smtp.url, GIROCOCKPIT_URL: giro.url, ...pm.env, ALLOW_PRIVATE_SERVERS: '1' };
      const server = await startServerProcess(outside);
      await provide(server);
      await server.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

const evening = hoursOn(nextMonth(), '18:00', '20:00');
const heading = (page) => page.getByRole('heading', { level: 1 });

async function orderAt(page, path, mail) {
  await page.goto(path);
  await fillContact(page, mail);
  await expect(summaryOf(page).locator('[aria-busy="false"] .total')).toBeVisible();
}

test('from the checkout, past an outage and a cancellation, to the receipt in the mailbox', async ({
  page,
  api,
  smtp,
  providers: { giro },
  consoleErrors,
}) => {
  consoleErrors.allow(/status of 503/);
  await page.setViewportSize(phone.viewport);
  const office = await openOffice(api, { applications: [giroAccount] });
  await orderAt(page, checkoutPath(await office.offer({ autoCommitBooking: true }), evening), 'giro@verein.example');
  giro.mood = 'down';
  await press(page, 'Zahlungspflichtig buchen');
  await expect(page.getByRole('alert')).toContainText('nicht erreichbar');
  await expect(page.getByText(/bis \d\d:\d\d Uhr für Sie reserviert/)).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);

  giro.mood = 'fine';
  await press(page, 'Erneut versuchen');
  await expect(page.getByText('2380 Cent')).toBeVisible();
  await page.goBack();
  await press(page, /Jetzt bezahlen|Erneut versuchen/);
  await press(page, 'Abbrechen');
  await expect(page.getByRole('alert')).toHaveText('Die Zahlung wurde abgebrochen.');
  await press(page, 'Erneut versuchen');
  await press(page, 'Bezahlen');
  await expect(heading(page)).toHaveText('Ihre Zahlung ist eingegangen');
  await expectAccessible(page);

  const id = await page.locator('.booking-number').innerText();
  const mail = await smtp.waitFor(
    ({ recipients, attachments }) =>
      recipients[0] === 'giro@verein.example' && attachments[0]?.filename.endsWith('.pdf'),
  );
  expect(mail.text).toContain(id);
  expect(mail.text).toContain('23,80');
  expect(mail.attachments[0].content.subarray(0, 5).toString()).toBe('%PDF-');
});

test('a guest who turns back at the provider gives the hold up, and another time takes the invoice', async ({
  page,
  api,
}) => {
  await page.setViewportSize(phone.viewport);
  const office = await openOffice(api, { applications: [giroAccount, { id: 'invoice', active: true }] });
  const hall = await office.offer({ autoCommitBooking: true, priceCategories: [{ priceEur: 300 }] });
  async function orderAndTurnBack() {
    await orderAt(page, checkoutPath(hall, evening), 'zaudernd@verein.example');
    await page.getByRole('radio', { name: 'Online-Zahlung' }).check();
    await press(page, 'Zahlungspflichtig buchen');
    await press(page, 'Abbrechen');
  }

  await orderAndTurnBack();
  await press(page, 'Reservierung aufgeben');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
  await press(page, 'Ja, aufgeben');
  await expect(heading(page)).toHaveText('Die Buchung ist storniert');

  await orderAndTurnBack();
  await press(page, 'Zahlungspflichtig buchen');
  await expect(page.getByLabel('Straße und Hausnummer')).toBeFocused();
  await page.getByLabel('Straße und Hausnummer').fill('Lindenweg 3');
  await page.getByLabel('Postleitzahl').fill('01234');
  await page.getByLabel('Ort', { exact: true }).fill('Musterstadt');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Zahlungspflichtig buchen' })).toHaveAttribute('aria-busy', 'false');
  await press(page, 'Zahlungspflichtig buchen');
  await expect(heading(page)).toHaveText('Ihre Buchung ist bestätigt');
  await expect(page.getByText('ausstehend, auf Rechnung')).toBeVisible();
});

test('a released request is paid through the link in its mail', async ({ page, api, smtp }) => {
  const office = await openOffice(api, { applications: [pmAccount] });
  const { id } = await office.book(await office.offer(), evening);
  await api('POST /api/{tenantId}/bookings/{id}/commit', { params: { tenantId: office.tenantId, id } });
  const { text } = await smtp.waitFor(({ subject }) => subject === `Ihre Buchung ${id} ist bestätigt`);
  await page.goto(/http\S+\/payment\/\S+/.exec(text)[0]);
  await press(page, 'Jetzt bezahlen');
  await press(page, 'Bezahlen');
  await expect(heading(page)).toHaveText('Ihre Zahlung ist eingegangen');
});

test('the status page leads to the payment, which is awaited, lapses and then comes too late', async ({
  page,
  api,
  server,
  providers: { giro },
}) => {
  await page.setViewportSize(phone.viewport);
  const office = await openOffice(api, { applications: [giroAccount], enablePublicStatusView: true });
  const hall = await office.offer({ autoCommitBooking: true });
  const { id, tenantId } = await office.book(hall, evening);
  await page.goto(`/booking/status/${tenantId}?id=${id}`);
  await page.getByLabel('Nachname').fill('Rivalin');
  await press(page, 'Buchung anzeigen');
  await expect(page.getByText(/online bis \d\d:\d\d Uhr/)).toBeVisible();
  await page.getByRole('link', { name: 'Jetzt bezahlen' }).click();
  await expect(page.getByText('2380 Cent')).toBeVisible();

  // The payer comes back before the provider knows the outcome.
  const { url, successUrl } = giro.pages.at(-1);
  await page.goto(`${successUrl}&gcType=SALE`);
  await expect(heading(page)).toHaveText('Ihre Zahlung wird geprüft');
  await expectAccessible(page);

  const database = await createConnection(server.env.DATABASE_URL);
  await database.query('UPDATE bookings SET holdUntil = 1 WHERE id = ?', [id]);
  await database.end();
  // The timed job runs every five seconds, and the page asks every three.
  await expect(heading(page)).toHaveText('Die Reservierung ist abgelaufen', { timeout: 20_000 });

  await office.book(hall, evening, { mail: 'schneller@verein.example' });
  await giro.finish(url).notify();
  await page.reload();
  await expect(heading(page)).toHaveText('Ihre Zahlung kam zu spät');
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
});

test('the office sets both up, mends a locker and refunds', async ({ page, api, providers: { giro, pareva } }) => {
  const office = await openOffice(api);
  const { tenantId } = office;
  await page.setViewportSize({ width: 1366, height: 768 });
  await signIn(page);
  await page.goto(`/admin/mandanten?tenant=${tenantId}`);
  async function setUp(name, values) {
    const group = page.getByRole('group', { name });
    await group.getByText(name, { exact: true }).click();
    for (const [label, value] of Object.entries(values)) await group.getByLabel(label, { exact: true }).fill(value);
    await press(group, 'Verbindung testen');
    await expect(group.getByRole('alert')).toContainText('Die Verbindung steht');
  }
  const { serverUrl, lockerId, user, password } = pareva.account;
  await setUp('S-Public Services (GiroCockpit)', {
    Kundennummer: '1234567',
    Projektnummer: '1234',
    Schlüssel: 'secure',
  });
  await expect(page.getByText('Im Testbetrieb sehen nur angemeldete Mitarbeitende')).toBeVisible();
  await page.getByLabel('Modus').selectOption({ label: 'Echtbetrieb' });
  await setUp('Pareva', { 'Server-URL': serverUrl, Schließanlage: lockerId, Benutzer: user, Passwort: password });
  await expectAccessible(page);
  await press(page, 'Speichern');
  await expect(page.getByText('Änderungen wurden erfolgreich gespeichert.')).toBeVisible();

  const lockerDetails = { active: true, units: [{ lockerSystem: 'pareva', id: products.small, amount: 1 }] };
  const { id } = await office.book(
    await office.offer({ autoCommitBooking: true, lockerDetails, ...costs(5) }),
    evening,
  );
  const { url } = await api('POST /api/{tenantId}/payments', { params: { tenantId }, body: { bookingId: id } });
  await page.goto(`/admin/buchungen/${id}?tenant=${tenantId}`);
  await expect(page.getByText(/Wartet bis .* auf die Zahlung/)).toBeVisible();
  await expect(page.getByText('Zahlung läuft')).toBeVisible();
  await giro.finish(url, { cents: 100 }).notify();
  await press(page, 'Als geklärt markieren');
  await press(page, 'Markieren');
  await expect(page.getByText('geklärt', { exact: true })).toBeVisible();
  pareva.mood = 'refusing';
  await giro.finish(url, { cents: 1190 }).notify();
  await expect(page.getByText('nicht gemietet')).toBeVisible();
  await expectAccessible(page);
  pareva.mood = 'fine';
  await press(page, 'Erneut versuchen');
  await expect(page.getByText('gemietet', { exact: true })).toBeVisible();

  await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { tenantId, id }, body: {} });
  await expect(page.getByText(/11,90\s€ zu erstatten/)).toBeVisible();
  await press(page, 'Erstatten...');
  await expectAccessible(page);
  await press(page, 'Jetzt erstatten');
  await expect(page.getByText('erstattet', { exact: true })).toBeVisible();
  expect(giro.refunds).toMatchObject([{ amount: '1190' }]);
});

demoTest('the demo town pays through its test page', async ({ page, api }) => {
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params: { tenantId: 'sportamt' },
    body: {
      type: 'room',
      title: 'Zahlhalle',
      isPublic: true,
      isScheduleRelated: true,
      autoCommitBooking: true,
      ...costs(12),
    },
  });
  await orderAt(page, checkoutPath(hall, evening), 'demo@verein.example');
  await page.getByRole('radio', { name: 'Online-Zahlung (Test)' }).check();
  await press(page, 'Zahlungspflichtig buchen');
  await expect(page.getByText('Es fließt kein Geld. Im echten Betrieb')).toBeVisible();
  await expectAccessible(page);
  await press(page, 'Testzahlung ausführen');
  await expect(heading(page)).toHaveText('Ihre Zahlung ist eingegangen');
  // The town is shared, and other tests count its offers.
  await api('PUT /api/{tenantId}/bookables', { params: { tenantId: 'sportamt' }, body: { ...hall, isPublic: false } });
});
