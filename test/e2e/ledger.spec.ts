/** A customer's account, and what staff do with the money on it. */

import { randomUUID } from 'node:crypto';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { invoicing, postalAddress, pricedHall } from '#test/support/billing.ts';
import { expect, expectAccessible, loseAnswer, signIn, test } from '#test/support/browser.ts';
import { button, field, fill, press, row, sideMenu, toggle } from '#test/support/controls.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { hoursOn } from '#test/support/portal.ts';

async function openBooks(page, api) {
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({ ...invoicing, name: `Amt ${randomUUID()}` }),
  });
  const params = { tenantId };
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: { type: 'room', title: 'Festhalle', isScheduleRelated: true, ...pricedHall },
  });
  await signIn(page);
  return {
    params,
    dialog: page.getByRole('dialog').last(),
    addCustomer: (company) =>
      api('PUT /api/{tenantId}/customers', {
        params,
        body: { company, mail: `${randomUUID()}@verein.example`, ...postalAddress },
      }),
    book: ({ id, company }, more) =>
      api('PUT /api/{tenantId}/bookings', {
        params,
        body: bookingBody(hall, {
          customerId: id,
          company,
          priceEur: 100,
          isCommitted: true,
          paymentProvider: 'invoice',
          ...more,
        }),
      }),
    pay: ({ id }, amountEur) =>
      api('POST /api/{tenantId}/ledger', {
        params,
        body: { bookingIds: [id], amountEur, date: localDateOf(Date.now()), method: 'CASH' },
      }),
    readAccount: ({ id }) => api('GET /api/{tenantId}/customers/{id}/account', { params: { ...params, id } }),
    open: (path) => page.goto(`/admin/${path}${path.includes('?') ? '&' : '?'}tenant=${tenantId}`),
  };
}

const choose = (page, name) => page.getByRole('menuitem', { name }).click();

test('a deposit is charged, paid and partly kept, and the statement prints it', async ({
  page,
  api,
  consoleErrors,
}) => {
  const { addCustomer, book, open, dialog, readAccount } = await openBooks(page, api);
  const club = await addCustomer('TV Jahn');
  const { id } = await book(club);
  await open(`buchungen?id=${id}`);

  await press(page, 'Forderung hinzufügen');
  await field(dialog, 'Art').selectOption('Kaution');
  await fill(dialog, { Betrag: '200', Text: 'Schlüsselkaution' });
  await expectAccessible(page);
  consoleErrors.allow(/ERR_FAILED/);
  await loseAnswer(page, /\/charges$/);
  await press(dialog, 'Hinzufügen');
  await expect(dialog).toContainText('Verbindung');
  await press(dialog, 'Hinzufügen');
  await expect(page.getByText(/^300,00\s€ offen$/)).toBeVisible();
  await press(page, 'Forderung hinzufügen');
  await field(dialog, 'Art').selectOption('Kaution');
  await fill(dialog, { Betrag: '200', Text: 'Pfand' });
  await press(dialog, 'Hinzufügen');
  await expect(dialog).toContainText(/schon „Schlüsselkaution“ über 200,00/);
  await press(dialog, 'Nicht hinzufügen');

  await press(page, 'Zahlung erfassen');
  await press(dialog, 'Erfassen');
  await expect(page.getByText(/200,00\s€ verwahrt/)).toBeVisible();
  await page.getByRole('button', { name: /^Aktionen für Schlüsselkaution/ }).click();
  await choose(page, 'Kaution abrechnen');
  await toggle(dialog, 'Einen Betrag einbehalten');
  await fill(dialog, { Grund: 'Schaden am Parkett', Betrag: '85' });
  await expect(dialog).toContainText(/Rest: 115,00/);
  await expectAccessible(page);
  await press(dialog, 'Abrechnen');
  await expect(page.getByText(/115,00\s€ sind als ausgezahlt erfasst/)).toBeVisible();
  expect(await readAccount(club)).toMatchObject({ balanceEur: 0, depositEur: 0 });

  await page.getByRole('link', { name: 'Kundenkonto' }).click();
  await expect(page.getByRole('region', { name: 'Kontostand' })).toContainText('ausgeglichen');
  await expect(row(page, 'Schaden am Parkett')).toContainText('85,00');
  await expectAccessible(page);
  await press(page, 'Drucken');
  await expect(page.getByRole('region', { name: 'Vorschau' })).toContainText('Lindenweg 3');
  const paper = await textOf(await page.pdf({ preferCSSPageSize: true }));
  expect(paper).toMatch(/TV Jahn.*Schlüsselkaution.*300,00.*115,00.*Saldo: ausgeglichen/s);
  expect(paper).not.toContain('Dashboard');
});

