/** A checkout during which something else happens. */

import { formatDate } from '#common/domain/format.ts';
import { comeBack, expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { field, press } from '#test/support/controls.ts';
import { giroAccount } from '#test/support/giro-cockpit.ts';
import { checkoutPath, fillContact, hoursOn, nextMonth, openOffice, order, summaryOf } from '#test/support/portal.ts';

const ORDER = 'Zahlungspflichtig buchen';
const evening = hoursOn(nextMonth(), '18:00', '20:00');
const stock = { type: 'resource', isScheduleRelated: false, priceType: 'per-item', amount: null };

const bookingsOf = (api, { tenantId }) => api('GET /api/{tenantId}/bookings', { params: { tenantId } });

async function openCheckout(page, offer, period) {
  await page.goto(checkoutPath(offer, period));
  await fillContact(page);
  await expect(summaryOf(page).locator('[aria-busy="false"] .total')).toBeVisible();
}

test.describe('after a lost answer', () => {
  async function orderInVain(page, consoleErrors) {
    consoleErrors.allow(/ERR_FAILED/);
    await loseAnswer(page, /\/checkout$/);
    await press(page, ORDER);
    await expect(page.getByRole('alert')).toContainText('Keine Verbindung');
  }

  test('a reload leads to the booking', async ({ page, api, consoleErrors }) => {
    const office = await openOffice(api);
    await openCheckout(page, await office.offer(stock));
    await orderInVain(page, consoleErrors);
    await page.reload();
    const id = await page.locator('.booking-number').innerText();
    expect(await bookingsOf(api, office)).toMatchObject([{ id }]);
  });

  test('a changed form leads to the first booking and its payment', async ({ page, api, consoleErrors }) => {
    const office = await openOffice(api, { applications: [giroAccount] });
    // This server has no stand-in for the provider.
    await page.route(/\/payments$/, (route) => route.abort());
    await openCheckout(page, await office.offer({ autoCommitBooking: true }), evening);
    await orderInVain(page, consoleErrors);
    await fillContact(page, 'anders@verein.example');
    await press(page, ORDER);
    await expect(page.getByRole('button', { name: 'Jetzt bezahlen' })).toBeVisible();
    await expect(page.getByText('Ihr voriger Versuch ist doch angekommen')).toBeVisible();
    const [{ id, mail }, ...others] = await bookingsOf(api, office);
    expect([new URL(page.url()).searchParams.get('id'), mail, others]).toEqual([id, 'erika@verein.example', []]);
  });

  test('another offer is booked as usual', async ({ page, api, consoleErrors }) => {
    const office = await openOffice(api);
    await openCheckout(page, await office.offer(), evening);
    await orderInVain(page, consoleErrors);
    await openCheckout(page, await office.offer(stock));
    await order(page);
    expect(await bookingsOf(api, office)).toHaveLength(2);
  });

  test("the visitor's own booking is not shown as someone else's", async ({ page, api, consoleErrors }) => {
    const office = await openOffice(api);
    await openCheckout(page, await office.offer(), evening);
    await orderInVain(page, consoleErrors);
    await comeBack(page);
    await expect(page.getByText('Ihr voriger Versuch ist doch angekommen')).toBeVisible();
    await expectAccessible(page);
    const id = await page.locator('.booking-number').innerText();
    expect(await bookingsOf(api, office)).toMatchObject([{ id }]);
  });
});

test('series and coupon outlast the way through the sign-in', async ({ page, api, owner }) => {
  const office = await openOffice(api);
  await api('PUT /api/{tenantId}/coupons', {
    params: { tenantId: office.tenantId },
    body: { id: 'VEREIN', description: 'Vereine', type: 'percentage', discount: 50, maxAmount: 5 },
  });
  await openCheckout(page, await office.offer({ allowRecurringBooking: true }), evening);
  await page.getByText('Diesen Termin regelmäßig buchen').click();
  await page.locator('[name=repeatUntil]').fill(nextMonth(24));
  await press(page, 'Gutschein einlösen');
  await field(page, 'Gutscheincode').fill('VEREIN');
  await press(page, 'Einlösen');
  await expect(summaryOf(page)).toContainText('35,70 €');

  await page.getByRole('link', { name: 'Anmelden und Angaben übernehmen' }).click();
  await field(page, 'Passwort').fill(owner.password);
  await page.getByLabel('E-Mail').fill(owner.mail);
  await press(page.getByRole('main'), 'Anmelden');
  await expect(summaryOf(page)).toContainText('35,70 €');
  await order(page);
  expect((await bookingsOf(api, office)).map(({ priceEur }) => priceEur)).toEqual([11.9, 11.9, 11.9]);
});

test('a session that has ended books nothing as a guest', async ({ page, context, api }) => {
  const office = await openOffice(api);
  await signIn(page);
  await openCheckout(page, await office.offer(), evening);
  await expect(page.getByRole('button', { name: /Konto von/ })).toBeVisible();
  await context.clearCookies();
  await press(page, ORDER);
  await expect(summaryOf(page)).toContainText('Sie sind nicht mehr angemeldet');
  await expect(page.getByRole('link', { name: 'Anmelden und Angaben übernehmen' })).toBeVisible();
  expect(await bookingsOf(api, office)).toEqual([]);
});

test('an add-on and an agreement that the office adds meanwhile appear', async ({ page, api }) => {
  const office = await openOffice(api);
  const [hall, cleaning] = [await office.offer(), await office.offer({ ...stock, title: 'Reinigung' })];
  await openCheckout(page, hall, evening);
  await api('PUT /api/{tenantId}/bookables', {
    params: { tenantId: office.tenantId },
    body: {
      id: hall.id,
      checkoutBookableIds: [{ bookableId: cleaning.id, mandatory: true }],
      attachments: [{ title: 'Hausordnung', required: true, url: 'https://musterstadt.example/ordnung.pdf' }],
    },
  });
  await press(page, ORDER);
  await expect(summaryOf(page)).toContainText('35,70 €');
  await page.getByRole('checkbox', { name: /Hausordnung/ }).check();
  await order(page);
  expect(await bookingsOf(api, office)).toMatchObject([{ priceEur: 35.7 }]);
});

test('no ticket is sold for a date that its buyer has not seen', async ({ page, api }) => {
  const office = await openOffice(api);
  const params = { tenantId: office.tenantId };
  const on = (day) => ({ startDate: nextMonth(day), startTime: '19:00' });
  const attendees = { needsRegistration: true, priceCategories: [{ name: 'Karte', price: 10 }] };
  const { id, ticketIds } = await api('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: { isPublic: true, information: { name: 'Konzert', ...on(10) }, attendees },
  });
  await openCheckout(page, { ...params, id: ticketIds[0] });
  await api('POST /api/{tenantId}/events/{id}/postpone', {
    params: { ...params, id },
    body: { information: on(20), reason: 'Krankheit' },
  });
  await press(page, ORDER);
  await expect(page.getByRole('alert')).toContainText(formatDate(nextMonth(20)));
  expect(await bookingsOf(api, office)).toEqual([]);
  await order(page);
  expect(await bookingsOf(api, office)).toHaveLength(1);
});
