import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { addDays, addMonths, localDateOf } from '#common/domain/time.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { codeOf, period, refusal } from '#test/support/api.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';
import { buildBankCsv, buildCamt, buildMt940, PAYER_IBAN, TOWN_IBAN, uniqueEntry } from '#test/support/statements.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex, smtp } = server;

const today = localDateOf(Date.now());
const PRICE = 2380;
const CLUB_IBAN = 'DE02500105170137075030';

/** A folder that keeps the SEPA files, for the banks' schemas. */
const samples = process.env.SEPA_SAMPLES;
if (samples) mkdirSync(samples, { recursive: true });
const CREDITOR_ID = 'DE98ZZZ09999999999';

async function buildOffice(settings) {
  const office = await buildTreasury(server, { settings });
  const { params, post } = office;
  const get = (path, query, id) => owner(`GET /api/{tenantId}/${path}`, { params: { ...params, id }, query });
  const upload = (content, { simulate, ...fields } = {}) =>
    owner('POST /api/{tenantId}/bank-statements', {
      params,
      query: { simulate },
      body: { ...fields, file: new File([content], 'auszug') },
    });
  return {
    ...office,
    get,
    upload,
    take: async (content, options) => (await upload(content, options)).entries.map(({ status }) => status),
    waiting: async () => (await get('bank-entries', { state: 'waiting' })).toReversed(),
    balances: async () => (await office.items()).map(({ balanceEur }) => balanceEur),
    act: (verb, { id }, body) => post(`bank-entries/{id}/${verb}`, body, id),
    /** A released booking with its invoice. */
    async bill(more) {
      const booking = await office.book(office.hall, more);
      const { number, cashReference } = (await office.documents({ kind: 'invoice' })).at(-1);
      return { ...booking, number, cashReference };
    },
    saveAccount: (id, body) =>
      owner('PUT /api/{tenantId}/customers/{id}/bank-account', {
        ...office.at(id),
        body: { holder: 'TSV Süd & Söhne 🏐', iban: CLUB_IBAN, mandateDate: today, ...body },
      }),
    async readFile({ id }) {
      const xml = await (await owner.raw('GET /api/{tenantId}/sepa-runs/{id}/xml', office.at(id))).text();
      if (samples) writeFileSync(join(samples, `${id}.xml`), xml);
      return xml;
    },
  };
}

