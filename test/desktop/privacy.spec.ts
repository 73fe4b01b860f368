import { readFile } from 'node:fs/promises';
import { period } from '#test/support/api.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { bookingBody, uniqueMail } from '#test/support/factories.ts';
import { createHall } from './hall.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test("an owner hands over a person's data, and erases all but the booking that is to come", async ({ page, api }) => {
  const { params } = await createHall(api);
  const room = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: { type: 'room', title: 'Raum', isScheduleRelated: true },
  });
  const mail = uniqueMail();
  const book = (more) => api('PUT /api/{tenantId}/bookings', { params, body: bookingBody(room, { mail, ...more }) });
  const [past, coming] = [await book(period('10:00', '11:00', -100)), await book()];

  await signIn(page);
  await page.goto(`/admin/datenschutz?tenant=${params.tenantId}`);
  await page.getByLabel('E-Mail-Adresse oder Kundennummer').fill(mail);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name: coming.id })).toBeVisible();
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Auskunft speichern' }).click(),
  ]);
  expect(JSON.parse(await readFile(await download.path(), 'utf8')).bookings).toMatchObject([
    { id: past.id },
    { id: coming.id },
  ]);

  await page.getByRole('button', { name: 'Daten löschen' }).click();
  await page.getByRole('button', { name: 'Endgültig löschen' }).click();
  await expect(page.getByText('Gelöscht, bis auf das, was noch gebraucht wird.')).toBeVisible();
  expect((await api('GET /api/{tenantId}/bookings', { params })).map(({ name }) => name).toSorted()).toEqual([
    'Anonymisiert',
    'Max Mustermann',
  ]);
});