test('a credit is set off and paid out, a rest is waived, and mistakes are taken back', async ({ page, api }) => {
  const { addCustomer, book, pay, open, dialog, readAccount, params } = await openBooks(page, api);
  const club = await addCustomer('Chor Frohsinn');
  const cancelled = await book(club, { priceEur: 60 });
  await pay(cancelled, 60);
  await api('POST /api/{tenantId}/bookings/{id}/reject', {
    params: { ...params, id: cancelled.id },
    body: { reason: 'Abgesagt' },
  });
  await book(club);
  const summary = page.getByRole('region', { name: 'Kontostand' });
  await open(`kunden?id=${club.id}`);
  await page.getByRole('link', { name: 'Kontoauszug und Belege' }).click();
  await expect(summary).toContainText(/40,00\s€ zu zahlen/);

  await press(summary, 'Guthaben verrechnen');
  await fill(dialog, { Betrag: '50' });
  await press(dialog, 'Verrechnen');
  await expect(summary).toContainText(/Zu erstatten10,00/);
  await press(summary, 'Guthaben auszahlen');
  await press(dialog, 'Erfassen');
  await expect(summary).toContainText(/50,00\s€ zu zahlen/);

  await page.getByRole('radio', { name: 'Offene Posten' }).click();
  await row(page, '50,00').getByText('offen', { exact: true }).click();
  await press(page, 'Niederschlagen oder erlassen');
  await field(dialog, 'Art').selectOption('Erlass');
  await fill(dialog, { Grund: 'Ratsbeschluss' });
  await expectAccessible(page);
  await press(dialog, 'Erlassen');
  await expect(page.getByText('Alles ausgeglichen')).toBeVisible();

  await press(summary, 'Forderung hinzufügen');
  await fill(dialog, { Betrag: '25', Text: 'Ersatzschlüssel' });
  await press(dialog, 'Hinzufügen');
  await expect(dialog).toBeHidden();
  await press(summary, 'Forderung hinzufügen');
  await fill(dialog, { Betrag: '25', Text: 'Schlüssel verloren' });
  await press(dialog, 'Hinzufügen');
  await expect(dialog).toContainText(/für diesen Kunden schon „Ersatzschlüssel“ über 25,00/);
  await press(dialog, 'Nicht hinzufügen');
  await page.getByRole('radio', { name: 'Kontoauszug' }).click();
  await row(page, 'Ersatzschlüssel').getByRole('button', { name: /^RE-/ }).click();
  await expect(dialog).toContainText('Ersatzschlüssel', { timeout: 30_000 });
  await press(dialog, 'Erneut senden');
  await press(dialog, 'Senden');
  await expect(page.getByText(`Der Beleg wird an ${club.mail} gesendet.`)).toBeVisible();
  await press(dialog, 'Dialog schließen');
  await press(row(page, 'Ersatzschlüssel'), 'Aktionen');
  await choose(page, 'Forderung zurücknehmen');
  await press(dialog, 'Zurücknehmen');
  await page.getByRole('radio', { name: 'Belege' }).click();
  await expect(page.getByRole('row', { name: /Stornorechnung.*25,00.*korrigiert RE-/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /RE-.*25,00.*storniert/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /Erstattungsbeleg.*10,00.*zu ZB-/ })).toBeVisible();

  // A payment against the balance from before would be refused.
  await expect(summary).toContainText('ausgeglichen');
  await press(summary, 'Vorauszahlung erfassen');
  await fill(dialog, { Betrag: '70' });
  await press(dialog, 'Erfassen');
  await expect(summary).toContainText(/70,00\s€ Guthaben/);
  await open('zahlungen');
  await press(page.getByRole('row', { name: /Zahlung Chor Frohsinn.*ZB-.*70,00/ }), 'Aktionen');
  await choose(page, 'Zahlung zurücknehmen');
  await press(dialog, 'Zurücknehmen');
  await expect(page.getByRole('row', { name: /zurückgenommen.*70,00/ })).toBeVisible();
  await expectAccessible(page);
  await field(page, 'Art').selectOption('Erlass');
  await expect(row(page, 'Chor Frohsinn')).toHaveText([/Erlass.*Ratsbeschluss.*50,00/]);
  expect(await readAccount(club)).toMatchObject({ balanceEur: 0, advanceEur: 0, openEur: 0 });
});

