import { formatDate } from '#common/domain/format.ts';
import { day, period } from '#test/support/api.ts';
import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { openOffice } from '#test/support/portal.ts';

test.use({ viewport: { width: 1366, height: 768 } });
test.beforeEach(({ page }) => signIn(page));

/** The grid draws its entries anew with every answer, so one can be gone while it is measured. */
const middleOf = async (locator) => {
  let box;
  await expect.poll(async () => (box = await locator.boundingBox())).not.toBeNull();
  const { x, y, width, height } = box;
  return { x: x + width / 2, y: y + height / 2, width, height };
};

async function drag(page, from, to, beforeDrop = async () => {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await beforeDrop();
  await page.mouse.up();
}

const readerOf =
  (api, { tenantId, id }) =>
  () =>
    api('GET /api/{tenantId}/bookings/{id}', { params: { tenantId, id } });

test('an entry is dragged to another day, undone, and springs back from a taken time', async ({
  page,
  api,
  consoleErrors,
}) => {
  const office = await openOffice(api);
  const hall = await office.offer();
  const stored = readerOf(api, await office.book(hall, period('10:00', '12:00'), { name: 'Mia Mobil' }));
  const rival = await office.book(hall, period('10:00', '12:00', 3));
  await page.goto(`/admin/buchungen?tenant=${office.tenantId}&view=calendar&date=${day()}`);
  const entry = page.locator('.calendar-entry', { hasText: 'Mia Mobil' });
  const home = await middleOf(entry);
  const taken = await middleOf(page.locator('.calendar-entry', { hasText: 'Rita Rivalin' }));
  await expectAccessible(page);

  // Just past the full hour: where an entry is gripped must not change its time.
  const grip = { ...home, y: home.y + 4 };
  await drag(page, grip, { ...grip, x: home.x + (taken.x - home.x) / 3 });
  await expect.poll(stored).toMatchObject(period('10:00', '12:00', 1));
  // The answer to the undoing is lost. The step stays, and the second try learns that it has arrived.
  consoleErrors.allow(/ERR_FAILED/);
  await loseAnswer(page, /\/bookings$/);
  await page.getByRole('button', { name: 'Rückgängig' }).click();
  await expect(page.getByText(/vielleicht ist Ihr Versuch trotzdem angekommen/).first()).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(page.getByText('Verschieben rückgängig gemacht').first()).toBeVisible();
  await expect.poll(stored).toMatchObject(period('10:00', '12:00'));
  await expect.poll(() => middleOf(entry)).toEqual(home);

  // A booking that comes in during the drag must not swallow the drop.
  await drag(page, grip, { ...grip, x: taken.x }, async () => {
    await office.book(hall, period('15:00', '16:00', 5));
    await expect(page.getByRole('contentinfo')).toContainText('3 Buchungen');
  });
  await expect(page.getByText(`Im Weg: Buchung ${rival.id}`).first()).toBeVisible();
  await expect(entry).toHaveCount(1);
  await expect.poll(() => middleOf(entry)).toEqual(home);

  await entry.press('Enter');
  await expect(page.getByRole('menuitem', { name: 'Details anzeigen' })).toBeFocused();
  await expect(page.getByRole('menuitem', { name: 'Buchung freigeben' })).toContainText('Strg+Eingabe');
  await page.keyboard.press('Control+Enter');
  await expect(entry.locator('.entry-label')).toHaveAttribute('data-state', 'confirmed');
  await expect(page.getByRole('region', { name: 'Details' })).toHaveCount(0);
});

test('in the plan an entry is lengthened and changes its room, and a drag books a series', async ({ page, api }) => {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const hall = await office.offer({ bufferAfterMinutes: 30, allowRecurringBooking: true, depositEur: 50 });
  const annex = await office.offer({ title: 'Anbau' });
  const stored = readerOf(api, await office.book(hall, period('10:00', '12:00')));
  await office.book(hall, period('18:00', '19:00', 14));
  await api('PUT /api/{tenantId}/holidays/settings', {
    params,
    body: { periods: [{ name: 'Prüfferien', startDate: day(7), endDate: day(7) }] },
  });
  await page.goto(`/admin/buchungen?tenant=${office.tenantId}&view=calendar&plan=true&zoom=day&date=${day()}`);
  const entry = page.locator('.hall-block');
  const hour = (await middleOf(entry)).width / 2;
  await expect(page.getByTitle(/^Puffer: .*12:00–12:30/)).toBeVisible();
  await expectAccessible(page);

  const grip = await middleOf(entry.locator('[data-grip="end"]'));
  await drag(page, grip, { ...grip, x: grip.x + hour });
  await page.getByRole('button', { name: 'Neuen Preis übernehmen' }).click();
  await expect(page.getByTitle(/^Puffer: .*13:00–13:30/)).toBeVisible();
  expect(await stored()).toMatchObject({ ...period('10:00', '13:00'), priceEur: 35.7 });

  const at = await middleOf(entry);
  await drag(page, at, { ...at, y: (await middleOf(page.locator(`[data-room="${annex.id}"]`))).y });
  await expect.poll(stored).toMatchObject({ ...period('10:00', '13:00'), bookableItems: [{ bookableId: annex.id }] });

  await drag(page, { ...at, x: at.x + 6.5 * hour }, { ...at, x: at.x + 8.5 * hour });
  const form = page.getByRole('dialog', { name: 'Buchung erstellen' });
  await form.getByText('Wiederkehrende Buchung').click();
  await form.getByLabel('Wiederholen bis').fill(formatDate(day(21)));
  await form.getByText('Ferien auslassen').click();
  await expect(form.getByRole('region', { name: 'Vorschau der Termine' }).locator('tbody tr')).toHaveText([
    /18:00–20:00.*frei.*23,80/,
    /entfällt Prüfferien/,
    /Konflikt.*Rita Rivalin/,
    /frei/,
  ]);
  await expect(form.getByText('dazu 50,00 € Kaution je Termin')).toBeVisible();
  await form.getByLabel('Name', { exact: true }).fill('Sven Serie');
  await form.getByRole('button', { name: 'Speichern' }).click();
  await expect(form.getByRole('alert')).toContainText('Sie müssen diese Option bestätigen');
  await form.getByText('Nur verfügbare Termine buchen', { exact: true }).click();
  await expectAccessible(page);
  await form.getByRole('button', { name: 'Speichern' }).click();

  await entry.filter({ hasText: 'Sven Serie' }).click();
  await page.getByRole('menuitem', { name: 'Wiederkehrende Buchung anzeigen' }).click();
  await expect(page.locator('.series-cards')).toContainText('2 Termine, 47,60');
  await page.getByRole('button', { name: 'Serie ändern' }).click();
  await page.getByLabel('Ende der Serie').fill(formatDate(day(28)));
  await expect(page.locator('.dates-preview output')).toContainText('1 Termin');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Speichern' }).click();
  await expect(page.locator('.series-cards')).toContainText('3 Termine, 71,40');

  await page.getByRole('button', { name: 'Serie fortführen' }).click();
  await page.getByLabel('Fortführen bis').fill(formatDate(day(42)));
  await page.getByRole('button', { name: 'Fortführen', exact: true }).click();
  await expect(page.locator('.series-cards')).toContainText(
    `${formatDate(day(42))}Gebucht vonSven SerieUmfang2 Termine`,
  );
  await expectAccessible(page);
});

test('a workflow is set up, and its cards are moved by mouse and by keyboard', async ({ page, api }) => {
  const office = await openOffice(api);
  const hall = await office.offer();
  await page.goto(`/admin/mandanten?tenant=${office.tenantId}`);
  await page.getByText('Workflow aktiv').click();
  for (const [index, name] of ['Neu', 'Zugesagt'].entries()) {
    await page.getByRole('button', { name: 'Status hinzufügen' }).click();
    await page.getByRole('textbox', { name: `Status ${index + 1}` }).fill(name);
  }
  await page.getByRole('button', { name: 'Aktion hinzufügen' }).last().click();
  await page.locator('.workflow-action select').first().selectOption('bookingStatus');
  await page.locator('.workflow-action input').click();
  await page.getByRole('option', { name: 'Buchung freigeben' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Speichern', exact: true }).click();
  await expect(page.getByText('Nicht gespeicherte Änderungen')).toBeHidden();
  await expectAccessible(page);

  const params = { tenantId: office.tenantId };
  const declined = await office.book(hall, period('18:00', '20:00'), { name: 'Lars Leer' });
  await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id: declined.id }, body: {} });
  const stored = readerOf(api, await office.book(hall, period('18:00', '20:00'), { name: 'Mia Mobil' }));
  await page.getByRole('link', { name: 'Buchungen', exact: true }).click();
  await page.getByRole('radio', { name: 'Kanban' }).click();
  const [fresh, promised] = ['Neu', 'Zugesagt'].map((name) => page.getByRole('region', { name, exact: true }));
  const cardOf = (name, column = page) => column.locator('.card-face', { hasText: name });

  await cardOf('Mia Mobil').dragTo(promised);
  await expect(cardOf('Mia Mobil', promised)).toContainText('freigegeben');
  await expectAccessible(page);

  await cardOf('Lars Leer').press('Shift+ArrowRight');
  await expect(page.getByText('Im Weg: Buchung').first()).toBeVisible();
  await expect(cardOf('Lars Leer', fresh)).toBeFocused();

  await cardOf('Mia Mobil').press('Shift+ArrowLeft');
  await expect(cardOf('Mia Mobil', fresh)).toBeFocused();
  await page.getByRole('button', { name: `Aktionen für ${(await stored()).id}` }).click();
  await page.getByRole('menuitem', { name: 'Archivieren' }).click();
  await expect.poll(stored).toMatchObject({ workflowStateId: 'archive' });
});

