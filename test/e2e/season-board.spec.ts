import { randomUUID } from 'node:crypto';
import { day } from '#test/support/api.ts';
import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { tenantInput } from '#test/support/factories.ts';

test('a clerk enters a wish, has a plan proposed, overrules it by dragging, and takes that back', async ({
  page,
  api,
  consoleErrors,
}) => {
  const tenant = await api('POST /api/tenants', { body: tenantInput({ name: `Amt ${randomUUID()}` }) });
  const params = { tenantId: tenant.id };
  const save = (kind, body) => api(`PUT /api/{tenantId}/${kind}`, { params, body });
  const hall = await save('bookables', { type: 'room', title: 'Jahnhalle', isScheduleRelated: true, amount: 1 });
  const [tv] = [await save('customers', { company: 'TV Jahn' }), await save('customers', { company: 'SC Beispiel' })];
  const days = { firstDay: day(30), lastDay: day(90), applyUntil: day(7) };
  const round = await save('seasons', { name: 'Winter', ...days, bookableIds: [hall.id], ranks: ['Jugend', 'Andere'] });
  const ofRound = { params: { ...params, id: round.id } };
  const options = [{ bookableIds: [hall.id], weekdays: [1], startTime: '18:00', endTime: '19:30' }];
  const body = { customerId: tv.id, group: 'Minis', rank: 1, minutes: 90, options };
  await api('PUT /api/{tenantId}/seasons/{id}/wishes', { ...ofRound, body });
  const [dialog, side] = [page.getByRole('dialog'), page.getByRole('region', { name: 'Details' })];
  const board = page.getByRole('table', { name: 'Typische Woche' });
  await signIn(page);

  await page.goto(`/admin/saisonvergabe?tenant=${tenant.id}`);
  await page.getByRole('link', { name: 'Winter' }).click();
  await page.getByRole('button', { name: 'Wunsch erstellen' }).click();
  await dialog.getByPlaceholder('Verein wählen...').pressSequentially('SC');
  await page.getByRole('option', { name: 'SC Beispiel' }).click();
  await dialog.getByPlaceholder('Einer dieser Räume genügt').click();
  await page.getByRole('option', { name: 'Jahnhalle' }).click();
  await dialog.getByLabel('Von', { exact: true }).fill('18');
  await dialog.getByLabel('Bis', { exact: true }).fill('19:30');
  await dialog.getByLabel('Gruppe').fill('Herren');
  await dialog.getByRole('button', { name: 'Montag' }).click();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Speichern' }).click();
  await expect(page.getByRole('row', { name: /SC Beispiel/ })).toContainText('Mo 18:00–19:30, Jahnhalle');

  await page.getByRole('radio', { name: 'Plan' }).click();
  await page.getByRole('button', { name: 'Vorschlag berechnen' }).click();
  await dialog.getByRole('button', { name: 'Berechnen' }).click();
  await expect(page.getByText('nachweislich der beste Plan')).toBeVisible({ timeout: 30_000 });
  await expect(board.getByRole('button', { name: /^TV Jahn, Minis · Mo 18:00/ })).toBeVisible();

  await side.getByRole('button', { name: /SC Beispiel, Herren/ }).hover();
  await page.mouse.down();
  await page.mouse.move(700, 500);
  await expect(side).toContainText('Die Zeit ging an eine Gruppe mit Rang 1 (Jugend), der Vorrang hat.');
  await board.getByRole('button', { name: /verdrängt TV Jahn, Minis/ }).hover();
  await page.mouse.up();
  await expect(dialog).toContainText('obwohl dieser Rang vorgeht');
  await dialog.getByLabel('Begründung').fill('Ratsbeschluss');
  await dialog.getByRole('button', { name: 'Zeit vergeben' }).click();
  await expect(board.getByRole('button', { name: /^SC Beispiel, Herren.*festgehalten/ })).toBeVisible();
  await expectAccessible(page);

  // The answer is lost, and so is the question after it. The second try must not take back the proposal too.
  consoleErrors.allow(/ERR_FAILED/);
  await loseAnswer(page, /undo$/);
  await loseAnswer(page, /undo$/);
  await page.keyboard.press('Control+z');
  await expect(page.getByText(/vielleicht ist Ihr Versuch trotzdem angekommen/)).toBeVisible();
  await expect(board.getByRole('button', { name: /^TV Jahn, Minis · Mo 18:00/ })).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(page.getByText(/^Zurückgenommen: SC Beispiel/)).toBeVisible();

  // A colleague's change shows by itself.
  const [time] = (await api('GET /api/{tenantId}/seasons/{id}/plan', ofRound)).times;
  await api('POST /api/{tenantId}/seasons/{id}/changes', {
    ...ofRound,
    body: { action: 'remove', wishId: time.wishId, slot: time },
  });
  await expect(board.getByRole('button', { name: 'Mo 18:00–19:30, Jahnhalle: frei' })).toBeVisible();
  await page.getByRole('radio', { name: 'Verlauf' }).click();
  await expect(page.getByRole('row', { name: /Ratsbeschluss/ })).toContainText('Verdrängt: TV Jahn, Minis');
});