test('the editor asks who keeps the money, and before it takes a payment back', async ({ page, api }) => {
  const { addCustomer, book, pay, open, dialog, readAccount } = await openBooks(page, api);
  const [first, second] = [await addCustomer('TV Jahn'), await addCustomer('Chor Frohsinn')];
  const [passed, mistaken] = [await book(first), await book(first, { priceEur: 30 })];
  await pay(passed, 100);
  await pay(mistaken, 30);

  await open(`buchungen?id=${passed.id}`);
  await press(page, 'Bearbeiten');
  await dialog.getByRole('combobox', { name: 'Anderen Kunden wählen' }).pressSequentially('Chor');
  await page.getByRole('option', { name: /Chor Frohsinn/ }).click();
  await press(dialog, 'Speichern');
  await expect(dialog).toContainText('Bitte wählen Sie, was mit dem gezahlten Geld geschieht.');
  await dialog.getByText('Es geht mit der Buchung auf den neuen Kunden über.').click();
  await expectAccessible(page);
  await press(dialog, 'Speichern');
  await expect(dialog).toBeHidden();
  expect(await readAccount(second)).toMatchObject({ balanceEur: 0, entries: { length: 2 } });

  await open(`buchungen?id=${mistaken.id}`);
  await press(page, 'Bearbeiten');
  await toggle(dialog, 'Bezahlt');
  await expect(dialog).toContainText(/Zahlung über 30,00\s€ als irrtümlich erfasst/);
  await press(dialog, 'Abbrechen');
  await expect(dialog.getByRole('checkbox', { name: 'Bezahlt' })).toBeChecked();
  await toggle(dialog, 'Bezahlt');
  await press(dialog, 'Zurücknehmen');
  await press(dialog, 'Speichern');
  await expect(page.getByText(/^30,00\s€ offen$/)).toBeVisible();
  expect(await readAccount(first)).toMatchObject({ balanceEur: 30, refundEur: 0 });
});

