/** One week in a town, from an empty installation to a restored backup. Other tests click through the details. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatDate } from '#common/domain/format.ts';
import { clientFor, day, period } from '#test/support/api.ts';
import { invoicing } from '#test/support/billing.ts';
import { test as base, expect, signIn } from '#test/support/browser.ts';
import { field, openScreen, press, unfold } from '#test/support/controls.ts';
import { createDatabase } from '#test/support/database.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { checkoutPath, costs, fillContact, order, phone, summaryOf } from '#test/support/portal.ts';
import { belegwerk, signInAt, startServerProcess } from '#test/support/server-process.ts';

const test = base.extend({
  server: [
    async ({ smtp }, provide) => {
      const giro = await startGiroCockpit();
      const empty = await startServerProcess({ SMTP_URL: smtp.url, GIROCOCKPIT_URL: giro.url });
      await provide(empty);
      await Promise.all([empty.close(), giro.close()]);
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

const desk = { width: 1366, height: 768 };
const params = { tenantId: 'sportamt' };
const clerk = { mail: 'nora.neu@musterstadt.example', password: 'Erster-Arbeitstag-1' };

const total = (page) => summaryOf(page).locator('[aria-busy="false"] .total');

/** The days build on each other. */
test.describe.configure({ mode: 'serial' });

let north, south, hall, concert, seriesId;

test.describe('in the town hall', () => {
  test.use({ viewport: desk });

  test('Monday: the owner sets up an office, two roles, a divisible hall and a concert', async ({
    page,
    api,
    smtp,
    server,
  }) => {
    const applications = [...invoicing.applications, giroAccount];
    await api('POST /api/tenants', { body: tenantInput({ id: params.tenantId, ...invoicing, applications }) });
    const half = { type: 'room', isPublic: true, isScheduleRelated: true, priceType: 'per-hour', ...costs(10) };
    north = await api('PUT /api/{tenantId}/bookables', { params, body: { ...half, title: 'Hälfte Nord' } });
    south = await api('PUT /api/{tenantId}/bookables', { params, body: { ...half, title: 'Hälfte Süd' } });
    const colleague = clientFor(server.url);
    await colleague('POST /auth/signup', {
      body: { id: clerk.mail, password: clerk.password, firstName: 'Nora', lastName: 'Neu' },
    });
    const { text } = await smtp.waitFor(({ recipients }) => recipients.includes(clerk.mail));
    await colleague('POST /auth/verify', { body: { token: /token=([\w-]+)/.exec(text)[1] } });

    await signIn(page);
    await page.goto('/admin');
    await press(page, 'Links eintragen');
    await expect(page.getByRole('heading', { name: 'Weiterleitungen' })).toBeFocused();

    await openScreen(page, 'Räume');
    await press(page, 'Raum erstellen');
    for (const [name, value] of Object.entries({ Titel: 'Sporthalle', 'Preis (netto)': '20', 'Puffer danach': '15' }))
      await field(page, name).fill(value);
    for (const name of ['Öffentlich sichtbar', 'Wiederkehrende Buchungen erlauben', 'In den Ferien geschlossen'])
      await page.getByRole('checkbox', { name }).press('Space');
    await page.locator('[data-field="relatedBookableIds"] input').click();
    for (const name of [/Nord/, /Süd/]) await page.getByRole('option', { name }).click();
    await page.keyboard.press('Escape');
    await press(page, 'Speichern');
    await page.getByRole('article', { name: 'Sporthalle' }).waitFor();
    hall = (await api('GET /api/{tenantId}/bookables', { params })).at(-1);
    expect(hall).toMatchObject({ relatedBookableIds: [north.id, south.id], bufferAfterMinutes: 15 });

    await unfold(page, 'Mandant');
    await openScreen(page, 'Rollen');
    for (const template of ['Hausmeisterei', 'Sachbearbeitung']) {
      await press(page, 'Rolle erstellen');
      await press(page, template);
      await press(page, 'Speichern');
      await page.getByRole('row', { name: template }).waitFor();
    }
    await openScreen(page, 'Benutzer', 'Mandant');
    await field(page, 'E-Mail des Benutzers').fill(clerk.mail);
    await field(page, 'Rollen').click();
    await page.getByRole('option', { name: 'Sachbearbeitung' }).click();
    await press(page, 'Hinzufügen');
    await expect(page.getByRole('row', { name: /Nora Neu/ })).toContainText('Sachbearbeitung');

    await api('PUT /api/{tenantId}/holidays/settings', {
      params,
      body: { periods: [{ name: 'Osterferien', startDate: day(14), endDate: day(20) }] },
    });
    await api('PUT /api/{tenantId}/coupons', {
      params,
      body: { id: 'JUGEND', description: 'Jugendsport', type: 'fixed', discount: 10, maxAmount: 1 },
    });
    concert = await api('PUT /api/{tenantId}/events', {
      params,
      query: { withTickets: true },
      body: {
        isPublic: true,
        information: { name: 'Frühlingskonzert', startDate: day(5), startTime: '19:00' },
        eventLocation: { select: hall.id, name: hall.title },
        attendees: { needsRegistration: true, maxAttendees: 80, priceCategories: [{ name: 'Karte', price: 12.5 }] },
      },
    });
  });
});

