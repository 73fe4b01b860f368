import { describe, expect, test } from 'vitest';
import { setPaused } from '#backend/platform/system/pause.ts';
import { formatDate } from '#common/domain/format.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { invoicing, postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { basket } from '#test/support/factories.ts';
import { pagesOf, qrCodeOn, textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, services, owner, visitor, buildUser, buildTenant } = await startTestServer();

const today = localDateOf(Date.now());
const year = today.slice(0, 4);

async function buildOffice(fields = {}, offer = {}) {
  const tenant = await buildTenant({ ...invoicing, ...fields });
  const hall = await tenant.buildBookable({ ...pricedHall, ...offer });
  const { params } = tenant;
  return {
    ...tenant,
    hall,
    documents: async () => (await owner('GET /api/{tenantId}/documents', { params })).toReversed(),
    edit: async ({ id }, changes) => {
      const { priceEur: _, ...stored } = await owner('GET /api/{tenantId}/bookings/{id}', {
        params: { ...params, id },
      });
      return owner('PUT /api/{tenantId}/bookings', { params, body: { ...stored, ...changes } });
    },
    collect: (body = {}, query = {}) => owner('POST /api/{tenantId}/documents/collective', { params, body, query }),
  };
}

const paramsOf = ({ tenantId, id }) => ({ tenantId, id });
const ask = (booking, kind) => owner(`POST /api/{tenantId}/bookings/{id}/${kind}`, { params: paramsOf(booking) });
const cancel = (booking) => owner('POST /api/{tenantId}/bookings/{id}/reject', { params: paramsOf(booking), body: {} });
const download = async ({ url }, as = owner) => Buffer.from(await (await as.fetch(url)).arrayBuffer());
const totals = (documents) => documents.map(({ kind, totalEur }) => [kind, totalEur]);

