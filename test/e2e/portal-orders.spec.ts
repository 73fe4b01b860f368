import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { checkoutPath, costs, hoursOn, nextMonth, openOffice, order, phone, summaryOf } from '#test/support/portal.ts';

test.use(phone);

test('what is ordered is what is shown: for whom, how paid, one date, and only by the button', async ({
  page,
  api,
  owner,
}) => {
  const applications = ['invoice', 'onSite'].map((id) => ({ id, active: true }));
  const office = await openOffice(api, { applications });
  const params = { tenantId: office.tenantId };
  const hall = await office.offer({ allowRecurringBooking: true, ...costs(150) });
  const club = await api('PUT /api/{tenantId}/customers', {
    params,
    body: { company: 'TSV Beispiel', bookerMails: [owner.mail] },
  });
  await signIn(page);

  const asSeries = page.getByLabel('Diesen Termin regelmäßig buchen');
  await page.goto(checkoutPath(hall, hoursOn(nextMonth(3), '18:00', '20:00')));
  await asSeries.check();
  await page.goto(checkoutPath(hall, hoursOn(nextMonth(5), '18:00', '20:00')));
  await expect(summaryOf(page).locator('.total')).toContainText('357,00');
  await expect(asSeries).not.toBeChecked();

  await page.getByRole('button', { name: 'Zahlungspflichtig buchen' }).click();
  await expect(summaryOf(page)).toContainText('Bitte wählen Sie, für wen Sie buchen.');
  await expect(summaryOf(page)).toContainText('Postleitzahl: Pflichtfeld');
  await expectAccessible(page);
  await page.getByLabel('TSV Beispiel').check();
  await page.getByLabel('Zahlung vor Ort').check();
  await page.reload();
  await expect(summaryOf(page)).toContainText(/Für\s*TSV Beispiel\s*Zahlung\s*Zahlung vor Ort/);

  const orders = [];
  page.on('request', (request) => request.url().endsWith('/checkout') && orders.push(request.postDataJSON()));
  await page.getByLabel('Telefon').press('Enter');
  await page.getByLabel('Telefon').fill('0123 456');
  const id = await order(page);
  expect(orders).toMatchObject([{ phone: '0123 456' }]);
  const booking = await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id } });
  expect(booking).toMatchObject({ customerId: club.id, paymentProvider: 'onSite', recurringBookingId: null });

  await api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: {} });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Ihre Anfrage wurde abgelehnt' })).toBeVisible();
});
