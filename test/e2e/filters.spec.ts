import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { day, period } from '#test/support/api.ts';
import { invoicing, pricedHall, weekly } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';

test('an unreadable day stops a run and a list, and export and print hold the week in view', async ({ page, api }) => {
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({ ...invoicing, name: `Amt ${randomUUID()}` }),
  });
  const params = { tenantId };
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: { type: 'room', title: 'Halle', isScheduleRelated: true, ...pricedHall },
  });
  const book = (more) => api('PUT /api/{tenantId}/bookings', { params, body: bookingBody(hall, more) });
  const { id, series } = await book({ ...weekly(3), company: 'TV Jahn', internalNote: 'Zahlt oft spät' });
  await book({ ...period('08:00', '09:00', 1), isRejected: true });
  const dialog = page.getByRole('dialog');
  await signIn(page);

  await page.goto(`/admin/sammelrechnungen?tenant=${tenantId}`);
  const issue = page.getByRole('button', { name: '1 Rechnung ausstellen' });
  const until = page.getByRole('textbox', { name: 'Bis' });
  await expect(issue).toBeEnabled();
  await until.pressSequentially('31.06.2027');
  await expect(issue).toBeDisabled();
  await page.reload();
  await expect(page.getByText('Bis: „31.06.2027“')).toBeVisible();
  await expect(until).toHaveValue('31.06.2027');
  await expect(issue).toBeDisabled();
  await expectAccessible(page);
  await until.fill(day(7));
  await expect(page.getByRole('row', { name: /TV Jahn.*47,60/ })).toBeVisible();

  const exportButton = page.getByRole('button', { name: 'Exportieren' });
  await page.goto(`/admin/buchungen?view=calendar&date=${day(2)}&id=${id}&isPayed=vielleicht`);
  await expect(exportButton).toBeDisabled();
  await page.getByRole('button', { name: 'Filter entfernen' }).click();
  await exportButton.click();
  await dialog.getByText('CSV (.csv)').click();
  const saving = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Exportieren' }).click();
  const csv = await readFile(await (await saving).path(), 'utf8');
  expect(csv.match(/^\w{4}-\w{4}/gm)).toEqual([id]);

  await page.getByRole('button', { name: 'Drucken' }).first().click();
  await expect(dialog).toContainText('TV Jahn');
  await expect(dialog).not.toContainText('Zahlt oft spät');
  await dialog.getByRole('radio', { name: 'Liste' }).click();
  await expect(dialog).toContainText('1 Buchung, Summe');
  await expect(dialog).not.toContainText(series.dates[1].bookingId);

  await page.goto('/objektanzeige?date=2027-06-31');
  await expect(page.getByRole('heading', { name: 'Das Datum ist nicht gültig' })).toBeVisible();
  await page.getByRole('button', { name: 'Jeder Tag' }).click();
  await expect(page.getByRole('region', { name: 'Ergebnisse' })).toBeVisible();
  await page.getByLabel('Frei oder geplant am').pressSequentially('1');
  await expect(page.getByRole('heading', { name: 'Das Datum ist nicht gültig' })).toBeVisible();
});
