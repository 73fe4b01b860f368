/** A treasurer's quarter, from the invoices to the council's report. Every screen on the way has to show the same money. */

import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { sumBy } from 'es-toolkit';
import { toCents } from '#common/domain/money.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { centsIn } from '#test/support/accounting.ts';
import { invoicing, postalAddress, pricedHall } from '#test/support/billing.ts';
import { expect, expectAccessible, signIn, test } from '#test/support/browser.ts';
import { openScreen, press, row } from '#test/support/controls.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { hoursOn } from '#test/support/portal.ts';
import { query } from '#test/support/schema.ts';
import { buildCamt } from '#test/support/statements.ts';

const today = localDateOf(Date.now());
const quarter = { from: addDays(today, -91), until: today };

/** Three clubs have trained every week for twelve weeks, at 23,80 € a time. The choir has no mail address. */
async function buildTown(api) {
  const { id: tenantId } = await api('POST /api/tenants', {
    body: tenantInput({
      ...invoicing,
      name: `Amt ${randomUUID()}`,
      capabilities: ['treasury'],
      cashReferencePattern: '5100.{NNNNN}{P}',
      dunningLevels: [{ title: 'Mahnung', text: 'bitte zahlen Sie.', daysAfter: 1, feeEur: 2.5 }],
      dunningBudgetAccount: '1110.4562',
    }),
  });
  const save = (kind, body) => api(`PUT /api/{tenantId}/${kind}`, { params: { tenantId }, body });
  const hall = await save('bookables', { type: 'room', title: 'Festhalle', isScheduleRelated: true, ...pricedHall });
  const mail = `${randomUUID()}@verein.example`;
  const clubs = { 'TV Jahn': 'kasse@jahn.example', 'SC Blau': mail, 'Chor Frohsinn': '' };
  for (const [index, [company, address]] of Object.entries(clubs).entries()) {
    const { id: customerId } = await save('customers', { company, mail: address, ...postalAddress });
    const first = addDays(quarter.from, index);
    const recurringBooking = { repeatUnit: 'week', repeatUntil: addDays(first, 77) };
    const fields = { customerId, company, mail: address, isCommitted: true, recurringBooking };
    await save('bookings', bookingBody(hall, { ...hoursOn(first, '18:00', '20:00'), ...fields }));
  }
  return { tenantId, mail };
}