test('school holidays are read from a file, and stand in the calendar', async ({ page, api }) => {
  const { tenantId } = await openOffice(api);
  await page.goto(`/admin/ferien?tenant=${tenantId}`);
  const [first, after] = [day(1), day(3)].map((date) => date.replaceAll('-', ''));
  const entry = `BEGIN:VEVENT\nSUMMARY:Prüfferien\nDTSTART;VALUE=DATE:${first}\nDTEND;VALUE=DATE:${after}\nEND:VEVENT`;
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Aus Kalenderdatei' }).click();
  const buffer = Buffer.from(`BEGIN:VCALENDAR\n${entry}\nEND:VCALENDAR`);
  await (await choosing).setFiles({ name: 'ferien.ics', mimeType: 'text/calendar', buffer });
  await expect(page.getByLabel('Letzter Tag')).toHaveValue(formatDate(day(2)));
  await page.getByLabel('Bundesland').selectOption('Sachsen');
  await page.getByRole('button', { name: 'Speichern' }).click();
  await expect(page.getByRole('list', { name: 'Die nächsten Feiertage' })).toContainText('Buß- und Bettag');
  await expectAccessible(page);

  await page.goto(`/admin/buchungen?view=calendar&zoom=month&date=${day(1)}`);
  await expect(page.getByText('Prüfferien')).toBeVisible();
  await expectAccessible(page);
});