test.describe('on a phone', () => {
  test.use(phone);

  test('Tuesday: a club books its season, and pays no more than it was shown', async ({ page, api, smtp }) => {
    const body = bookingBody(north, period('18:00', '19:00', 8));
    const rival = await api('PUT /api/{tenantId}/bookings', { params, body });
    await page.goto(checkoutPath(hall, period('18:00', '20:00', 1)));
    await page.getByLabel('Diesen Termin regelmäßig buchen').check();
    await page.getByLabel('Wiederholen bis').fill(day(36));
    await page.getByLabel('Nur verfügbare Termine buchen').check();
    await fillContact(page, 'tsv@verein.example');
    await page.getByLabel('Firma oder Verein').fill('TSV Grünwald');
    await press(page, 'Gutschein einlösen');
    await page.getByLabel('Gutscheincode').fill('jugend');
    await press(page, 'Einlösen');
    await expect(total(page), 'six Tuesdays less a holiday, a taken one and the coupon').toContainText('150,00');

    await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: rival.id }, body: {} });
    await press(page, 'Zahlungspflichtig buchen');
    await expect(page.getByText(/kostet jetzt 190,00.€ statt 150,00.€/)).toBeVisible();
    await expect(total(page)).toContainText('190,00');
    seriesId = await order(page);

    const { text } = await smtp.waitFor(({ subject }) => subject.includes(seriesId));
    await page.goto(/\/booking\/confirm\/[^\s>\]]+/.exec(text)[0]);
    await press(page, 'Buchung bestätigen');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ihre Anfrage ist eingegangen');
  });

  test('Wednesday: a citizen pays for two tickets, then cancels', async ({ page, smtp }) => {
    async function followMail(link) {
      const { text } = await smtp.waitFor(
        (mail) => mail.recipients[0] === 'erika@post.example' && link.test(mail.text),
      );
      await page.goto(link.exec(text)[0]);
    }
    await page.goto(`/event-detail/${concert.id}`);
    await field(page, 'Anzahl Karte').fill('2');
    await press(page, 'Weiter');
    await fillContact(page, 'erika@post.example');
    await page.getByRole('radio', { name: 'Online-Zahlung' }).check();
    await expect(total(page)).toContainText('25,00');
    await press(page, 'Zahlungspflichtig buchen');
    await press(page, 'Bezahlen');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ihre Zahlung ist eingegangen');

    await followMail(/\/booking\/status\/\S+/);
    await page.getByLabel('Nachname').fill('Beispiel');
    await press(page, 'Buchung anzeigen');
    await page.getByRole('link', { name: 'Buchung stornieren', exact: true }).click();
    await press(page, 'Stornierung anfordern');
    await followMail(/\/booking\/verify-reject\/\S+/);
    await press(page, 'Jetzt stornieren');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Ihre Buchung ist storniert');
  });
});