describe('an invoice', () => {
  test('is issued on release, mailed and listed, with all that the law asks for and a GiroCode', async () => {
    const office = await buildOffice(
      { invoiceNumberPrefix: 'SP', paymentPurposeSuffix: 'HALLE' },
      { autoCommitBooking: false },
    );
    const contact = {
      name: 'Łucja Şahin-Żółć 🏐',
      company: '<b>Işık</b> e. V.',
      street: 'Weg 1',
      zipCode: '01234',
      location: 'Ort',
    };
    const request = await office.checkOut(office.hall, { ...contact, paymentProvider: 'invoice' });
    expect(request.attachments).toEqual([]);
    expect((await refusal(ask(request, 'invoice'))).status).toBe(409);

    const number = `SP-${year}-00001`;
    const { attachments } = await office.edit(request, { isCommitted: true });
    expect(attachments).toMatchObject([{ type: 'invoice', title: `${number}.pdf` }]);
    const mail = await smtp.waitFor(({ subject }) => subject === `Rechnung ${number}`);
    expect(mail.recipients).toEqual([request.mail]);
    const pdf = await download(attachments[0]);
    expect(pdf.equals(mail.attachments[0].content)).toBe(true);

    const text = await textOf(pdf);
    const facts = [
      'Łucja Şahin-Żółć',
      '<b>Işık</b> e. V.',
      'Steuernummer 201/123/45678',
      formatDate(day()),
      '20,00 €',
      '3,80 €',
      '23,80 €',
    ];
    for (const fact of [...facts, `bis zum ${formatDate(addDays(today, 10))}`, 'Seite 1 von 1'])
      expect(text).toContain(fact);
    expect(await qrCodeOn(pdf)).toBe(
      `BCD\n002\n1\nSCT\n\nStadtkasse Müllheim\nDE89370400440532013000\nEUR23.80\n\n\n${number} ${request.id} HALLE`,
    );

    const again = await Promise.all([ask(request, 'invoice'), ask(request, 'invoice')]);
    expect(again.map((document) => document.number)).toEqual([number, number]);
    expect(await office.documents()).toHaveLength(1);
  });

  test('is corrected when its booking changes or is cancelled, and never changes itself', async () => {
    const office = await buildOffice();
    const booking = await office.book(office.hall);
    await owner('PUT /api/tenants', {
      body: { id: office.id, name: 'Neuer Name', invoiceTemplate: '<p>Neue Vorlage</p>' },
    });
    await office.edit(booking, { comment: 'Ändert nichts am Beleg', phone: '0123' });
    expect(await office.documents()).toHaveLength(1);

    await office.edit(booking, period('18:00', '21:00'));
    const { attachments } = await cancel(booking);
    expect(totals(await office.documents())).toEqual([
      ['invoice', 23.8],
      ['cancellation', -23.8],
      ['invoice', 35.7],
      ['cancellation', -35.7],
    ]);
    const [first, correction, second] = await Promise.all(
      attachments.map(async (file) => textOf(await download(file))),
    );
    expect(first).not.toMatch(/Neuer Name|Neue Vorlage/);
    expect(correction).toContain(`aus Rechnung RE-${year}-00001`);
    expect(second).toMatch(/Neue Vorlage.*35,70 €/);
  });

  test('keeps its booking and its tenant from being deleted', async () => {
    const office = await buildOffice();
    const params = paramsOf(await office.book(office.hall));
    expect((await refusal(owner('DELETE /api/{tenantId}/bookings/{id}', { params }))).code).toBe(
      'booking.notDeletable',
    );
    expect((await refusal(owner('DELETE /api/tenants/{tenantId}', { params }))).code).toBe('tenant.holdsDocuments');
  });

  test('is for staff and its booker only', async () => {
    const [office, other, booker, stranger] = [
      await buildOffice(),
      await buildOffice(),
      await buildUser(),
      await buildUser(),
    ];
    const { id, attachments } = await office.checkOut(office.hall, { paymentProvider: 'invoice' }, { as: booker.api });
    const statusFor = async (as, url = attachments[0].url) => (await as.fetch(url)).status;
    expect([await statusFor(booker.api), await statusFor(stranger.api), await statusFor(visitor)]).toEqual([
      200, 403, 401,
    ]);
    expect(await statusFor(owner, attachments[0].url.replace(office.id, other.id))).toBe(404);
    expect(await statusFor(owner, `/api/${office.id}/bookings/${id}/receipt/nichts.pdf`)).toBe(404);
    const clerk = await office.buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    for (const path of [
      'api/T/documents',
      'csv/T/documents',
      'csv/T/budget-accounts',
      'api/T/open-items',
      'api/T/open-items/sums',
      'api/T/ledger',
      'csv/T/payments',
    ]) {
      expect(await statusFor(clerk.api, `/${path.replace('T', office.id)}`), path).toBe(403);
    }
  });

  test('takes no number during the pause after a restore, and is issued afterwards', async () => {
    const office = await buildOffice();
    await setPaused(services.db, true);
    const booking = await office.book(office.hall).finally(() => setPaused(services.db, false));
    expect(booking.attachments).toEqual([]);
    await expect.poll(async () => totals(await office.documents()), { timeout: 30_000 }).toEqual([['invoice', 23.8]]);
  });
});

describe('a receipt', () => {
  test('follows a payment, and is corrected when that is reversed', async () => {
    const office = await buildOffice({ applications: [] });
    const booking = await office.book(office.hall);
    expect((await refusal(ask(booking, 'receipt'))).detail).toContain('keine Zahlung');
    const { attachments } = await office.edit(booking, { isPayed: true, paymentMethod: 'CASH' });
    expect(attachments).toMatchObject([{ type: 'receipt', title: (await ask(booking, 'receipt')).title }]);
    expect(await textOf(await download(attachments[0]))).toMatch(/Zahlungsart ?Bar.*23,80 €/);

    await office.edit(booking, { isPayed: false });
    expect(totals(await office.documents())).toEqual([
      ['receipt', 23.8],
      ['cancellation', -23.8],
    ]);
  });
});