test('a quarter is billed, handed over, paid by statement and dunned, and all sums agree', async ({
  page,
  api,
  smtp,
  server,
}) => {
  const { tenantId, mail } = await buildTown(api);
  const params = { tenantId };
  const dialog = page.getByRole('dialog').last();
  const openTab = (name) => page.getByRole('tab', { name }).click();
  async function save(within, name) {
    const download = page.waitForEvent('download');
    await press(within, name);
    return readFile(await (await download).path());
  }
  const readCsv = (content) => parse(content, { delimiter: ';', columns: true, bom: true });
  await signIn(page);

  await test.step('bill', async () => {
    await page.goto(`/admin/sammelrechnungen?tenant=${tenantId}`);
    await press(page, '3 Rechnungen ausstellen');
    await expect(dialog).toContainText(/856,80/);
    await press(dialog, 'Ausstellen');
    await expect(page.getByRole('row', { name: /RE-.*285,60/ })).toHaveCount(3);
  });

  const handedOver = await test.step('hand over', async () => {
    await openScreen(page, 'Kasse');
    await press(page, 'Übergeben');
    await press(dialog, 'Übergeben');
    await expect(dialog).toContainText(/4240\.4321.*856,80/s, { timeout: 30_000 });
    const lines = readCsv(await save(dialog, 'Datei für die Kasse speichern'));
    await page.keyboard.press('Escape');
    expect(centsIn(lines, 'Betrag')).toBe(85_680);
    return lines;
  });

  await test.step('read the statement', async () => {
    const referenceOf = (club) => handedOver.find((line) => Object.values(line).includes(club)).Kassenzeichen;
    const statement = buildCamt([
      { cents: 28_560, purpose: `Halle ${referenceOf('TV Jahn').replace('.', ' ')}` },
      { cents: 10_000, purpose: `Abschlag ${referenceOf('SC Blau')}`, name: 'SC Blau' },
    ]);
    await openTab('Kontoauszüge');
    const chooser = page.waitForEvent('filechooser');
    await press(page, 'Kontoauszug einlesen');
    await (await chooser).setFiles({ name: 'auszug.xml', mimeType: 'text/xml', buffer: Buffer.from(statement) });
    await press(dialog, 'Einlesen und buchen');
    await expect(dialog).toBeHidden();
    // A part payment is only proposed, and booked with one key.
    await row(page, 'Abschlag').getByText('Abschlag').click();
    await page.keyboard.press('b');
    await expect(page.getByText('Nichts zu klären')).toBeVisible();
  });

  await test.step('dun', async () => {
    // The server's clock cannot be put forward, so the time to pay runs out in its books.
    for (const table of ['documents', 'open_items'])
      await query(
        server.env.DATABASE_URL,
        `UPDATE ${table} SET dueDate = '${addDays(today, -3)}' WHERE tenantId = '${tenantId}' AND dueDate IS NOT NULL`,
      );
    await openTab('Mahnungen');
    await expect(row(page, 'SC Blau')).toContainText(/185,60.*2,50/);
    await expect(row(page, 'Chor Frohsinn')).toContainText(/285,60.*Brief/);
    await expectAccessible(page);
    await press(page, '2 Rechnungen mahnen');
    await expect(dialog).toContainText(/1 E-Mail und 1 Brief über 471,20.*5,00/);
    await press(dialog, 'Mahnen');
    await expect(dialog).toContainText(/Frohsinn.*Zu\s+zahlen\s+288,10/s, { timeout: 30_000 });
    await page.keyboard.press('Escape');
    const notice = await smtp.waitFor(
      ({ subject, recipients }) => subject.startsWith('Mahnung') && recipients.includes(mail),
    );
    expect(notice.text).toMatch(/188,10/);
    await openTab('Übergabe');
    await press(page, 'Übergeben');
    await expect(dialog).toContainText(/2 Posten über 5,00/);
    await press(dialog, 'Abbrechen');
  });

  await test.step('report', async () => {
    await openScreen(page, 'Berichte');
    await expect(page.getByRole('group', { name: 'Einnahmen' })).toContainText('861,80');
    await page.getByRole('radio', { name: 'Haushaltsstelle' }).click();
    await expect(row(page, '4240.4321')).toContainText(/72.*856,80/);
    await expectAccessible(page);
    await row(page, '1110.4562').getByRole('button', { name: /5,00/ }).click();
    await expect(dialog.getByRole('row', { name: /Mahngebühr zu RE-.*2,50/ })).toHaveCount(2);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    expect(await textOf(await save(page, 'PDF für den Rat'))).toMatch(/Einnahmen 861,80 €.*SC Blau 24 288,10 €/s);
  });

  // What the council reads is what was handed over and waits for that, and also what came in and is still open.
  const { total } = await api('GET /api/{tenantId}/reports', { params, query: quarter });
  const waiting = await api('GET /api/{tenantId}/handovers/preview', { params });
  const open = await api('GET /api/{tenantId}/open-items', { params });
  const accounts = readCsv(await (await page.request.get(`/csv/${tenantId}/budget-accounts`)).body());
  const openCents = sumBy(open, ({ balanceEur }) => toCents(balanceEur));
  expect([centsIn(accounts, 'Berechnet brutto'), centsIn(accounts, 'Gezahlt brutto'), openCents]).toEqual([
    85_680, 38_560, 47_620,
  ]);
  expect(centsIn(handedOver, 'Betrag') + toCents(waiting.totalEur)).toBe(toCents(total.now.incomeEur));
  expect(centsIn(accounts, 'Gezahlt brutto') + openCents).toBe(toCents(total.now.incomeEur));
});
