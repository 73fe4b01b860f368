/** The pictures of the handbook's chapters, light and dark. Nothing is saved, so the town stays as it is. */
import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import { expect, signIn, test } from '#test/support/browser.ts';
import { chooseImportFile, press } from '#test/support/controls.ts';
import { HANDBOOK_VIEWPORT, photographChapter } from './camera.ts';

test.use({ viewport: HANDBOOK_VIEWPORT });

const monday = addDays(mondayOf(localDateOf(Date.now())), 14);
const open = (page, path, query = '') => page.goto(`/admin/${path}?tenant=sportamt&${query}`);
const firstRow = (page) => page.getByRole('rowgroup').last().getByRole('row').first();

const scenes = {
  async overview(page) {
    await open(page, 'dashboard');
    await page.getByRole('region', { name: 'Warten auf Freigabe' }).getByRole('link').first().waitFor();
  },
  async requests(page) {
    await open(page, 'buchungen', 'status=requested');
    await firstRow(page).getByText('ausstehend').first().click();
    await page.getByRole('button', { name: /freigeben/i }).waitFor();
  },
  async booking(page) {
    await open(page, 'buchungen');
    await press(page, 'Buchung erstellen');
    await page.getByRole('combobox', { name: 'Buchungsobjekt hinzufügen' }).pressSequentially('Sporthalle');
    await page.getByRole('option', { name: /^Sporthalle/ }).click();
    const start = page.getByRole('dialog').getByRole('textbox', { name: /Beginn/ });
    await start.first().fill(formatDate(addDays(monday, 71)));
    await start.last().fill('18:00');
    await page.getByLabel('Name', { exact: true }).fill('Erika Beispiel');
    await page.getByText(/^Gesamt: /).waitFor();
  },
  async calendar(page) {
    await open(page, 'buchungen', `view=calendar&plan=true&zoom=week&date=${monday}`);
    await page.locator('.hall-block').first().waitFor();
  },
  async series(page, api) {
    const bookings = await api('GET /api/{tenantId}/bookings', {
      params: { tenantId: 'sportamt' },
      query: { status: ['requested'] },
    });
    const { recurringBookingId } = bookings.find((booking) => booking.recurringBookingId);
    await open(page, `wiederkehrende-buchung/${recurringBookingId}`);
    await firstRow(page).waitFor();
    await page.getByRole('grid').press('Control+a');
  },
  async cancellation(page) {
    await open(page, 'buchungen', `status=confirmed&sort=timeBegin&timeBegin=${instantAt(monday)}`);
    await firstRow(page).getByText('freigegeben').click();
    await page.keyboard.press('Delete');
    await page.getByRole('textbox', { name: 'Begründung' }).fill('Der Verein hat telefonisch abgesagt.');
  },
  async closure(page) {
    await open(page, 'sperrungen', 'new=true');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Grund').fill('Wasserschaden');
    await dialog.getByPlaceholder('Auswählen...').click();
    await page.getByRole('option', { name: 'Hallendrittel B' }).click();
    await dialog.getByRole('heading').first().click();
    for (const [name, day] of Object.entries({ timeBegin: monday, timeEnd: addDays(monday, 4) })) {
      const date = dialog.locator(`[data-field="${name}"] input`).first();
      await date.fill(formatDate(day));
      await date.blur();
    }
    await expect(dialog.getByRole('status')).toContainText('verlegen');
  },
  async print(page) {
    await open(page, 'buchungen', `timeBegin=${instantAt(monday)}`);
    await press(page, 'Drucken');
    await page.getByRole('radio', { name: 'Wochenplan' }).click();
    await expect(page.getByRole('region', { name: 'Vorschau' })).toContainText(/\d\d:\d\d/);
  },
  async door(page) {
    await page.goto('/admin/veranstaltungen?tenant=kulturamt');
    await page.getByRole('button', { name: /Aktionen.*Festkonzert/ }).click();
    await page.getByRole('menuitem', { name: 'Einlass' }).click();
    await page.getByRole('button', { name: 'Haupteingang: Zurückziehen' }).waitFor();
  },
  async 'box-office'(page) {
    await page.goto('/admin/abendkasse?tenant=kulturamt');
    await page.getByRole('link', { name: /Festkonzert/ }).click();
    await page.getByText('Wählen Sie Tickets mit den Zifferntasten.').waitFor();
    for (const key of ['1', '1', '2']) await page.keyboard.press(key);
  },
  async 'waiting-list'(page) {
    await page.goto('/admin/warteliste?tenant=kulturamt');
    await page.getByText('Wanda Wartemann').first().waitFor();
  },
  async billing(page) {
    await open(page, 'sammelrechnungen');
    await page.getByText(/^Vorschau: zusammen/).waitFor();
  },
  async payments(page) {
    await open(page, 'offene-posten');
    await firstRow(page).getByText(/€/).first().click();
    await press(page, 'Zahlung erfassen');
    await page.getByRole('dialog').getByLabel('Betrag').waitFor();
  },
  async account(page, api) {
    const params = { tenantId: 'sportamt' };
    const payments = await api('GET /api/{tenantId}/ledger', { params });
    const { customerId } = payments.toSorted((a, b) => b.shares.length - a.shares.length)[0];
    await open(page, `kunden/${customerId}`);
    await firstRow(page).waitFor();
  },
  async deposit(page) {
    await open(page, 'buchungen', `status=confirmed&sort=timeBegin&timeBegin=${instantAt(monday)}`);
    await firstRow(page).getByText('freigegeben').click();
    await press(page, 'Forderung hinzufügen');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Art').selectOption('deposit');
    await dialog.getByLabel('Betrag').fill('200');
    await dialog.getByLabel('Text').fill('Kaution für den Schlüssel');
  },
  async reports(page) {
    await open(page, 'berichte');
    await page.getByText('Auslastung').first().waitFor();
  },
  async 'bank-statement'(page) {
    await open(page, 'kasse', 'tab=kontoauszuege');
    await page
      .getByText(/^Erste Rate/)
      .first()
      .click();
  },
  async letting(page) {
    await page.goto('/admin/vermietungen?tenant=kulturamt');
    await firstRow(page).getByText('Endabrechnung').click();
    await page.getByRole('button', { name: 'Abrechnen', exact: true }).waitFor();
  },
  async fees(page, api) {
    const [schedule] = await api('GET /api/{tenantId}/fee-schedules', { params: { tenantId: 'sportamt' } });
    await open(page, `entgelte/ordnung/${schedule.id}`);
    await page.getByRole('region', { name: 'Rechner' }).getByText('Gesamt').waitFor();
  },
  async offers(page) {
    await open(page, 'raeume');
    await page.getByRole('article').first().waitFor();
  },
  async import(page) {
    const clubs = ['TV Musterstadt', 'Judo-Club', 'Volkshochschule', 'SV Beispieldorf'];
    const rows = ['Hallendrittel A', 'Hallendrittel B', 'Hallendrittel C'].flatMap((hall, place) =>
      ['Mo', 'Di', 'Mi', 'Do', 'Fr'].flatMap((day, index) =>
        ['16:00-17:30', '17:30-19:00'].map((time, slot) =>
          [hall, day, time, clubs[(place + index + 2 * slot) % 4]].join(';'),
        ),
      ),
    );
    await open(page, 'import');
    await chooseImportFile(page, 'Buchungen', 'Hallenplan.csv', ['Halle;Wochentag;Uhrzeit;Verein', ...rows].join('\n'));
    await page.getByLabel('Erster Tag').fill(formatDate(addDays(monday, 420)));
    await page.getByLabel('Letzter Tag').fill(formatDate(addDays(monday, 503)));
    await page.getByText('Feiertage auslassen').click();
    await page.getByRole('table', { name: 'Wochenplan' }).waitFor();
  },
};

for (const [name, arrange] of Object.entries(scenes)) {
  test(name, async ({ page, api }) => {
    await signIn(page);
    await arrange(page, api);
    await photographChapter(page, name);
  });
}
