import { expect, expectAccessible, test } from '#test/support/browser.ts';
import {
  checkoutPath,
  expectNoSidewaysScrolling,
  fillContact,
  hoursOn,
  nextMonth,
  openOffice,
  order,
  phone,
  summaryOf,
} from '#test/support/portal.ts';

test.use(phone);

test('a club books a series around holidays and a taken date, and cancels one date', async ({ page, api, smtp }) => {
  const office = await openOffice(api);
  const hall = await office.offer({ allowRecurringBooking: true, isClosedInHolidayPeriods: true });
  await api('PUT /api/{tenantId}/holidays/settings', {
    params: { tenantId: office.tenantId },
    body: { periods: [{ name: 'Prüfferien', startDate: nextMonth(8), endDate: nextMonth(12) }] },
  });
  await office.book(hall, hoursOn(nextMonth(17), '18:30', '19:00'));

  await page.goto(checkoutPath(hall, hoursOn(nextMonth(3), '18:00', '20:00')));
  await page.getByRole('button', { name: 'Termin ändern' }).click();
  await expect(page.locator(`[data-date="${nextMonth(10)}"]`)).toHaveAccessibleName(/Prüfferien.*nicht verfügbar/);
  await page.getByLabel('Diesen Termin regelmäßig buchen').check();
  await page.getByLabel('Wiederholen bis').fill(nextMonth(24));
  const dates = page.getByRole('list', { name: 'Termine' }).getByRole('listitem');
  await expect(dates).toHaveText([/23,80/, /Prüfferien.*entfällt/, /belegt.*nicht verfügbar/, /23,80/]);
  await expect(summaryOf(page).locator('.total')).toContainText('47,60');
  await expect(page.getByText('Rivalin')).toHaveCount(0);

  await fillContact(page);
  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
  await expect(page.getByLabel('Nur verfügbare Termine buchen')).toBeFocused();
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
  await page.getByLabel('Nur verfügbare Termine buchen').check();
  const id = await order(page);

  async function followMail(words) {
    const { text } = await smtp.waitFor(({ subject }) => subject.includes(id) && subject.includes(words));
    await page.goto(/\/booking\/[^\s>\]]+/.exec(text)[0]);
  }
  await expect(page.getByRole('heading', { name: 'Bitte bestätigen Sie Ihre Buchung' })).toBeVisible();
  await followMail('Bitte bestätigen');
  await expect(dates).toHaveCount(4);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Buchung bestätigen' }).click();
  await expect(page.getByRole('heading', { name: 'Ihre Anfrage ist eingegangen' })).toBeVisible();

  await followMail('eingegangen');
  await page.getByLabel('Nachname').fill('Beispiel');
  await page.getByRole('button', { name: 'Buchung anzeigen' }).click();
  await dates.nth(1).getByRole('checkbox').check();
  await expectAccessible(page);
  await expectNoSidewaysScrolling(page);
  await page.getByRole('button', { name: 'Stornierung für 1 Termin anfordern' }).click();

  await followMail('Stornierung');
  await expect(dates).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole('button', { name: '1 Termin jetzt stornieren' }).click();
  await expect(page.getByRole('heading', { name: '1 Termin ist storniert' })).toBeVisible();
  const { bookings } = await api('GET /api/{tenantId}/recurring-bookings/{id}', {
    params: { tenantId: office.tenantId, id },
  });
  expect(bookings.map(({ isRejected }) => isRejected)).toEqual([false, true]);
});
