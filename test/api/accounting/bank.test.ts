import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { codeOf, period, refusal } from '#test/support/api.ts';
import { buildBankOffice, CLUB_IBAN } from '#test/support/bank.ts';
import { startTestServer } from '#test/support/server.ts';
import { buildBankCsv, buildCamt, buildMt940, PAYER_IBAN, uniqueEntry } from '#test/support/statements.ts';

const server = await startTestServer({}, { mailsOnDemand: true });

const today = localDateOf(Date.now());
const PRICE = 2380;

const buildOffice = (settings) => buildBankOffice(server, settings);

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

    const reopen = (expectedPaymentId) =>
      server.owner('POST /api/{tenantId}/bank-entries/{id}/reopen', {
        ...office.at(unclear.id),
        query: { expectedPaymentId },
      });
    await expect(reopen('none')).rejects.toMatchObject({ code: 'entity.stale' });
    await reopen((await office.get('bank-entries/{id}/payments', {}, unclear.id))[0].id);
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