test.describe("at the clerk's desk", () => {
  test.use({ viewport: desk });
  test.beforeEach(({ page }) => signIn(page, clerk));

  test('Thursday: thirty requests by keyboard, and the season at once', async ({ page, api, server }) => {
    const visitor = clientFor(server.url);
    for (let index = 0; index < 30; index++) {
      const guest = { name: `Gast ${index}`, paymentProvider: 'giroCockpit' };
      // Not in the holidays, when the hall is closed.
      const body = bookingBody(north, { ...period('14:00', '16:00', index < 14 ? index : index + 7), ...guest });
      await visitor('POST /api/{tenantId}/checkout', { params, body });
    }
    const keys = async (...pressed) => {
      for (const key of pressed) await page.keyboard.press(key);
    };
    const rows = page.getByRole('row', { name: /Gast/ });
    await page.goto('/admin/buchungen?status=requested&search=Gast&sort=timeBegin');
    await expect(page.getByRole('contentinfo')).toContainText('30 Buchungen');
    await expect(page.getByRole('link', { name: /^(Rollen|Mandant verwalten)$/ })).toHaveCount(0);

    // The first one waits, and no key waits for the server.
    await keys('ArrowDown', 'ArrowDown', 'Control+Enter', 'ArrowDown', 'Control+Enter', 'ArrowDown', 'Delete');
    await expect(page.getByRole('textbox', { name: 'Begründung' })).toBeFocused();
    await page.keyboard.type('Zu kurzfristig');
    await keys('Control+Enter');
    await expect(rows.nth(1)).toContainText('Gast 4');
    await expect(page.getByRole('grid')).toBeFocused();
    await keys('ArrowDown', 'Shift+End', 'Control+Enter');
    await expect(rows).toHaveText([/Gast 0/]);
    const query = { status: ['declined'], timeEnd: period('14:00', '16:00', 7).timeEnd };
    expect(await api('GET /api/{tenantId}/bookings', { params, query })).toMatchObject([
      { name: 'Gast 3', rejectionReason: 'Zu kurzfristig' },
    ]);

    await page.goto(`/admin/wiederkehrende-buchung/${seriesId}`);
    await page
      .getByRole('row', { name: /ausstehend/ })
      .first()
      .waitFor();
    await keys('ArrowDown', 'Control+Enter');
    await expect(page.getByRole('row', { name: /freigegeben/ })).toHaveCount(1);
    await keys('Control+a');
    await press(page, 'Nur 4 von 5 Buchungen freigeben');
    await expect(page.getByRole('row', { name: /freigegeben/ })).toHaveCount(5);
  });

  test('Friday: a booking is moved, the door plan printed, and the quarter billed and exported', async ({ page }) => {
    const cell = (offset) => page.locator(`[data-room="${hall.id}"][data-day="${day(offset)}"]`);
    async function moveSouth() {
      await cell(9).getByRole('button').hover();
      await page.mouse.down();
      const { width, height } = await cell(10).boundingBox();
      await cell(10).hover({ position: { x: width / 2, y: height * 0.75 } });
      await page.mouse.up();
      await expect(page.getByRole('button', { name: 'Rückgängig' })).toBeVisible();
    }
    await page.goto(`/admin/buchungen?view=calendar&plan=true&date=${day(9)}`);
    await moveSouth();
    await page.keyboard.press('Control+z');
    await expect(cell(9)).toContainText('Gast 9');
    await expect(page.getByRole('button', { name: 'Rückgängig' })).toBeHidden();
    await moveSouth();

    await page.keyboard.press('Control+p');
    await page.getByRole('radio', { name: 'Wochenplan' }).click();
    await field(page, 'Raum').selectOption('Hälfte Süd');
    await expect(page.getByRole('region', { name: 'Vorschau' })).toContainText(
      new RegExp(`18:00–20:00TSV Grünwald.*${formatDate(day(10))}14:00–16:00Belegt`),
    );
    await page.keyboard.press('Escape');

    await openScreen(page, 'Sammelrechnungen');
    await field(page, 'Bis').fill(formatDate(day(90)));
    await press(page, '1 Rechnung ausstellen');
    await press(page, 'Ausstellen');
    await expect(page.getByRole('row', { name: /RE-.*TSV Grünwald/ })).toContainText('190,00');
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Exportieren')]);
    expect((await readFile(await download.path(), 'utf8')).match(/TSV Grünwald.*;38,00/g)).toHaveLength(5);

    await openScreen(page, 'Offene Posten');
    await expect(page.getByRole('radio', { name: /zu erstatten/ })).toContainText('25,00');
  });
});

test('Saturday: IT restores the backup, and the clerk finds the week in it', async ({ server, api }) => {
  const file = join(server.env.DATA_DIR, 'week.backup');
  const database = await createDatabase();
  const target = { ...server.env, DATABASE_URL: database.url };
  let restored;
  try {
    expect(await belegwerk(['backup', file], server.env)).toMatchObject({ code: 0 });
    expect(await belegwerk(['restore', file], target)).toMatchObject({ code: 0 });
    restored = await startServerProcess({ DATABASE_URL: database.url });
    const copy = await signInAt(restored.url, clerk);
    const weekOf = async (client) =>
      (await client('GET /api/{tenantId}/bookings', { params })).map(({ id, state, timeBegin, priceEur }) => [
        id,
        state,
        timeBegin,
        priceEur,
      ]);
    expect(await weekOf(copy)).toHaveLength(37);
    expect(await weekOf(copy)).toEqual(await weekOf(api));
    expect(await belegwerk(['resume', '--yes'], target)).toMatchObject({
      code: 0,
      output: expect.stringMatching(/sportamt\/invoice\/\d{4}=1\b/),
    });
  } finally {
    await restored?.close();
    await database.drop();
  }
});
