import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { field, press } from '#test/support/controls.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { checkoutPath, fillContact, hoursOn, nextMonth, openOffice, order } from '#test/support/portal.ts';

test("a club answers the office's questions, loses an hour to a match, and is written to", async ({
  page,
  api,
  smtp,
  consoleErrors,
}) => {
  const office = await openOffice(api, { capabilities: ['questions'] });
  const params = { tenantId: office.tenantId };
  const hall = await office.offer({ autoCommitBooking: true });
  const match = await office.book(hall, hoursOn(nextMonth(), '20:00', '22:00'));
  await api('PUT /api/{tenantId}/questions', { params, body: { questions: [{ label: 'Lizenz', type: 'file' }] } });
  const mail = uniqueMail('verein');
  await signIn(page);

  await page.goto(`/admin/eigene-felder?tenant=${office.tenantId}`);
  await press(page, 'Feld hinzufügen');
  const added = page.getByRole('listitem', { name: 'Feld 2' });
  await field(added, 'Bezeichnung').fill('Teilnehmende');
  await field(added, 'Art').selectOption('Zahl');
  consoleErrors.allow(/ERR_FAILED/);
  await loseAnswer(page, /\/questions$/);
  await press(page, 'Speichern');
  await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  await added.getByText('Pflichtfeld im Portal').click();
  await press(page, 'Speichern');
  await expect(page.getByRole('alert')).toContainText('Was Sie seitdem geändert haben');
  await press(page, 'Speichern');
  await expect(added).toContainText('{{ felder.teilnehmende }}');
  await expectAccessible(page);

  await page.goto(checkoutPath(hall, hoursOn(nextMonth(), '17:00', '20:00')));
  await fillContact(page, mail);
  await page
    .getByLabel('Lizenz')
    .setInputFiles({ name: 'Lizenz.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4\n') });
  await expect(page.getByRole('button', { name: 'Lizenz.pdf entfernen' })).toBeVisible();
  await press(page, 'Zahlungspflichtig buchen');
  await expect(field(page, 'Teilnehmende')).toBeFocused();
  await expectAccessible(page);
  await field(page, 'Teilnehmende').fill('18');
  const id = await order(page);

  await page.goto(`/admin/buchungen?tenant=${office.tenantId}&view=list&id=${match.id}`);
  await press(page, 'Bearbeiten');
  const editor = page.getByRole('dialog', { name: /bearbeiten/ });
  await field(editor, 'Teilnehmende').fill('120');
  await editor.locator('[data-field="timeBegin"] input').last().fill('19:00');
  await press(editor, 'Andere verdrängen …');
  const displacing = page.getByRole('dialog', { name: 'Andere Buchungen verdrängen' });
  await expect(displacing.getByRole('row', { name: id })).toContainText(/Behält 17:00–19:00 Uhr.*23,80\s€ statt 35,70/);
  await field(displacing, 'Grund').fill('Pokalspiel');
  await expectAccessible(page);
  // A colleague saves the match meanwhile, which leads back to the form.
  await api('PUT /api/{tenantId}/bookings', { params, body: { id: match.id, internalNote: 'Mit Tribüne' } });
  await press(displacing, 'Verdrängen und speichern');
  await expect(displacing).toBeHidden();
  await press(editor, 'Andere verdrängen …');
  await field(displacing, 'Grund').fill('Pokalspiel');
  await press(displacing, 'Verdrängen und speichern');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Details' })).toContainText(/19:00–21:00.*Teilnehmende120/);
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Mit Tribüne');

  await page.getByRole('row', { name: /Erika Beispiel/ }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Nachricht schreiben' }).click();
  const writing = page.getByRole('dialog', { name: 'Nachricht schreiben' });
  await field(writing, 'Betreff').fill('Parkplatz');
  await writing.getByRole('textbox', { name: 'Nachricht' }).fill('am Spieltag ist der Parkplatz voll.');
  await expect(writing.getByRole('region', { name: 'Vorschau der E-Mail' })).toContainText(
    /Parkplatz voll.*17:00–19:00/,
  );
  await expectAccessible(page);
  await press(writing, 'Senden');
  const { text } = await smtp.waitFor(
    ({ recipients, subject }) => recipients.includes(mail) && subject === 'Parkplatz',
  );
  expect(text).toContain('Guten Tag Erika Beispiel,\n\nam Spieltag ist der Parkplatz voll.');
});
