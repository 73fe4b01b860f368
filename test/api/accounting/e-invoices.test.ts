import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sumBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { localDateOf } from '#common/domain/time.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { postalAddress, weekly } from '#test/support/billing.ts';
import { findSchemaErrors, readInvoice } from '#test/support/e-invoice.ts';
import { filesIn, qrCodeOn, textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';
import { provideVeraPdf } from '../../../resources/scripts/vera-pdf.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex, smtp } = server;

const LEITWEG_ID = '04011000-1234512345-06';
const EXEMPT = 'Vermietung, § 4 Nr. 12 UStG';
const year = localDateOf(Date.now()).slice(2, 4);

/** Every file that a test has fetched, for the validators. */
const samples = process.env.E_INVOICE_SAMPLES ?? mkdtempSync(join(tmpdir(), 'e-invoices-'));
mkdirSync(samples, { recursive: true });
const fetched = { xml: [], pdf: [] };

async function buildOffice(settings = {}, offer = {}) {
  const office = await buildTreasury(server, { settings, offer });
  const download = async (number, type) =>
    Buffer.from(await (await owner.fetch(`/api/${office.id}/documents/${number}/${type}`)).arrayBuffer());
  /** The newest document in both forms. `name` keeps it as a sample. */
  async function readLast(name = '') {
    const document = (await office.documents()).at(-1);
    const files = { xml: await download(document.number, 'xml'), pdf: await download(document.number, 'pdf') };
    for (const type of name ? ['xml', 'pdf'] : []) {
      writeFileSync(join(samples, `${name}.${type}`), files[type]);
      fetched[type].push(type === 'xml' ? String(files.xml) : join(samples, `${name}.pdf`));
    }
    return { ...document, ...readInvoice(String(files.xml)), xml: String(files.xml), pdf: files.pdf };
  }
  const buildAuthority = (more = {}) =>
    office.buildClub('Landesamt', { ...postalAddress, leitwegId: LEITWEG_ID, ...more });
  return { ...office, readLast, buildAuthority };
}

test('an invoice holds its data, names its Kassenzeichen everywhere, and is corrected by a credit note', async () => {
  const office = await buildOffice({ cashReferencePattern: '51.{JJ}.{NNNNN}', vatId: 'DE 123 456 789' });
  const booking = await office.book(office.hall, { name: 'Erika <Muster> & Co' });
  const invoice = await office.readLast('plain');
  const cashReference = `51.${year}.00001`;
  expect(invoice).toMatchObject({
    cashReference,
    eInvoiceFormat: 'zugferd',
    eInvoiceGaps: [],
    type: '380',
    guideline: 'urn:cen.eu:en16931:2017',
    taxes: [['S', '20.00', '3.80']],
    sums: { GrandTotalAmount: '23.80', DuePayableAmount: '23.80' },
    settlement: { PaymentReference: `${cashReference} ${invoice.number} ${booking.id}` },
    parties: {
      BuyerTradeParty: { Name: 'Erika <Muster> & Co' },
      SellerTradeParty: { PostalTradeAddress: { LineOne: 'Rathausplatz 1', PostcodeCode: '01234' } },
    },
  });
  expect(invoice.settlement.BillingSpecifiedPeriod.StartDateTime.DateTimeString).toBe(day().replaceAll('-', ''));
  expect(await filesIn(invoice.pdf)).toEqual({ 'factur-x.xml': invoice.xml });
  expect(await textOf(invoice.pdf)).toContain(`Kassenzeichen ${cashReference}`);
  expect(await qrCodeOn(invoice.pdf)).toContain(`\n${cashReference} ${invoice.number}`);

  await office.pay([booking.id], 10);
  const receipt = (await office.documents()).at(-1);
  expect((await owner.fetch(`/api/${office.id}/documents/${receipt.number}/xml`)).status).toBe(404);
  await office.edit(booking.id, { ...period('18:00', '21:00'), priceEur: 35.7 });
  const partPaid = await office.readLast('part-paid');
  expect(partPaid).toMatchObject({ cashReference, sums: { TotalPrepaidAmount: '10.00', DuePayableAmount: '25.70' } });
  expect(await textOf(partPaid.pdf)).toMatch(/Gesamtbetrag 35,70 €.*Noch zu zahlen 25,70 €/);

  await office.cancel(booking.id);
  expect(await office.readLast('correction')).toMatchObject({
    cashReference,
    type: '381',
    taxes: [['S', '30.00', '5.70']],
    settlement: { InvoiceReferencedDocument: { IssuerAssignedID: partPaid.number } },
  });
  await office.book(office.hall);
  expect((await office.documents()).at(-1).cashReference).toBe(`51.${year}.00002`);
});

test('a customer with a Leitweg-ID gets an XRechnung, also as a file of its own, but a guest who types its address does not', async () => {
  const office = await buildOffice();
  const refused = await refusal(office.buildAuthority({ leitwegId: '04011000-1234512345-07' }));
  expect(JSON.stringify(refused)).toContain('Prüfziffern');
  const authority = await office.buildAuthority();
  const booking = await office.book(office.hall, { customerId: authority.id });
  const invoice = await office.readLast('xrechnung');
  expect(invoice).toMatchObject({ eInvoiceGaps: [], parties: { BuyerReference: LEITWEG_ID } });
  expect(invoice.guideline).toContain('xrechnung_3.0');
  expect(await filesIn(invoice.pdf)).toEqual({ 'xrechnung.xml': invoice.xml });
  const mail = await smtp.waitFor(({ recipients }) => recipients.includes(authority.mail));
  expect(mail.attachments.map(({ filename }) => filename)).toEqual([`${invoice.number}.pdf`, `${invoice.number}.xml`]);

  await office.pay([booking.id], 10);
  await office.edit(booking.id, { priceEur: 30 });
  expect((await office.readLast('xrechnung-part-paid')).sums.DuePayableAmount).toBe('20.00');
  await office.cancel(booking.id);
  expect(await office.readLast('xrechnung-correction')).toMatchObject({ eInvoiceFormat: 'xrechnung', type: '381' });
  await office.checkOut(office.hall, { mail: authority.mail, paymentProvider: 'invoice' });
  expect((await office.documents()).at(-1)).toMatchObject({ kind: 'invoice', eInvoiceFormat: 'zugferd' });
});

test('a rate of 0 says whether it is exempt or not taxable, and a correction says what its invoice said', async () => {
  const office = await buildOffice({ taxExemptionText: EXEMPT, vatId: 'DE123456789' }, { priceValueAddedTax: 0 });
  const { id: customerId } = await office.buildAuthority({ mail: '' });
  const exempt = await office.book(office.hall, { customerId });
  expect((await office.readLast('exempt')).taxes).toEqual([['E', '20.00', '0.00', `Steuerfrei: ${EXEMPT}`]]);

  const reason = { taxExemptionText: 'Hoheitliche Leistung', zeroRateKind: 'notTaxable' };
  const room = await office.buildBookable({ ...office.hall, id: undefined, ...reason });
  await office.book(room, { customerId });
  const outside = await office.readLast('not-taxable');
  expect(outside.taxes).toEqual([['O', '20.00', '0.00', 'Nicht steuerbar: Hoheitliche Leistung']]);
  expect(outside.xml).not.toContain('DE123456789');

  await owner('PUT /api/tenants', { body: { id: office.id, taxExemptionText: 'Anderer Grund' } });
  await office.cancel(exempt.id);
  expect((await office.readLast()).taxes[0][3]).toContain(EXEMPT);

  const series = await office.book(office.hall, { customerId, ...weekly(3) });
  await office.book(room, { customerId, billing: 'collective' });
  await office.post('charges', { bookingId: series.id, kind: 'deposit', text: 'Schlüssel', amountEur: 50 });
  await office.post('charges', { bookingId: series.id, kind: 'extra', text: 'Strom', amountEur: 10.7, taxRate: 7 });
  await office.collect();
  const mixed = await office.readLast('mixed');
  expect(mixed.taxes.map((tax) => tax.slice(0, 3))).toEqual([
    ['E', '130.00', '0.00'],
    ['S', '10.00', '0.70'],
  ]);
  expect(mixed.lines).toHaveLength(4);
  expect(await textOf(mixed.pdf)).toContain('Seite 1 von 1');
  expect(await textOf(mixed.pdf)).toMatch(
    /Pos\. \d: Steuerfrei: Anderer Grund.*Pos\. \d: Nicht steuerbar: Hoheitliche/,
  );
});

test("a payment's Stornorechnung holds data that books nothing; a country is read, and a reason for 0 % is never guessed", async () => {
  const office = await buildOffice({ taxExemptionText: '' });
  const booking = await office.book(office.hall, { zipCode: '6020', location: 'Innsbruck, Österreich' });
  await office.post('charges', { bookingId: booking.id, kind: 'extra', text: 'Schlüssel', amountEur: 5 });
  const surcharge = await office.readLast('abroad');
  expect(surcharge).toMatchObject({
    eInvoiceGaps: [expect.stringContaining('Grund für 0 %')],
    parties: { BuyerTradeParty: { PostalTradeAddress: { CountryID: 'AT' } } },
  });

  await office.pay([booking.id], 23.8);
  await office.edit(booking.id, { isPayed: false });
  const reversal = await office.readLast('payment-reversed');
  expect(reversal).toMatchObject({
    kind: 'cancellation',
    type: '751',
    sums: { GrandTotalAmount: '-23.80', DuePayableAmount: '0.00' },
  });
  expect(await filesIn(reversal.pdf)).toEqual({ 'factur-x.xml': reversal.xml });
});

test('where data is missing the invoice is issued and says what to add; an older one stays without data', async () => {
  const office = await buildOffice({ location: 'Im Rathaus', taxNumber: '' }, { priceValueAddedTax: 0 });
  const authority = await office.buildAuthority({ street: '', zipCode: '', location: '' });
  await office.book(office.hall, { customerId: authority.id });
  const [{ number, eInvoiceGaps }] = await office.documents();
  expect(eInvoiceGaps.join()).toMatch(/Ort des Mandanten.*Steuernummer.*Grund für 0 %.*Ort des Empfängers/);

  await knex('documents').where(office.params).update({ eInvoiceFormat: null, eInvoiceGaps: null });
  expect((await owner.fetch(`/api/${office.id}/documents/${number}/xml`)).status).toBe(404);
  expect(await filesIn(await (await owner.fetch(`/api/${office.id}/documents/${number}/pdf`)).arrayBuffer())).toEqual(
    {},
  );

  const save = (fields) => owner('PUT /api/tenants', { body: { id: office.id, ...fields } });
  const moved = await save({ location: 'Rathaus, Markt 1, 01067 Musterstadt' });
  expect(moved).toMatchObject({ street: 'Markt 1', zipCode: '01067', town: 'Musterstadt' });
  await save({ street: 'Postfach 12' });
  expect(await save({ location: 'Ring 2, 01069 Neustadt' })).toMatchObject({ street: 'Postfach 12', zipCode: '01067' });
});

test('names in other scripts are printed, and a letter that no font has is marked', async () => {
  const office = await buildOffice();
  const company = 'ქართული Հայ ሰላም ไทย भारत \u{13000}\u0007';
  await office.book(office.hall, {
    name: '王小明 さくら 김민준 Ɗ',
    company,
    street: 'محمد عبد الله 5',
    location: 'שלום',
  });
  const { pdf, parties } = await office.readLast('scripts');
  const text = await textOf(pdf);
  for (const word of ['王小明', 'さくら', '김민준', 'Ɗ', 'ქართული', 'ሰላም', 'ไทย', 'שלום', '\uFFFD'])
    expect(text).toContain(word);
  expect(parties.BuyerTradeParty.Name).toContain('\u{13000}');
});

test('the lines of a long invoice add up to its sums', async () => {
  // Rounding each line by itself would break the standard's rules from 169 lines on.
  const count = Number(process.env.E_INVOICE_LINES ?? 170);
  const office = await buildOffice();
  const { id: customerId } = await office.buildAuthority({ billing: 'collective' });
  for (let index = 0; index < count; index++)
    await office.post('charges', { customerId, kind: 'extra', text: `Licht ${index}`, amountEur: 15, taxRate: 19 });
  await office.collect();
  const { lines, sums, taxEur } = await office.readLast('long');
  const readNet = (line) =>
    line.SpecifiedLineTradeSettlement.SpecifiedTradeSettlementLineMonetarySummation.LineTotalAmount;
  expect(lines).toHaveLength(count);
  expect(sumBy(lines, (line) => Number(readNet(line))).toFixed(2)).toBe(sums.LineTotalAmount);
  expect([sums.TaxTotalAmount, taxEur.toFixed(2)]).toEqual(Array(2).fill(((count * 15 * 19) / 119).toFixed(2)));
}, 300_000);

test('the Factur-X schema accepts them all, and refuses a spoilt one', async () => {
  const spoilt = fetched.xml[0].replace(/<ram:TypeCode>380.*/, '');
  const errors = await findSchemaErrors([...fetched.xml, spoilt]);
  expect(errors[0]).toContain('IssueDateTime');
  expect(errors.filter((error) => !error.startsWith(`${fetched.xml.length}.xml`))).toEqual([]);
});

const veraPdf = await provideVeraPdf();

test.runIf(veraPdf || process.env.CI)('veraPDF accepts them all, and refuses a spoilt one', () => {
  const spoilt = join(samples, 'spoilt.pdf');
  writeFileSync(spoilt, readFileSync(fetched.pdf[0], 'latin1').replace('/AFRelationship', '/AFRelationshiX'), 'latin1');
  const files = [...fetched.pdf, spoilt];
  const { stdout } = spawnSync(veraPdf.program, ['--flavour', '3b', '--format', 'text', ...files], {
    env: veraPdf.env,
  });
  expect(String(stdout).match(/^(PASS|FAIL)/gm)).toEqual([...fetched.pdf.map(() => 'PASS'), 'FAIL']);
});
