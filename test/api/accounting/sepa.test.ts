import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { addDays, addMonths, localDateOf } from '#common/domain/time.ts';
import { codeOf, period, refusal } from '#test/support/api.ts';
import { buildBankOffice, CLUB_IBAN } from '#test/support/bank.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';
import { buildCamt, buildMt940, PAYER_IBAN, TOWN_IBAN } from '#test/support/statements.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex, smtp } = server;

const today = localDateOf(Date.now());
const PRICE = 2380;

/** A folder that keeps the SEPA files, for the banks' schemas. */
const samples = process.env.SEPA_SAMPLES;
if (samples) mkdirSync(samples, { recursive: true });
const CREDITOR_ID = 'DE98ZZZ09999999999';

async function buildOffice(settings) {
  const office = await buildBankOffice(server, settings);
  return {
    ...office,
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
    const remove = (query) =>
      owner('DELETE /api/{tenantId}/customers/{id}/bank-account', { ...office.at(club.id), query });
    await expect(remove({ version: 99 })).rejects.toMatchObject({ code: 'entity.stale' });
    await remove();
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