describe('collective invoices', () => {
  test('a series gets one, each date at the tax rate of its day, and a cancelled date is corrected alone', async () => {
    const office = await buildOffice(
      { taxExemptionText: 'Nicht steuerbar.' },
      { priceValueAddedTax: 0, taxRateChange: { from: day(7), rate: 19 } },
    );
    const first = await office.book(office.hall, weekly(3));
    expect(await office.documents()).toEqual([]);

    const run = { recurringBookingId: first.recurringBookingId };
    expect(await office.collect(run, { simulate: true })).toMatchObject([
      { bookingCount: 3, totalEur: 67.6, number: null },
    ]);
    expect(await office.documents()).toEqual([]);
    await office.collect(run);
    await cancel(first);
    expect(await office.documents()).toMatchObject([
      { totalEur: 67.6, taxEur: 7.6, cancelledBookingIds: [first.id] },
      { kind: 'cancellation', totalEur: -20, taxEur: 0, bookingIds: [first.id] },
    ]);
    expect(await office.collect(run)).toEqual([]);
  });

  test('runs at the same time bill each booking of the period once', async () => {
    const office = await buildOffice();
    for (let club = 0; club < 4; club++) await office.book(office.hall, weekly(3));
    await office.book(office.hall, { billing: 'none' });
    const runs = await Promise.all([1, 2, 3].map(() => office.collect({ until: day(7) })));
    expect(runs.flat().map(({ bookingCount }) => bookingCount)).toEqual([2, 2, 2, 2]);
    expect((await office.collect({ includesSingleBilled: true })).map(({ totalEur }) => totalEur)).toEqual([
      23.8, 23.8, 23.8, 23.8,
    ]);
    expect((await refusal(office.collect({ from: day(1), until: day(0) }))).errors).toHaveProperty('until');
  });

  test('60 lines run over numbered pages, each with the head of the table', async () => {
    const office = await buildOffice();
    const chairs = await office.buildBookable({
      title: 'Stuhl',
      allowRecurringBooking: true,
      amount: null,
      priceType: 'per-item',
      priceCategories: [{ priceEur: 0.33 }],
      priceValueAddedTax: 7,
    });
    const terms = { ...postalAddress, mail: 'vielbucher@post.example', billing: 'collective', isCommitted: true };
    const first = await office.book(basket(office.hall, [chairs, 3]), terms);
    for (let count = 1; count < 30; count++) await office.book(basket(office.hall, [chairs, 3]), terms);
    await office.collect();
    const { attachments } = await owner('GET /api/{tenantId}/bookings/{id}', { params: paramsOf(first) });
    const pages = await pagesOf(await download(attachments[0]));
    expect(pages.length).toBeGreaterThan(2);
    for (const [index, page] of pages.entries()) expect(page).toContain(`Seite ${index + 1} von ${pages.length}`);
    expect(pages[1]).toContain('Leistung');
    expect(pages.join().match(/Buchung \w{4}-\w{4}/g)).toHaveLength(60);
    expect(pages.join()).toMatch(/Gesamtbetrag ?745,80 €/);
  });
});

describe('settings', () => {
  const preview = (body) =>
    owner.fetch('/api/document-templates/preview?kind=invoice', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  test('a broken template is refused with its line, and so is a prefix used twice', async () => {
    const { id } = await buildOffice();
    const save = (fields) => refusal(owner('PUT /api/tenants', { body: { id, ...fields } }));
    expect((await save({ receiptTemplate: '<p>\n\n{% if name %}' })).errors.receiptTemplate).toContain('Zeile 3');
    expect((await save({ invoiceTemplate: '{% include "/etc/hostname" %}' })).status).toBe(400);
    expect((await save({ invoiceNumberPrefix: 'ZB' })).errors).toHaveProperty('invoiceNumberPrefix');
  });

  test('the preview sets unsaved HTML, and loads no picture from elsewhere', async () => {
    const invoiceTemplate = `<html><head><style>p{}</style></head><body><table><tr><td>Zelle {{ summe }}</td></tr></table><img src="${smtp.url.replace('smtp', 'http')}/a.png"></body></html>`;
    const text = await textOf(await (await preview({ name: 'Entwurfsamt', invoiceTemplate })).arrayBuffer());
    expect(text).toMatch(/Entwurfsamt.*Zelle 143,80 €.*Gesamtbetrag/);
  });

  test('a missing tax number, a prefix shared with the same taxpayer and a mistyped placeholder are warned of', async () => {
    await buildTenant({
      taxNumber: '999/888/77777',
      invoiceNumberPrefix: 'A',
      receiptNumberPrefix: 'B',
      cancellationNumberPrefix: 'C',
    });
    const warnings = (body) => owner('POST /api/document-templates/warnings', { body });
    expect(await warnings({})).toEqual([expect.stringContaining('§ 14 UStG')]);
    expect(await warnings({ taxNumber: '99988877777', invoiceNumberPrefix: 'A' })).toEqual([
      expect.stringContaining('„A“'),
    ]);
    expect(await warnings({ taxNumber: '99988877777' })).toEqual([]);
    expect(await warnings({ vatId: 'DE1', invoiceTemplate: '<p>\n{{ sume }}' })).toEqual([
      expect.stringMatching(/Zeile 2.*sume/),
    ]);
  });
});