test('money needs its own right, and a cashier needs no other', async ({ page, api }) => {
  const { addCustomer, book, open, dialog, params } = await openBooks(page, api);
  const club = await addCustomer('TV Jahn');
  const { id } = await book(club);
  await book(club, { priceEur: 40, billing: 'collective' });
  await open('dashboard');
  await expect(page.getByRole('link', { name: /100,00.€ Offene Zahlungen/ })).toBeVisible();
  await page.getByRole('link', { name: /40,00.€ Noch nicht berechnet/ }).click();
  await expect(row(page, 'TV Jahn')).toHaveText([/40,00/]);

  async function hire(role) {
    const user = { mail: `${randomUUID()}@musterstadt.example`, password: 'Erster-Arbeitstag-1' };
    await api('POST /auth/signup', {
      body: { id: user.mail, password: user.password, firstName: 'Lea', lastName: 'Lind' },
    });
    await api('PUT /api/users', { body: { id: user.mail, isVerified: true } });
    const { id: roleId } = await api('PUT /api/{tenantId}/roles', { params, body: role });
    await api('POST /api/tenants/{tenantId}/add-user', { params, body: { userId: user.mail, roles: [roleId] } });
    await signIn(page, user);
  }

  await api('PUT /api/tenants', { body: { id: params.tenantId, capabilities: ['lettings'] } });
  await hire({ name: 'Pforte', adminInterfaces: ['bookings'], manageBookings: { create: true } });
  await expect(sideMenu(page).getByRole('link', { name: 'Buchungen' })).toBeVisible();
  await expect(sideMenu(page).getByRole('link', { name: 'Vermietungen' })).toHaveCount(0);

  await hire({
    name: 'Vergabe',
    adminInterfaces: ['bookings'],
    manageBookings: { updateAny: true },
    manageBookables: { readAny: true },
    manageFinances: {},
  });
  await open(`buchungen?id=${id}`);
  await expect(page.getByText(/^100,00\s€ offen$/)).toBeVisible();
  await expect(page.getByRole('button', { name: /Zahlung erfassen|Forderung hinzufügen/ })).toHaveCount(0);
  await expect(sideMenu(page).getByRole('link', { name: 'Offene Posten' })).toHaveCount(0);
  await page.getByRole('button', { name: /^Rechnung RE-/ }).click();
  await expect(dialog).toContainText('Gesamtbetrag', { timeout: 30_000 });
  await expect(button(dialog, 'Erneut senden')).toBeDisabled();
  await press(dialog, 'Dialog schließen');
  await press(page, 'Bearbeiten');
  await expect(dialog.getByRole('checkbox', { name: 'Bezahlt' })).toBeDisabled();

  await hire({ name: 'Kasse', manageFinances: { updateAny: true } });
  await open('offene-posten');
  await row(page, '100,00').getByText('TV Jahn').dblclick();
  await press(dialog, 'Erfassen');
  await expect(row(page, '100,00')).toBeHidden();
  await page.getByRole('link', { name: club.id }).click();
  await expect(page.getByRole('region', { name: 'Kontostand' })).toContainText(/40,00\s€ zu zahlen/);
});

test('all that is overdue is reminded of at once, and a deposit goes back from the account', async ({ page, api }) => {
  const { addCustomer, book, pay, open, dialog, params } = await openBooks(page, api);
  const [club, choir] = [await addCustomer('TV Jahn'), await addCustomer('Chor Frohsinn')];
  const past = { paymentProvider: 'onSite', ...hoursOn(addDays(localDateOf(Date.now()), -3), '18:00', '20:00') };
  await book(club, past);
  await book(choir, past);
  const coming = await book(club, { priceEur: 40 });
  await open('offene-posten?status=overdue');
  await press(page, 'Alle erinnern');
  await expect(dialog).toContainText(/2 offene Posten über 200,00/);
  await press(dialog, 'Senden');
  await expect(page.getByRole('row', { name: /1×/ })).toHaveCount(2);

  const body = { bookingId: coming.id, kind: 'deposit', text: 'Schlüssel', amountEur: 50 };
  await api('POST /api/{tenantId}/charges', { params, body });
  await pay(coming, 90);
  await open(`kunden/${club.id}`);
  await page.getByRole('radio', { name: 'Kautionen' }).click();
  await expect(row(page, 'Schlüssel')).toBeVisible();
  await expectAccessible(page);
  await press(page, 'Kaution abrechnen');
  await toggle(dialog, 'Den Rest als ausgezahlt erfassen');
  await press(dialog, 'Abrechnen');
  await expect(page.getByRole('region', { name: 'Kontostand' })).toContainText(/Zu erstatten50,00/);
});