describe('a bank statement', () => {
  test('pays an invoice once, also where a long file names it again in a later step', async () => {
    const office = await buildOffice();
    const [early, late] = [await office.bill(), await office.bill()];
    const pay = ({ number }) => uniqueEntry({ cents: PRICE, purpose: number });
    const gifts = Array.from({ length: 250 }, () => uniqueEntry({ cents: 1, purpose: 'Spende' }));
    const file = buildCamt([pay(early), ...gifts, pay(early), pay(late), pay(late)]);

    const statuses = await office.take(file, { simulate: true });
    expect([statuses[0], ...statuses.slice(-3)]).toEqual(['booked', 'open', 'booked', 'open']);
    expect(await office.take(file)).toEqual(statuses);
    expect(await office.balances()).toEqual([]);
    expect(await office.documents({ kind: 'receipt' })).toHaveLength(2);
  });

  test('takes no entry for sure because of an earlier one that is then not booked', async () => {
    const office = await buildOffice();
    const [first, second, third] = [await office.bill(), await office.bill(), await office.bill()];
    const pay = (cents, ...bills) => uniqueEntry({ cents, purpose: bills.map(({ number }) => number).join(' ') });
    const gifts = Array.from({ length: 250 }, () => uniqueEntry({ cents: 1, purpose: 'Spende' }));
    const file = buildCamt([pay(PRICE, first), ...gifts, pay(2 * PRICE, first, second), pay(PRICE, second, third)]);

    const statuses = await office.take(file, { simulate: true });
    expect(statuses.slice(-2)).not.toContain('booked');
    expect(await office.take(file)).toEqual(statuses);
  });

  test('books what names an invoice or Kassenzeichen in any spelling, as its preview says', async () => {
    const office = await buildOffice({ cashReferencePattern: '5100.{JJ}.{NNNNNN}{P}' });
    const bills = [];
    for (let count = 0; count < 8; count++) bills.push(await office.bill());
    await office.edit(bills[6].id, period('18:00', '20:00', 1));
    const purposes = [
      `Rechnung ${bills[0].number.toLowerCase().replaceAll('-', ' ')} 23,80 EUR`,
      `Hallenmiete im Januar, Rechnung ${bills[1].number}`,
      `Kassenzeichen${bills[2].cashReference.replaceAll('.', '').split('').join(' ')}`,
      `${bills[3].number}${bills[3].id}`.replaceAll('-', ''),
      bills[6].number,
    ];
    const file = buildCamt([
      ...purposes.map((purpose) => ({ cents: PRICE, purpose })),
      { cents: 2 * PRICE, purpose: `${bills[4].number} u. ${bills[5].cashReference}` },
      { cents: PRICE, purpose: `nochmal ${bills[0].number}` },
      { cents: PRICE, purpose: `${bills[7].number}7` },
      { cents: PRICE, purpose: bills[7].number, isPending: true },
    ]);
    const statuses = [...Array(6).fill('booked'), 'open', 'proposed'];

    expect(await office.take(file, { simulate: true })).toEqual(statuses);
    expect(await office.get('bank-entries')).toEqual([]);
    expect(await office.items()).toHaveLength(8);

    const { entries, pendingCount } = await office.upload(file);
    expect([entries.map(({ status }) => status), pendingCount]).toEqual([statuses, 1]);
    expect(entries[1]).toMatchObject({ date: today, amountEur: 23.8, name: 'Zeno Zahler', purpose: purposes[1] });
    expect(entries[6].reason).toContain('nichts mehr offen');
    expect(await office.items()).toMatchObject([{ invoiceNumber: bills[7].number }]);
    expect(await office.read(bills[0].id)).toMatchObject({ isPayed: true, paymentMethod: 'TRANSFER' });
  });

  test('proposes what is likely, and lets staff confirm, split, set aside and undo', async () => {
    const office = await buildOffice();
    const [part, named, first, second] = [
      await office.bill(),
      await office.bill({ name: 'Jürgen Größer' }),
      await office.bill(),
      await office.bill(),
    ];
    await office.upload(
      buildMt940([
        { cents: 1000, purpose: part.number },
        { cents: PRICE, name: 'GROESSER, JUERGEN', purpose: 'Halle' },
        { cents: 6000, purpose: 'Spende und zweimal Halle' },
        { cents: -490, purpose: 'Kontoführung' },
      ]),
    );
    const [partial, byName, unclear, fee] = await office.waiting();
    expect([partial, byName, unclear]).toMatchObject([
      { status: 'proposed', reason: expect.stringMatching(/Es bleiben 13,80/) },
      { status: 'proposed', reason: `Name und Betrag passen zur Rechnung ${named.number}.`, iban: PAYER_IBAN },
      { status: 'open', proposal: null },
    ]);

    expect(await office.get('dunning')).toMatchObject({ unclearCount: 3 });

    await office.pay([part.id], 1);
    expect(await codeOf(office.act('confirm', partial, { proposal: partial.proposal }))).toBe('entity.stale');
    await office.act('confirm', partial, { proposal: (await office.waiting())[0].proposal });
    const twice = await Promise.allSettled([0, 1].map(() => office.act('confirm', byName, {})));
    expect(twice.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);

    const shares = (await office.items()).slice(1).map(({ id }) => ({ itemId: id, amountEur: 23.8 }));
    expect((await refusal(office.act('assign', unclear, { shares }))).detail).toMatch(/12,40.€ sind noch nicht/);
    await office.act('assign', unclear, { shares: [...shares, { customerId: first.customerId, amountEur: 12.4 }] });
    const again = { shares: [{ customerId: first.customerId, amountEur: 60 }] };
    expect(await codeOf(office.act('assign', unclear, again))).toBe('entity.stale');
    expect(await office.balances()).toEqual([12.8]);
    expect(await office.get('bank-entries/{id}/payments', undefined, unclear.id)).toMatchObject([
      { customerId: first.customerId, amountEur: 36.2 },
      { customerId: second.customerId, amountEur: 23.8 },
    ]);
    await office.post('bank-entries/set-aside', { ids: [fee.id], reason: 'Gebühr' });
    expect(await office.waiting()).toEqual([]);
    expect(await office.get('bank-entries', { search: '4,90' })).toMatchObject([
      { status: 'setAside', reason: 'Gebühr' },
    ]);

    await office.act('reopen', unclear);
    expect(await office.balances()).toEqual([12.8, 23.8, 23.8]);
    expect(await office.waiting()).toMatchObject([{ id: unclear.id }]);
  });

  test('books nothing twice, whatever the files and formats, and keeps two equal payments apart', async () => {
    const office = await buildOffice();
    const { number } = await office.bill();
    const paid = { cents: PRICE, purpose: `Für ${number}`, reference: 'A1' };
    const [gift, sameGift] = [0, 1].map(() => uniqueEntry({ cents: 500, purpose: 'Spende' }));
    const noon = buildCamt([paid, gift], { type: '052' });
    const both = await Promise.all([office.take(noon), office.take(noon)]);
    expect(both.map(String).toSorted()).toEqual(['booked,open', 'duplicate,duplicate']);
    expect(await office.take(buildCamt([sameGift], { type: '052' }))).toEqual(['open']);
    const day = [{ ...paid, purpose: `FUER ${number}`, reference: 'B7' }, gift, sameGift];
    for (const build of [buildCamt, buildMt940, buildBankCsv])
      expect(await office.take(build(day))).toEqual(['duplicate', 'duplicate', 'duplicate']);
    expect(await office.take(buildBankCsv([gift, gift, gift, { ...gift, iban: CLUB_IBAN }]))).toEqual([
      'duplicate',
      'duplicate',
      'open',
      'open',
    ]);
    expect(await office.get('ledger')).toHaveLength(1);
  });

  test('does not book again what staff have typed in, and books a later instalment', async () => {
    const office = await buildOffice();
    const [whole, half, earlier] = [await office.bill(), await office.bill(), await office.bill()];
    await office.bill({ name: 'Zeno Zahler' });
    await office.pay([whole.id], 23.8, { method: 'TRANSFER' });
    await office.pay([half.id], 11.9, { method: 'TRANSFER' });
    await office.pay([earlier.id], 11.9, { method: 'TRANSFER', date: addDays(today, -30) });
    const { entries } = await office.upload(
      buildCamt([
        { cents: PRICE, purpose: whole.number },
        { cents: PRICE / 2, purpose: half.number },
        { cents: PRICE / 2, purpose: earlier.number },
      ]),
    );
    const reason = expect.stringContaining('ist schon erfasst');
    expect(entries).toMatchObject([{ status: 'open', reason }, { status: 'proposed', reason }, { status: 'booked' }]);
  });

  test('counts a batch once, whether its sum or its parts come first', async () => {
    const office = await buildOffice();
    const buildBatch = async (date) => {
      const parts = [await office.bill(), await office.bill()].map(({ number }) => ({ cents: PRICE, purpose: number }));
      return [buildCamt([{ date, parts, isSum: true }]), buildCamt([{ date, parts }], { type: '054' })];
    };
    const [sum, parts] = await buildBatch(addDays(today, -1));
    expect([await office.take(sum), await office.take(parts), await office.take(sum)]).toEqual([
      ['open'],
      ['booked', 'booked'],
      ['duplicate'],
    ]);
    const [a, b] = (await buildBatch(today)).map((text) => strToU8(text));
    expect(await office.take(zipSync({ 'a.xml': a, 'b.xml': b }))).toEqual(['duplicate', 'booked', 'booked']);
    expect([await office.waiting(), await office.items()]).toEqual([[], []]);
  });

  test('reopens a claim whose debit came back, unless its money was refunded', async () => {
    const office = await buildOffice();
    const [again, back, refunded] = [await office.bill(), await office.bill(), await office.bill()];
    const credit = ({ number }, days) => ({ cents: PRICE, purpose: number, date: addDays(today, days) });
    const returned = (bill, days) => ({ ...credit(bill, days), cents: -2680, originalCents: PRICE, isReturn: true });
    const file = buildBankCsv([
      credit(again, -1),
      returned(again, -2),
      credit(again, -3),
      credit(back, -3),
      credit(refunded, -3),
    ]);
    for (const simulate of [true, false])
      expect(await office.take(file, { simulate })).toEqual(Array(5).fill('booked'));
    await office.pay([refunded.id], 5, { isRefund: true });

    const { entries } = await office.upload(buildCamt([returned(back, 0), returned(refunded, 0)]));
    expect(entries).toMatchObject([
      { status: 'booked', reason: expect.stringContaining('3,00') },
      { status: 'proposed' },
    ]);
    expect(await office.balances()).toEqual([23.8, 5]);
    expect((await office.read(back.id)).isPayed).toBe(false);
  });

  test('names another account, another currency and wrong balances before it stores anything', async () => {
    const office = await buildOffice();
    const entry = { cents: PRICE, purpose: (await office.bill()).number };
    const francs = buildCamt([{ ...entry, currency: 'CHF' }]);
    for (const [file, words] of [
      [buildCamt([entry], { account: CLUB_IBAN }), 'anderen Konto: DE02 5001'],
      [francs, 'andere Währung: CHF'],
      [buildCamt([entry], { closingCents: 1 }), 'gehen nicht auf'],
    ]) {
      expect((await office.upload(file, { simulate: true })).warnings).toEqual([expect.stringContaining(words)]);
      expect(await refusal(office.upload(file))).toMatchObject({ status: 409, detail: expect.stringContaining(words) });
    }
    expect((await refusal(office.upload('Hallo'))).errors.file).toContain('kein Kontoauszug');
    expect(await office.take(francs, { acceptsWarnings: true })).toEqual(['foreignCurrency']);
    expect(await office.get('bank-entries')).toEqual([]);
    expect(await office.take(buildCamt([entry], { account: CLUB_IBAN }), { acceptsWarnings: true })).toEqual([
      'booked',
    ]);

    const { api } = await office.buildMember({ manageFinances: ['readOwn', 'updateOwn'] });
    expect(await codeOf(api('GET /api/{tenantId}/bank-entries', { params: office.params }))).toBe('auth.forbidden');
  });
});

