import { randomUUID } from 'node:crypto';
import { formatDate } from '#common/domain/format.ts';
import { day, period } from '#test/support/api.ts';
import { invoicing, pricedHall, weekly } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';

async function buildOffice(api) {
  const tenant = await api('POST /api/tenants', { body: tenantInput({ ...invoicing, name: `Amt ${randomUUID()}` }) });
  const params = { tenantId: tenant.id };
  const room = (title) =>
    api('PUT /api/{tenantId}/bookables', {
      params,
      body: { type: 'room', title, isPublic: true, isScheduleRelated: true, ...pricedHall, amount: 1 },
    });
  const book = (what, more) => api('PUT /api/{tenantId}/bookings', { params, body: bookingBody(what, more) });
  return { params, book, hall: await room('Stadthalle'), gym: await room('Turnhalle') };
}

test('a hall with a series, a paid booking and an invoiced one is closed, and opened again', async ({
  page,
  api,
  smtp,
}) => {
  const { params, book, hall, gym } = await buildOffice(api);
  const club = await book(hall, { ...weekly(3), company: 'TV Jahn' });
  const paid = await book(hall, { ...period('18:00', '20:00', 1), name: 'Paula Zahl', isPayed: true });
  const billed = await book(hall, { ...period('18:00', '20:00', 2), name: 'Rudi Rechnung' });
  await book(gym, period('18:00', '20:00', 1));
  const dialog = page.getByRole('dialog');
  const row = (name) => dialog.getByRole('row', { name });
  await signIn(page);

  await page.goto(`/admin/sperrungen?tenant=${params.tenantId}`);
  await page.getByRole('button', { name: 'Jetzt sperren' }).click();
  await dialog.getByLabel('Grund').fill('Wasserschaden');
  await dialog.getByPlaceholder('Auswählen...').click();
  await page.getByRole('option', { name: 'Stadthalle' }).click();
  await dialog.getByRole('heading').click();
  for (const [name, offset] of [
    ['timeBegin', 0],
    ['timeEnd', 13],
  ]) {
    const date = dialog.locator(`[data-field="${name}"] input`).first();
    await date.fill(formatDate(day(offset)));
    await date.blur();
  }
  await expect(dialog.getByRole('status')).toHaveText(/3 verlegen · 1 stornieren · 23,80\s€ erstatten · 3 E-Mails/);
  await expect(row(/Paula Zahl/)).toContainText('kein Ersatz frei');
  await row(/Rudi Rechnung/)
    .getByRole('combobox')
    .selectOption('Stornieren');
  await expect(row(/Rudi Rechnung/)).toContainText('Stornorechnung');
  await expectAccessible(page);

  await book(hall, { ...period('08:00', '09:00', 3), name: 'Nora Neu' });
  await dialog.getByRole('button', { name: 'Sperren' }).click();
  await expect(dialog.getByRole('alert')).toContainText('Es wurde nichts gesperrt');
  await expect(row(/Nora Neu/)).toBeVisible();
  await expect(dialog.getByRole('status')).toContainText('3 verlegen · 2 stornieren');
  await dialog.getByRole('button', { name: 'Sperren' }).click();

  const details = page.getByRole('region', { name: 'Details' });
  await expect(details).toContainText(`${paid.id} abgesagt, 23,80`);
  await expectAccessible(page);
  const mailTo = ({ mail }) =>
    smtp.waitFor(({ recipients, subject }) => recipients.includes(mail) && subject.startsWith('Sperrung'));
  expect((await mailTo(club)).text.match(/Turnhalle/g)).toHaveLength(2);
  expect((await mailTo(billed)).text).toContain('Stornorechnung');

  await details.getByRole('link', { name: /offenen Posten/ }).click();
  await expect(page.getByRole('row', { name: /Paula Zahl.*23,80/ })).toBeVisible();
  await page.goto(`/admin/buchungen?view=calendar&plan=true&zoom=week&date=${day(0)}`);
  await expect(page.getByRole('row', { name: /Stadthalle/ })).toContainText('Gesperrt: Wasserschaden');
  await expect(page.getByRole('row', { name: /^Turnhalle/ })).toContainText('TV Jahn');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Sperrungen' }).click();
  // The plan stays until the list has loaded, and its rows name the reason too.
  await page.getByRole('gridcell', { name: 'Wasserschaden', exact: true }).click();
  await details.getByRole('button', { name: 'Sperrung aufheben' }).click();
  await dialog.getByRole('button', { name: 'Aufheben' }).click();
  await expect(page.getByRole('row', { name: /aufgehoben/ })).toBeVisible();
  expect((await book(hall)).state).toBe('confirmed');
});

test('an event is postponed and then called off, and the portal says so', async ({ page, api, context }) => {
  const { params, book, hall } = await buildOffice(api);
  const event = await api('PUT /api/{tenantId}/events', {
    params,
    query: { withTickets: true },
    body: {
      isPublic: true,
      information: { name: 'Winterball', startDate: day(0), startTime: '19:00', endDate: day(0), endTime: '22:00' },
      eventLocation: { select: hall.id, name: 'Stadthalle' },
      eventOrganizer: { name: 'Kulturamt' },
      attendees: { needsRegistration: true, maxAttendees: 80, priceCategories: [{ name: 'Karte', price: 12 }] },
    },
  });
  await book({ id: event.ticketIds[0] }, { isPayed: true });
  const dialog = page.getByRole('dialog');
  const portal = await context.newPage();
  async function choose(name) {
    await page.getByRole('button', { name: 'Winterball', exact: true }).click({ button: 'right' });
    await page.getByRole('menuitem', { name }).click();
  }
  await signIn(page);

  // Like one from the simple form it has no address for its place, and can be saved all the same.
  await page.goto(`/admin/veranstaltungen/edit?id=${event.id}&tenant=${params.tenantId}`);
  await page.getByLabel('Teasertext').fill('Mit Kapelle');
  await page.getByRole('button', { name: 'Änderungen übernehmen' }).click();
  await expect(page.getByText('Veranstaltung gespeichert')).toBeVisible();

  await page.goto('/admin/veranstaltungen');
  await choose('Verschieben');
  await dialog.getByLabel('Startdatum').fill(formatDate(day(7)));
  await dialog.getByLabel('Grund').fill('Die Kapelle ist krank.');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Verschieben' }).click();
  await expect(dialog).toBeHidden();
  await portal.goto(`/event-detail/${event.id}`);
  await expect(portal.getByText(`Verlegt vom ${formatDate(day(0))}`)).toBeVisible();
  await expect(portal.getByLabel('Anzahl Karte', { exact: true })).toBeVisible();

  await choose('Absagen');
  await expect(dialog).toContainText(/1 Buchung, 12,00\s€ zu erstatten/);
  await dialog.getByLabel('Grund').fill('Sturmwarnung');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Absagen' }).click();
  await expect(page.getByText('abgesagt', { exact: true })).toBeVisible();
  await portal.reload();
  await expect(portal.getByText('Sturmwarnung')).toBeVisible();
  await expect(portal.getByRole('region', { name: /Tickets|Teilnahme/ })).toContainText('keine Tickets mehr');
  await expectAccessible(portal);
});
