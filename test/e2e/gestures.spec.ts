/** What a drag asks before it acts, and what a form may claim after it is saved. */

import { clientFor, day, period } from '#test/support/api.ts';
import { invoicing } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { button, field, press, row } from '#test/support/controls.ts';
import { bookingBody } from '#test/support/factories.ts';
import { openOffice, uniqueWord } from '#test/support/portal.ts';

test.use({ viewport: { width: 1366, height: 768 } });

async function openDesk(page, api) {
  const office = await openOffice(api, invoicing);
  const params = { tenantId: office.tenantId };
  const at = ({ id }) => ({ params: { ...params, id } });
  await signIn(page);
  return {
    offer: (fields) => office.offer(fields),
    params,
    at,
    dialog: page.getByRole('dialog'),
    enter: ({ id }, more) =>
      api('PUT /api/{tenantId}/bookings', {
        params,
        body: {
          bookableItems: [{ bookableId: id, amount: 1 }],
          ...period('10:00', '12:00'),
          name: 'Mia Mobil',
          mail: 'mia@verein.example',
          ...more,
        },
      }),
    read: (booking) => api('GET /api/{tenantId}/bookings/{id}', at(booking)),
    open: (path) => page.goto(`/admin/${path}&tenant=${office.tenantId}`),
  };
}

test('a drag asks before it changes a price, issues a document or records money', async ({ page, api }) => {
  const { params, offer, enter, read, open, dialog } = await openDesk(page, api);
  const cleaning = await offer({ title: 'Reinigung', type: 'resource', amount: null, priceType: 'per-item' });
  const hall = await offer();
  const ballroom = await offer({ title: 'Saal', checkoutBookableIds: [{ bookableId: cleaning.id, mandatory: true }] });
  const states = [
    { id: 'new', name: 'Neu' },
    { id: 'check', name: 'Geprüft' },
    { id: 'paid', name: 'Bezahlt', actions: [{ type: 'bookingStatus', bookingStatus: ['paid'] }] },
  ];
  await api('PUT /api/{tenantId}/workflow', { params, body: { active: true, defaultState: 'new', states } });
  const booking = await enter(hall, { isCommitted: true, priceEur: 20 });

  await open(`buchungen?view=calendar&plan=true&zoom=week&date=${day()}`);
  const rooms = page.locator('.hall-scroll');
  const entry = rooms.getByRole('button', { name: /Mia Mobil/ }).first();
  await entry.hover();
  const [from, target] = [await entry.boundingBox(), await rooms.getByText('Saal', { exact: true }).boundingBox()];
  await page.mouse.down();
  await page.mouse.move(from.x + from.width / 2, target.y + target.height / 2, { steps: 6 });
  await page.mouse.up();
  await expect(dialog).toContainText(/Saal, Reinigung.*Neuer Preis35,70.*Stornorechnung über 20,00/);
  await expectAccessible(page);
  await press(dialog, 'Bisherigen Preis behalten');
  await press(page, 'Rückgängig');
  await expect(dialog).toContainText(/Stornorechnung über 20,00.*Rechnung über 20,00.*mia@verein.example/);
  await press(dialog, 'Abbrechen');
  const bookableItems = [{ bookableId: ballroom.id }, { bookableId: cleaning.id }];
  expect(await read(booking)).toMatchObject({ priceEur: 20, bookableItems });
  await page.keyboard.press('Control+z');
  await press(dialog, 'Rückgängig machen');
  await expect.poll(() => read(booking)).toMatchObject({ priceEur: 20, bookableItems: [{ bookableId: hall.id }] });

  // The second key may come before the first move is answered, and must not count as stale.
  await page.getByRole('radio', { name: 'Kanban' }).click();
  const cardIn = (name) => page.getByRole('region', { name, exact: true }).locator('.card-face');
  await cardIn('Neu').press('Shift+ArrowRight');
  await cardIn('Geprüft').press('Shift+ArrowRight');
  await expect(dialog).toContainText(/Zahlung über 20,00.*Zahlungsbeleg über 20,00/);
  await press(dialog, 'Abbrechen');
  await expect(cardIn('Geprüft')).toBeFocused();
  expect(await read(booking)).toMatchObject({ paidEur: 0, workflowStateId: 'check' });
  await cardIn('Geprüft').press('Shift+ArrowRight');
  await press(dialog, 'Verschieben');
  await expect.poll(() => read(booking)).toMatchObject({ paidEur: 20, workflowStateId: 'paid' });
});

test('a clerk sees what a decision and a save really do', async ({ page, api, baseURL }) => {
  const { params, at, offer, enter, read, open, dialog } = await openDesk(page, api);
  const hall = await offer({ amount: null });
  const mail = `${uniqueWord()}@verein.example`;
  const request = await enter(hall, { mail });
  await api('PUT /api/{tenantId}/customers', {
    params,
    body: { id: request.customerId, name: 'Mia Mobil', billing: 'collective' },
  });
  const unproved = await clientFor(baseURL)('POST /api/{tenantId}/checkout', {
    params,
    body: bookingBody(hall, { mail, name: 'Gast Fremd', paymentProvider: 'invoice' }),
  });

  await open(`buchungen?id=${request.id}`);
  await press(page, 'Buchung ablehnen');
  await api('POST /api/{tenantId}/bookings/{id}/commit', at(request));
  await press(dialog, 'Buchung ablehnen');
  await expect(dialog.getByRole('alert')).toContainText('(Status: freigegeben) wurde inzwischen geändert');
  await press(dialog, 'Buchung ablehnen');
  await expect(button(dialog, 'Buchung ablehnen')).toHaveAttribute('aria-busy', 'false');
  await press(dialog, 'Abbrechen');
  expect((await read(request)).state).toBe('confirmed');

  await row(page, unproved.id).click();
  await expect(page.getByText('Adresse unbestätigt.')).toBeVisible();
  await row(page, request.id).click({ modifiers: ['Control'] });
  await press(page, 'Nur 1 von 2 Buchungen freigeben');
  await expect(dialog).toContainText(`${mail}, 23,80`);
  await expectAccessible(page);
  await press(dialog, 'Abbrechen');

  await row(page, request.id).dblclick();
  await field(dialog, 'Interne Notiz').fill('Schlüssel liegt im Büro');
  await field(dialog, 'Preis').fill('0');
  await expect(dialog.getByRole('checkbox', { name: 'Bezahlt' })).toBeDisabled();
  await field(dialog, 'Preis').fill('600');
  await expect(field(dialog, 'Postleitzahl')).toHaveAttribute('aria-required', 'true');
  await field(dialog, 'Preis').fill('30');
  await press(dialog, 'Speichern');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Interne NotizSchlüssel liegt im Büro');
  await press(page, 'Bestätigung erneut senden');
  await expect(page.getByText(`Die Bestätigung geht an ${mail}.`)).toBeVisible();

  await open('mandanten?');
  await page.getByText('Workflow aktiv').click();
  await press(page, 'Speichern');
  await expect(page.getByText('Der Mandant ist gespeichert, der Workflow nicht.')).toBeVisible();
  await expect(page.getByText('erfolgreich gespeichert')).toHaveCount(0);
  await expect(page.getByRole('checkbox', { name: 'Workflow aktiv' })).toBeChecked();
});