const parse = (xml) => new XMLParser({ parseTagValue: false }).parse(xml).Document;

describe('SEPA', () => {
  const debits = { kind: 'debit', date: addDays(today, 14) };

  async function buildDebtor() {
    const office = await buildOffice({ creditorId: 'de98 zzz 09999999999' });
    const club = await office.buildClub('TSV Süd');
    const account = await office.saveAccount(club.id);
    return { office, club, account, bill: () => office.bill({ customerId: club.id }) };
  }

  test('an invoice announces its debit, one run collects it, and a statement books and returns it', async () => {
    const { office, club, account, bill } = await buildDebtor();
    expect((await refusal(office.saveAccount(club.id, { iban: 'DE02500105170137075031' }))).errors).toHaveProperty(
      'iban',
    );
    const [first, second] = [await bill(), await bill(), await office.bill()];
    const page = await office.readPdf(first.number);
    for (const words of ['Wir buchen 23,80', account.mandateReference, CREDITOR_ID, 'DE02 XXXX'])
      expect(page).toContain(words);
    expect((await smtp.waitFor(({ text }) => text.includes(first.number))).text).toContain('Wir buchen ab');

    expect((await office.get('sepa-runs/preview', { kind: 'debit' })).candidates).toEqual([]);
    const { fingerprint } = await office.get('sepa-runs/preview', debits);
    await office.pay([second.id], 3.8);
    expect(await codeOf(office.post('sepa-runs', { ...debits, fingerprint }))).toBe('entity.stale');
    const tries = await Promise.allSettled([0, 1].map(() => office.post('sepa-runs', debits)));
    const [run, other] = tries.flatMap(({ value }) => value ?? []);
    expect([run, other]).toMatchObject([{ orderCount: 2, totalEur: 43.8, state: 'open' }, undefined]);

    const xml = await office.readFile(run);
    const { GrpHdr, PmtInf } = parse(xml).CstmrDrctDbtInitn;
    expect(GrpHdr).toMatchObject({ NbOfTxs: '2', CtrlSum: '43.80' });
    expect(PmtInf).toMatchObject({ ReqdColltnDt: debits.date, CdtrAcct: { Id: { IBAN: TOWN_IBAN } } });
    expect(PmtInf.DrctDbtTxInf[0]).toMatchObject({
      InstdAmt: '23.80',
      Dbtr: { Nm: 'TSV Sued + Soehne' },
      DbtrAcct: { Id: { IBAN: CLUB_IBAN } },
      DrctDbtTx: { MndtRltdInf: { MndtId: account.mandateReference, DtOfSgntr: today } },
    });

    // The replacement announces a debit of its own, for the booking whose debit is on its way.
    await office.edit(first.id, period('18:00', '20:00', 1));
    expect((await office.get('sepa-runs/preview', debits)).candidates).toMatchObject([
      { obstacle: expect.stringContaining('unterwegs') },
    ]);
    expect(await codeOf(office.post('sepa-runs/{id}/execute', undefined, run.id))).toBe('bank.notPossible');

    expect(await office.take(buildCamt([{ cents: 4380, isSum: true, batchId: run.id }]))).toEqual(['booked']);
    expect((await office.account(club.id)).balanceEur).toBe(0);
    expect(await office.get('sepa-runs')).toMatchObject([{ state: 'executed' }]);
    const back = { cents: -2300, originalCents: 2000, isReturn: true, endToEndId: `${run.id}-2` };
    expect(await office.take(buildCamt([back]))).toEqual(['booked']);
    expect((await office.account(club.id)).balanceEur).toBe(20);
    expect((await office.get('sepa-runs/preview', debits)).candidates).toEqual([]);

    await office.saveAccount(club.id, { iban: PAYER_IBAN });
    expect(await office.readFile(run)).toBe(xml);
    await bill();
    expect(await office.readFile(await office.post('sepa-runs', debits))).toContain('SMNDA');
  });

  test('a discarded run frees its claims, one booked by hand is not booked again, and a guest uses no mandate', async () => {
    const { office, club, bill } = await buildDebtor();
    await bill();
    expect(await office.checkOut(office.hall, { mail: club.mail, company: 'TSV Süd' })).toMatchObject({
      isCommitted: false,
    });
    const discarded = await office.post('sepa-runs', debits);
    await office.post('sepa-runs/{id}/discard', undefined, discarded.id);
    expect(await codeOf(office.readFile(discarded))).toBe('bank.notPossible');

    const { id } = await office.post('sepa-runs', debits);
    await knex('sepa_runs').where({ id }).update({ date: today });
    await office.post('sepa-runs/{id}/execute', undefined, id);
    expect(await codeOf(office.post('sepa-runs/{id}/discard', undefined, id))).toBe('bank.notPossible');
    expect(await office.take(buildMt940([{ cents: PRICE, purpose: 'Einzug', endToEndId: `${id}-1` }]))).toEqual([
      'booked',
    ]);
    expect(await office.get('ledger')).toMatchObject([{ amountEur: 23.8, method: 'DEBIT_CARD' }]);

    await bill();
    await knex('open_items')
      .where(office.params)
      .update({ dueDate: addDays(today, -30) });
    expect((await office.get('dunning')).cases).toEqual([]);
    await knex('bank_accounts')
      .where(office.params)
      .update({ lastDebitDate: addMonths(today, -36) });
    const [lapsed] = (await office.get('dunning')).cases;
    expect(lapsed).toMatchObject({ stage: 'due' });
    expect((await office.get('sepa-runs/preview', debits)).candidates[0].obstacle).toContain('verfallen');
    await office.upload(buildCamt([{ cents: 1000, name: 'Jörg Müller', purpose: lapsed.invoiceNumber }]));
    expect((await office.get('dunning')).cases).toMatchObject([{ stage: 'waiting', hasProposedPayment: true }]);
    expect(await office.get('bank-entries', { search: 'MUELLER 10,00' })).toMatchObject([{ name: 'Jörg Müller' }]);
    expect(await office.get('bank-entries', { search: 'Müller 11,00' })).toEqual([]);
    const form = await owner.raw('GET /api/{tenantId}/customers/{id}/mandate-form', office.at(club.id));
    expect(await textOf(await form.arrayBuffer())).toMatch(new RegExp(`${CREDITOR_ID}.*Süd & Söhne.*DE02 5001`, 's'));
    await knex('bank_accounts').where(office.params).update({ lastDebitDate: today });
    await owner('DELETE /api/{tenantId}/customers/{id}/bank-account', office.at(club.id));
    expect((await office.get('dunning')).cases).toHaveLength(1);
    expect((await office.get('sepa-runs/preview', debits)).candidates).toMatchObject([
      { obstacle: 'Es liegt kein Mandat vor.' },
    ]);
  });

  test('credits and deposits go out once, to the account on file or back where they came from', async () => {
    const { office, club, bill } = await buildDebtor();
    const [letting, cancelled, inCash] = [await bill(), await office.bill(), await office.bill()];
    const deposit = await office.post('charges', {
      bookingId: letting.id,
      kind: 'deposit',
      text: 'Schlüssel',
      amountEur: 50,
    });
    await office.pay([letting.id], 73.8);
    await office.post('charges/{id}/release', {}, deposit.id);
    await office.upload(buildCamt([{ cents: PRICE, purpose: cancelled.number }]));
    await office.pay([inCash.id], 23.8, { method: 'CASH' });
    for (const { id } of [cancelled, inCash]) await office.cancel(id);

    const discarded = await office.post('sepa-runs', { kind: 'refund' });
    await office.post('sepa-runs/{id}/discard', undefined, discarded.id);
    const run = await office.post('sepa-runs', { kind: 'refund' });
    const transfers = parse(await office.readFile(run)).CstmrCdtTrfInitn.PmtInf.CdtTrfTxInf;
    expect(transfers.map(({ Amt, CdtrAcct }) => [Amt.InstdAmt, CdtrAcct.Id.IBAN]).toSorted()).toEqual([
      ['23.80', PAYER_IBAN],
      ['50.00', CLUB_IBAN],
    ]);
    expect((await office.get('sepa-runs/preview', { kind: 'refund' })).candidates).toMatchObject([
      { customerId: inCash.customerId, obstacle: expect.stringContaining('keine Bankverbindung') },
    ]);

    expect(await office.take(buildCamt([{ cents: -7380, isSum: true }]))).toEqual(['proposed']);
    await office.act('confirm', (await office.waiting())[0], {});
    const { EndToEndId } = transfers.find(({ Amt }) => Amt.InstdAmt === '50.00').PmtId;
    expect(await office.take(buildCamt([{ cents: 5000, isReturn: true, endToEndId: EndToEndId }]))).toEqual(['booked']);
    expect(await office.account(club.id)).toMatchObject({ refundEur: 50, balanceEur: -50 });
  });

  test('bank details are stored encrypted, follow a merge, are in the copy and go with an erasure', async () => {
    const office = await buildOffice({ creditorId: CREDITOR_ID });
    const person = await office.saveCustomer({ name: 'Zeno Zahler', mail: 'zeno@post.example' });
    const duplicate = await office.saveCustomer({ name: 'Z. Zahler' });
    await office.saveAccount(duplicate.id, { holder: 'Zeno Zahler', iban: PAYER_IBAN });
    const past = { ...period('18:00', '20:00', -100), name: person.name, mail: person.mail, customerId: duplicate.id };
    await office.bill(past);
    const run = await office.post('sepa-runs', debits);
    await office.post('customers/{id}/merge', { duplicateId: duplicate.id }, person.id);
    const file = buildCamt([{ cents: PRICE, name: 'Zeno Zahler', purpose: 'Zahler', endToEndId: `${run.id}-1` }]);
    expect(await office.take(file)).toEqual(['booked']);

    const tables = ['bank_accounts', 'bank_entries', 'sepa_orders', 'documents', 'history', 'outbox'];
    const dump = async (names) =>
      JSON.stringify(await Promise.all(names.map((name) => knex(name).where(office.params))));
    expect(await dump(tables)).not.toContain(PAYER_IBAN);
    expect(await dump(['bank_entries'])).not.toContain('Zahler');
    await office.post('handovers', {});
    const body = { person: person.mail };
    const copy = await (
      await owner.raw('GET /api/{tenantId}/privacy/export', { params: office.params, query: body })
    ).json();
    const iban = { iban: PAYER_IBAN };
    expect(copy.bankDetails).toMatchObject([{ accounts: [iban], orders: [iban], entries: [iban] }]);
    expect(copy.bankDetails[0].entries).toMatchObject([{ name: 'Zeno Zahler', purpose: 'Zahler' }]);
    expect(copy.handovers).toMatchObject([{ batch: 1, amountEur: 23.8 }]);

    await office.post('privacy/erase', body);
    expect(await dump(['bank_accounts'])).toBe('[[]]');
    expect(await office.get('bank-entries')).toMatchObject([{ name: '', iban: '', purpose: '', amountEur: 23.8 }]);
    expect(await office.get('sepa-runs/{id}/orders', undefined, run.id)).toMatchObject([{ name: '', iban: '' }]);
    expect(await office.take(file)).toEqual(['duplicate']);
  });
});
