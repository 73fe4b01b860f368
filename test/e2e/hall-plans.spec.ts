import { formatDate } from '#common/domain/format.ts';
import { weekdayOf } from '#common/domain/time.ts';
import { weekdayNames } from '#common/domain/weekdays.ts';
import { day, period } from '#test/support/api.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { bookingBody } from '#test/support/factories.ts';
import { openOffice } from '#test/support/portal.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test('a full week opens as the plan, which is grouped, printed, searched and published', async ({ page, api }) => {
  const office = await openOffice(api);
  const { tenantId } = office;
  const params = { tenantId };
  const room = (title, more) => office.offer({ title, allowRecurringBooking: true, ...more });
  const book = (what, more) =>
    api('PUT /api/{tenantId}/bookings', { params, body: bookingBody(what, { isCommitted: true, ...more }) });
  const parts = [await room('Nordhalle A'), await room('Nordhalle B')];
  const hall = await room('Nordhalle', { relatedBookableIds: parts.map(({ id }) => id), tags: ['Nord'] });
  const court = await room('Bolzplatz', { amount: 9 });
  const recurringBooking = { repeatUnit: 'week', repeatUntil: day(14) };
  const { series } = await book(hall, { company: 'TSV Plan', recurringBooking });
  await api('POST /api/{tenantId}/bookings/{id}/reject', {
    params: { tenantId, id: series.dates[1].bookingId },
    body: {},
  });
  await Promise.all([1, 2, 3, 4].map(() => book(court, period('19:00', '20:00'))));
  const dialog = page.getByRole('dialog');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const choose = async (name) => {
    await press('Weitere Aktionen des Plans');
    await page.getByRole('menuitem', { name }).click();
  };

  await signIn(page);
  await page.goto(`/admin/buchungen?tenant=${tenantId}&date=${day()}`);
  await page.getByRole('radio', { name: 'Kalender' }).click();
  await expect(page.getByRole('row', { name: /^Nordhalle/ }).getByRole('button')).toHaveText([/TSV Plan/]);

  await choose('Neue Ansicht');
  await dialog.getByLabel('Name').fill('Bezirke');
  await press('Mehrere Hallen als Gruppe hinzufügen');
  await page.getByRole('menuitem', { name: /„Nord“/ }).click();
  await expectAccessible(page);
  await press('Speichern');
  await expect(page.getByRole('rowheader')).toHaveText(['Nord', /Nordhalle/]);

  await page.getByRole('radio', { name: 'Typische Woche' }).click();
  await page.getByRole('button', { name: /TSV Plan.*1 Termin weicht ab/ }).click();
  await expect(dialog.getByRole('listitem')).toContainText(`${formatDate(day(7))}entfällt`);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+p');
  await dialog.getByLabel('Papier', { exact: true }).selectOption('A3');
  await expect(page.getByRole('region', { name: 'Vorschau' })).toContainText(/Bezirke.*TSV Plan.*entfällt/);
  expect((await page.pdf({ preferCSSPageSize: true })).toString()).toMatch(/MediaBox \[0 0 119\d/);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+Shift+e');
  const saving = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Exportieren' }).click();
  expect((await saving).suggestedFilename()).toMatch(/^Typische Woche .*\.xlsx$/);

  await choose('Öffentlicher Belegungsplan');
  await dialog.getByText('TSV Plan').click();
  await press('Auswahl speichern');
  await expect(page.getByText('Auswahl gespeichert')).toBeVisible();
  await expectAccessible(page);
  const link = await dialog.getByRole('textbox', { name: 'Link zum Belegungsplan' }).inputValue();
  await press('Schließen');

  await page.keyboard.press('f');
  await press(weekdayNames[weekdayOf(day())]);
  await page.getByLabel('Erster Tag').fill(formatDate(day()));
  await page.getByLabel('Letzter Tag').fill(formatDate(day(14)));
  await page.getByLabel('Größe', { exact: true }).selectOption('ab 2 Halleneinheiten');
  await expect(page.getByRole('row', { name: /Nordhalle/ })).toHaveText([/1 von 3.*belegt am/]);
  await expectAccessible(page);
  await page.getByRole('button', { name: '16:00–18:00: 3 von 3' }).click();
  await dialog.getByLabel('Name', { exact: true }).fill('Frieda Früh');
  await press('Speichern');
  await expect(page.getByRole('button', { name: '20:00–22:00: 3 von 3' })).toBeVisible();

  await page.getByRole('link', { name: 'Buchungen', exact: true }).click();
  await expect(page.getByLabel('Gespeicherte Ansicht').locator(':checked')).toHaveText('Bezirke');

  await page.goto(`${link}&date=${day()}`);
  await expect(page.getByRole('listitem')).toHaveText([/16:00–18:00\s+Belegt/, /18:00–20:00\s+TSV Plan/]);
  await expectAccessible(page);

  await page.goto(`/objektanzeige?search=Nordhalle&tags=Nord&date=${day()}`);
  await page.getByRole('combobox', { name: /^Von/ }).selectOption('20:00');
  await page.getByLabel('Jede Woche bis').fill(day(14));
  await page.getByRole('listitem').filter({ hasText: 'Alle 3 Termine frei' }).getByRole('link').click();
  await press('Weiter');
  await expect(page.getByRole('main')).toContainText('3 Termine');
});
