/** A customer's account, through the sequences of an office's year. */

import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { addDays, HOUR_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { buildTreasury, centsIn } from '#test/support/accounting.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { buildPayingOffice } from '#test/support/online-payments.ts';
import { startTestServer } from '#test/support/server.ts';

const giro = await startGiroCockpit();
const server = await startTestServer({ GIROCOCKPIT_URL: giro.url }, { mailsOnDemand: true });
afterAll(() => giro.close());
const { smtp, knex, owner } = server;

const ACCOUNT = pricedHall.budgetAccount;
const today = localDateOf(Date.now());

/** Its hall costs 10 € an hour without tax, so 20 € a booking. */
const buildOffice = (offer) => buildTreasury(server, { offer: { priceValueAddedTax: 0, ...offer } });

const readMail = async (to, subject) =>
  (await smtp.waitFor((mail) => mail.recipients.includes(to) && subject.test(mail.subject))).text.replaceAll(
    /\s+/g,
    ' ',
  );

const listDates = ({ series }) => series.dates.map(({ bookingId }) => bookingId);

const summarize = (documents) => documents.map(({ kind, totalEur, cancelled }) => [kind, totalEur, cancelled]);

describe('a merge or a new way of billing', () => {
  test('gives a request that had passed on the money that it left with its payer', async () => {
    const office = await buildOffice();
    const [payer, heir] = [await office.buildClub('TSV'), await office.buildClub('Turnverein')];
    const { id } = await office.book(office.hall, { customerId: payer.id, isCommitted: false, isPayed: true });
    await owner('PUT /api/{tenantId}/bookings', { params: office.params, body: { id, customerId: heir.id } });
    expect(await office.items()).toMatchObject([{ status: 'refund', balanceEur: -20 }]);

    await office.post('customers/{id}/merge', { duplicateId: payer.id }, heir.id);
    const booking = await owner('GET /api/{tenantId}/bookings/{id}', { params: { ...office.params, id } });
    expect(booking).toMatchObject({ isPayed: true, paidEur: 20 });
    expect(await office.items()).toEqual([]);
  });

  test.each(['merge', 'onRelease', 'none'])(
    'leaves waiting bookings to the next run, and never overdue (%s)',
    async (step) => {
      const office = await buildOffice();
      const club = await office.buildClub('TSV Sammel', { billing: 'collective' });
      await office.book(office.hall, { customerId: club.id, ...period('18:00', '20:00', -3000) });
      if (step === 'merge')
        await office.post('customers/{id}/merge', { duplicateId: club.id }, (await office.buildClub('TSV')).id);
      else await office.saveCustomer({ id: club.id, billing: step });

      expect(await office.items()).toMatchObject([{ status: 'unbilled', dueDate: null }]);
      expect(await office.collect()).toMatchObject([{ totalEur: 20, number: expect.any(String) }]);
      expect(await office.items()).toMatchObject([{ status: 'open' }]);
    },
  );

  test('has items, payments and documents found under the remaining name and both numbers', async () => {
    const office = await buildOffice();
    const { params } = office;
    const kept = await office.saveCustomer({ name: 'Wanda Bleibt' });
    const { id, customerId } = await office.book(office.hall, { name: 'Udo Doppelt', company: 'Chor Harmonie' });
    await office.pay([id], 5);
    await office.book(office.hall, { name: 'Jemand Anderes' });
    const merged = await office.post('customers/{id}/merge', { duplicateId: customerId }, kept.id);
    expect(merged).toMatchObject({ name: 'Wanda Bleibt', company: 'Chor Harmonie', openEur: 15 });

    for (const search of ['Bleibt', kept.id, customerId]) {
      expect(await office.items({ search })).toMatchObject([{ customerId: kept.id, bookingIds: [id] }]);
      expect(await owner('GET /api/{tenantId}/ledger', { params, query: { search } })).toMatchObject([
        { name: 'Chor Harmonie', customerId: kept.id },
      ]);
      expect(await office.documents({ search })).toHaveLength(2);
    }
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 15, customer: { id: kept.id } });
  });

  test("lets one's advance settle the other's claim", async () => {
    const office = await buildOffice();
    const club = await office.buildClub('TSV');
    await office.payFor({ customerId: club.id }, 50);
    const { id, customerId } = await office.book(office.hall);
    await office.post('customers/{id}/merge', { duplicateId: customerId }, club.id);
    expect(await office.read(id)).toMatchObject({ isPayed: true });
    expect(await office.account(club.id)).toMatchObject({ balanceEur: -30, advanceEur: 30 });
  });
});

describe('a paid booking that passes on', () => {
  async function passOn(more) {
    const office = await buildOffice();
    const anna = await office.book(office.hall, { name: 'Anna Alt', priceEur: 100 });
    await office.pay([anna.id], 100);
    const before = await office.csv('payments');
    const bert = await office.saveCustomer({ name: 'Bert Neu', mail: uniqueMail() });
    const booking = await office.edit(anna.id, { customerId: bert.id, ...more });
    const balances = [(await office.account(anna.customerId)).balanceEur, (await office.account(bert.id)).balanceEur];
    expect(await office.csv('payments')).toEqual(before);
    expect(before).toMatchObject([{ Name: 'Anna Alt', Betrag: '100,00' }]);
    expect((await office.documents()).at(-1)).toMatchObject({ kind: 'invoice', recipientName: 'Bert Neu' });
    expect((await office.letters()).at(-1)).toEqual(['invoice', 10_000, bert.mail]);
    return { office, booking, balances, anna };
  }

  test('leaves the payer the credit and gives the other the claim', async () => {
    const { office, booking, balances, anna } = await passOn();
    expect([booking.isPayed, balances]).toEqual([false, [-100, 100]]);
    expect(await office.pay([booking.id], 100, { isRefund: true })).toMatchObject({ customerId: anna.customerId });
    expect(await office.items()).toMatchObject([{ name: 'Bert Neu', balanceEur: 100 }]);
  });

  test('takes the money along if the clerk says so', async () => {
    const { office, booking, balances } = await passOn({ movesPayments: true });
    expect([booking.isPayed, balances]).toEqual([true, [0, 0]]);
    expect(await office.booked()).toEqual([[ACCOUNT, 0, 10_000, 0]]);
  });
});

describe('taking a payment back', () => {
  test('cancels its receipt and no other, once', async () => {
    const office = await buildOffice();
    const { id, customerId } = await office.book(office.hall, { priceEur: 100 });
    await office.pay([id], 30, { method: 'CASH' });
    const mistake = await office.pay([id], 70);
    const reverse = () => office.post('ledger/{id}/reverse', {}, mistake.id);
    expect(await reverse()).toMatchObject({ kind: 'payment', amountEur: -70, reversesId: mistake.id });
    expect(await refusal(reverse())).toMatchObject({ status: 409, code: 'payment.notReversible' });

    const documents = await office.documents();
    expect(summarize(documents)).toEqual([
      ['invoice', 100, null],
      ['receipt', 30, null],
      ['receipt', 70, 'wholly'],
      ['cancellation', -70, null],
    ]);
    expect(documents[3].refersTo).toBe(mistake.documentNumber);
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 70 });
  });

  test('waits until its refund has been taken back', async () => {
    const office = await buildOffice();
    const { id, customerId } = await office.book(office.hall);
    const payment = await office.pay([id], 30, { allowsOverpayment: true });
    const refund = await office.pay([id], 10, { isRefund: true });
    expect((await refusal(office.post('ledger/{id}/reverse', {}, payment.id))).detail).toContain('schon erstattet');
    for (const entry of [refund, payment]) await office.post('ledger/{id}/reverse', {}, entry.id);
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 20, refundEur: 0 });
    expect(await office.booked()).toEqual([]);
  });

  test('is what turning „Bezahlt“ off does, for that booking alone', async () => {
    const office = await buildOffice();
    const ids = listDates(await office.book(office.hall, weekly(2)));
    await office.pay(ids, 40);
    expect(await office.edit(ids[0], { isPayed: false })).toMatchObject({ isPayed: false, paidEur: 0 });
    expect(await office.read(ids[1])).toMatchObject({ isPayed: true });
    expect(await owner('GET /api/{tenantId}/ledger', { params: office.params })).toMatchObject([
      { kind: 'payment', amountEur: -20 },
      { amountEur: 40, isReversed: false },
    ]);
  });

  test('leaves a booking that was paid at once to the next run, and not overdue without an invoice', async () => {
    const office = await buildOffice();
    const { id } = await office.book(office.hall, { isPayed: true, ...period('18:00', '20:00', -3000) });
    expect(summarize(await office.documents())).toEqual([['receipt', 20, null]]);
    await office.edit(id, { isPayed: false });
    expect(await office.items()).toMatchObject([{ status: 'unbilled' }]);
    expect(await office.collect()).toMatchObject([{ totalEur: 20 }]);
  });

  test('is refused once its payer has been deleted', async () => {
    const office = await buildOffice();
    const { id } = await office.buildClub('TSV');
    await office.payFor({ customerId: id }, 10);
    const refund = await office.payFor({ customerId: id }, 10, { isRefund: true });
    await owner('DELETE /api/{tenantId}/customers/{id}', office.at(id));
    expect(await refusal(office.post('ledger/{id}/reverse', {}, refund.id))).toMatchObject({
      code: 'customer.deleted',
    });
  });

  test('never touches online money', async () => {
    const office = await buildPayingOffice(server, giroAccount);
    const { params } = office;
    const { id } = await office.order();
    await giro.finish(await office.start({ id })).notify();
    const [payment] = await owner('GET /api/{tenantId}/ledger', { params });
    for (const attempt of [
      () => owner('PUT /api/{tenantId}/bookings', { params, body: { id, isPayed: false } }),
      () => owner('POST /api/{tenantId}/ledger/{id}/reverse', { params: { ...params, id: payment.id }, body: {} }),
    ])
      expect(await refusal(attempt())).toMatchObject({
        code: 'payment.notReversible',
        detail: expect.stringContaining('erstatten'),
      });
    expect(await owner('GET /api/{tenantId}/ledger', { params })).toEqual([payment]);
  });
});

describe('money to come back', () => {
  test('is named by the new invoice and the mail of a shortened booking, whose receipt stands', async () => {
    const office = await buildOffice();
    const { id, mail } = await office.book(office.hall, { priceEur: 83.63 });
    await office.pay([id], 83.63);
    await office.edit(id, { ...period('18:00', '19:30'), priceEur: 63.01 });
    const documents = await office.documents();
    expect(summarize(documents).slice(1)).toEqual([
      ['receipt', 83.63, null],
      ['cancellation', -83.63, null],
      ['invoice', 63.01, null],
    ]);
    expect(await office.readPdf(documents[3].number)).toContain('Sie haben 20,62 € zu viel gezahlt');
    expect(await readMail(mail, /geändert/)).toContain('Wir erstatten Ihnen 20,62 €');
    expect(await readMail(mail, /Stornorechnung/)).toMatch(/Wir erstatten Ihnen:? 20,62 €/);
  });

  test('is what a cancellation fee leaves, and then nothing is open', async () => {
    const office = await buildOffice();
    const { id, mail, customerId } = await office.book(office.hall, { ...postalAddress, priceEur: 320 });
    await office.pay([id], 320);
    await office.cancel(id);
    expect(await readMail(mail, /storniert/)).toContain('Wir erstatten Ihnen 320,00 €');
    await office.post('charges', { bookingId: id, kind: 'cancellation', text: 'Stornogebühr 50 %', amountEur: 160 });
    expect(await office.items()).toMatchObject([{ status: 'refund', balanceEur: -160 }]);
    expect(await office.read(id)).toMatchObject({ priceEur: 320 });
    await office.pay([id], 160, { isRefund: true });
    expect(await office.items()).toEqual([]);
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 0 });
    expect(await office.booked()).toEqual([[ACCOUNT, 0, 16_000, 0]]);
  });

  test('waits beside the claims for other bookings until staff set it off', async () => {
    const office = await buildOffice();
    const { id, customerId } = await office.book(office.hall);
    await office.pay([id], 20);
    await office.cancel(id);
    const next = await office.book(office.hall, { customerId, priceEur: 15 });
    expect(next.isPayed).toBe(false);
    expect(await office.post('ledger/set-off', { bookingIds: [next.id] })).toEqual({ amountEur: 15 });
    expect(await office.items()).toMatchObject([{ status: 'refund', balanceEur: -5, bookingIds: [id] }]);
    expect(await office.read(next.id)).toMatchObject({ isPayed: true, paidEur: 15 });
  });
});

describe('a deposit', () => {
  const past = addDays(today, -40);
  const timeBegin = instantAt(past, '10:00');

  async function letWithDeposit() {
    const office = await buildOffice();
    const { id, customerId } = await office.book(office.hall, {
      priceEur: 100,
      timeBegin,
      timeEnd: timeBegin + HOUR_MS,
    });
    const deposit = await office.post('charges', { bookingId: id, kind: 'deposit', text: 'Kaution', amountEur: 200 });
    await office.pay([id], 300);
    const readIncome = async () => {
      const months = [today, past].map((date) => date.slice(0, 7));
      const figures = await Promise.all(
        months.map((month) => owner('GET /api/{tenantId}/dashboard', { params: office.params, query: { month } })),
      );
      return figures.reduce(
        (total, { month, income }) => total + income.find((one) => one.month === month).incomeEur,
        0,
      );
    };
    return { office, id, customerId, deposit, readIncome };
  }

  test('is no income, pays for damage, and the rest goes back while the invoices stand', async () => {
    const { office, id, customerId, deposit, readIncome } = await letWithDeposit();
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 0, depositEur: 200 });
    expect(await readIncome()).toBe(100);

    await office.post('charges', { bookingId: id, kind: 'extra', text: 'Fensterscheibe', amountEur: 85 });
    const release = () =>
      office.post('charges/{id}/release', { payout: { date: today, method: 'TRANSFER' } }, deposit.id);
    const asked = { ...office.at(deposit.id), query: { simulate: true }, body: {} };
    expect(await owner('POST /api/{tenantId}/charges/{id}/release', asked)).toEqual({ refundEur: 115 });
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 85, depositEur: 200 });
    const whole = office.post('charges/{id}/release', { expectedRefundEur: 200 }, deposit.id);
    expect(await refusal(whole)).toMatchObject({ code: 'entity.stale', refundEur: 115 });
    expect(await release()).toEqual({ refundEur: 115 });
    expect((await refusal(release())).status).toBe(409);
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 0, depositEur: 0, deposits: [] });
    expect(await readIncome()).toBe(185);
    expect(await office.booked()).toEqual([[ACCOUNT, 0, 18_500, 0]]);
    expect((await office.documents()).filter(({ cancelled }) => cancelled)).toEqual([]);
    expect((await office.csv('payments')).map((row) => row.Betrag)).toEqual(['300,00', '-115,00']);
  });

  test('is kept in part with a reason, or paid out by a plain refund', async () => {
    const kept = await letWithDeposit();
    await kept.office.post('charges/{id}/release', { keep: { text: 'Reinigung', amountEur: 50 } }, kept.deposit.id);
    expect(await kept.office.items()).toMatchObject([{ status: 'refund', balanceEur: -150 }]);

    // What was overpaid is no part of the deposit, and waits for a refund of its own.
    const overpaid = await letWithDeposit();
    await overpaid.office.pay([overpaid.id], 10, { allowsOverpayment: true });
    expect(await overpaid.office.post('charges/{id}/release', {}, overpaid.deposit.id)).toEqual({ refundEur: 200 });

    const { office, id, customerId } = await letWithDeposit();
    await office.payFor({ customerId }, 200, { isRefund: true });
    expect(await office.account(customerId)).toMatchObject({ balanceEur: 0, depositEur: 0 });
    expect(await office.read(id)).toMatchObject({ isPayed: true, paidEur: 100 });
  });

  test('keeps its booker from being erased', async () => {
    const { office, id } = await letWithDeposit();
    const { mail, name } = await office.read(id);
    await office.post('privacy/erase', { person: mail });
    expect(await office.read(id)).toMatchObject({ name });
  });
});

describe('an invoice', () => {
  test("and its payment are on the same account, though the offer's has changed between them", async () => {
    const office = await buildOffice();
    const { id } = await office.book(office.hall);
    await owner('PUT /api/{tenantId}/bookables', {
      params: office.params,
      body: { id: office.hall.id, budgetAccount: 'NEU' },
    });
    await office.pay([id], 20);
    for (const book of ['Berechnet', 'Gezahlt']) expect(await office.booked(book)).toEqual([[ACCOUNT, 0, 2000, 0]]);
  });

  test.each(['for the dates', 'as an advance'])(
    'has all three dates in one line, less what was paid ahead %s',
    async (way) => {
      const office = await buildOffice({ title: 'Halle A' });
      const club = await office.buildClub('TSV');
      if (way === 'as an advance') await office.payFor({ customerId: club.id }, 25);
      const ids = listDates(await office.book(office.hall, { ...weekly(3), customerId: club.id }));
      if (way === 'for the dates') await office.pay(ids, 25);
      expect(await Promise.all(ids.map(async (id) => (await office.read(id)).paidEur))).toEqual([20, 5, 0]);
      const [{ number, totalEur, bookingCount }] = await office.collect();
      expect([totalEur, bookingCount]).toEqual([60, 3]);
      const text = await office.readPdf(number);
      expect(text).toMatch(/\w\w 18–20 Uhr, Halle A, 3 Termine × 2 Std\. × 10,00 €/);
      expect(text).toMatch(/(\d\d\.\d\d\.(\d{4})?, ){2}[\d.]{10} · Serie/);
      expect(text).toMatch(/Bereits gezahlt ?-25,00 € ?Noch zu zahlen ?35,00 €/);
    },
  );

  test('works its tax out once, from the sum of its dates', async () => {
    const office = await buildOffice({
      priceValueAddedTax: 19,
      priceIsGross: true,
      priceCategories: [{ priceEur: 0.05 }],
    });
    await office.book(office.hall, weekly(50));
    await office.collect();
    expect(await office.documents()).toMatchObject([{ totalEur: 5, taxEur: 0.8 }]);
  });

  test.each([
    ['paid', 'ist beglichen'],
    ['cancelled', 'wurde storniert'],
  ])('that is %s and sent again says so, and asks for nothing', async (state, sentence) => {
    const office = await buildOffice();
    const { id, mail } = await office.book(office.hall);
    const [{ number }] = await office.documents();
    await (state === 'paid' ? office.pay([id], 20) : office.cancel(id));
    await owner('POST /api/{tenantId}/documents/{number}/send', { params: { ...office.params, number } });
    const { text } = await smtp.waitFor(
      (one) => one.recipients.includes(mail) && one.subject.includes(number) && one.text.includes('Stand'),
    );
    expect(text.replaceAll(/\s+/g, ' ')).toContain(sentence);
    expect(text).not.toMatch(/IBAN|Zu zahlen|Fällig/);
  });

  test('stays overdue when its street is corrected', async () => {
    const office = await buildOffice();
    vi.useFakeTimers({ toFake: ['Date'], now: instantAt(addDays(today, -30), '12:00') });
    onTestFinished(() => vi.useRealTimers());
    const { id } = await office.book(office.hall, { ...postalAddress, mail: '' });
    vi.useRealTimers();
    await office.edit(id, { street: 'Lindenweg 5' });
    const { number } = (await office.documents()).at(-1);
    expect(await office.items()).toMatchObject([
      { status: 'overdue', dueDate: addDays(today, -20), invoiceNumber: number },
    ]);
    expect(await office.readPdf(number)).toMatch(/Lindenweg 5.*umgehend/);
  });

  test("for a coach's single booking goes to the club's billing address", async () => {
    const office = await buildOffice();
    const coach = uniqueMail();
    const club = await office.buildClub('TSV', { ...postalAddress, street: 'Kassenweg 9', bookerMails: [coach] });
    await office.book(office.hall, { name: 'Tom Trainer', mail: coach, street: 'Privatweg 1' });
    expect(await office.letters()).toEqual([['invoice', 2000, club.mail]]);
    expect(await office.readPdf((await office.documents())[0].number)).toContain('Kassenweg 9');
  });

  test('that was replaced can still be paid by its old number', async () => {
    const office = await buildOffice();
    const { id } = await office.book(office.hall);
    const [{ number }] = await office.documents();
    await office.edit(id, period('08:00', '10:00'));
    await office.payFor({ invoiceNumber: number.toLowerCase() }, 20);
    expect(await office.items()).toEqual([]);
  });

  test('over 2,400 dates is settled by one payment', async () => {
    const office = await buildOffice();
    const club = await office.buildClub('Großverein', { ...postalAddress, mail: '' });
    const recurringBooking = { repeatUnit: 'day', repeatUntil: day(299) };
    for (let count = 0; count < 8; count++)
      await office.book(office.hall, { recurringBooking, customerId: club.id, mail: '' });
    const [{ number, totalEur }] = await office.collect();
    const payment = await office.payFor({ invoiceNumber: number }, totalEur);
    expect([payment.amountEur, payment.shares.length]).toEqual([48_000, 2400]);
    expect(await knex('bookings').where({ ...office.params, isPayed: 0 })).toEqual([]);
    expect(await office.items()).toEqual([]);
  });
});

test('reminders for 500 invoices are one action', async () => {
  const office = await buildOffice();
  const mail = uniqueMail();
  const recurringBooking = { repeatUnit: 'day', repeatUntil: day(249) };
  for (let count = 0; count < 2; count++)
    await office.book(office.hall, { ...postalAddress, recurringBooking, billing: 'onRelease', mail: '' });
  await knex('bookings').where(office.params).update({ mail });
  const itemIds = (await office.items({ limit: 1000 })).map(({ id }) => id);
  expect(await office.post('open-items/reminders', { itemIds })).toEqual({ sentCount: 500, withoutMail: [] });
});

test('the exports reconcile with imported payments, their receipts and their refunds', async () => {
  const office = await buildOffice({ title: 'Aula' });
  const file = new File(['Objekt;Datum;Von;Bis;Name;Bezahlt\nAula;01.03.2031;18:00;20:00;Kim;ja'], 'plan.csv');
  await office.post('bookings/import', { file });
  const [{ id, customerId }] = await owner('GET /api/{tenantId}/bookings', { params: office.params });
  expect(await owner('POST /api/{tenantId}/bookings/{id}/receipt', office.at(id))).toMatchObject({ totalEur: 20 });
  await office.edit(id, { priceEur: 15 });
  await office.pay([id], 5, { isRefund: true });

  const [payments, lines, accounts] = await Promise.all(['payments', 'documents', 'budget-accounts'].map(office.csv));
  const receipts = lines.filter((line) => line.Buch === 'Gezahlt');
  expect([centsIn(payments, 'Betrag'), centsIn(receipts, 'Brutto'), centsIn(accounts, 'Gezahlt brutto')]).toEqual([
    -500, -500, -500,
  ]);
  expect(await office.account(customerId)).toMatchObject({ balanceEur: 0 });
});

test('a waiver settles a claim without money, outlasts a new address and shrinks with the claim', async () => {
  const office = await buildOffice();
  const { id, customerId } = await office.book(office.hall, { priceEur: 100 });
  await office.pay([id], 60);
  await office.post('ledger/write-off', { bookingIds: [id], kind: 'waiver', reason: 'Härtefall' });
  expect(await office.edit(id, { street: 'Neuer Weg 1' })).toMatchObject({
    isPayed: true,
    paidEur: 60,
    forgivenEur: 40,
  });
  expect(await office.edit(id, { priceEur: 80 })).toMatchObject({ paidEur: 60, forgivenEur: 20 });
  await office.cancel(id);
  const { balanceEur, entries } = await office.account(customerId);
  expect([balanceEur, entries.at(-1).balanceEur]).toEqual([-60, -60]);
  expect(await office.csv('payments')).toHaveLength(1);
  const waivers = await owner('GET /api/{tenantId}/ledger', { params: office.params, query: { kind: 'waiver' } });
  expect(waivers.map(({ amountEur }) => amountEur)).toEqual([-20, -20, 40]);
});

test("an advance is not used for a guest who has only typed the customer's address", async () => {
  const office = await buildOffice({ isPublic: true });
  const customer = await office.saveCustomer({ name: 'Vera Voraus', mail: uniqueMail() });
  await office.payFor({ customerId: customer.id }, 100);
  const { id, isUnproved } = await office.checkOut(office.hall, { mail: customer.mail });
  expect([isUnproved, (await office.account(customer.id)).advanceEur]).toEqual([true, 100]);
  expect(await office.release(id)).toMatchObject({ isPayed: true });
  expect((await refusal(owner('DELETE /api/{tenantId}/customers/{id}', office.at(customer.id)))).status).toBe(409);
});

test('the dashboard keeps billed and unbilled apart', async () => {
  const office = await buildOffice();
  await office.book(office.hall);
  await office.book(office.hall, weekly(3));
  expect(await owner('GET /api/{tenantId}/dashboard', { params: office.params })).toMatchObject({
    openEur: 20,
    unbilledEur: 60,
  });
});

describe('the right on money', () => {
  test('is needed for every payment, and the right on bookings is not', async () => {
    const office = await buildOffice();
    const { params } = office;
    const { id } = await office.book(office.hall);
    const body = { bookingIds: [id], amountEur: 5, date: today, method: 'CASH' };
    const clerk = await office.buildMember({ manageBookings: ['updateAny'], manageFinances: [] });
    for (const attempt of [
      () => clerk.api('POST /api/{tenantId}/ledger', { params, body }),
      () => clerk.api('PUT /api/{tenantId}/bookings', { params, body: { id, isPayed: true } }),
      () => clerk.api('GET /api/{tenantId}/open-items', { params }),
    ])
      expect((await refusal(attempt())).status).toBe(403);
    const states = [{ id: 'kasse', name: 'Kasse', actions: [{ type: 'bookingStatus', bookingStatus: ['paid'] }] }];
    await owner('PUT /api/{tenantId}/workflow', { params, body: { active: true, name: 'Vergabe', states } });
    const move = clerk.api('PUT /api/{tenantId}/bookings', { params, body: { id, workflowStateId: 'kasse' } });
    expect((await refusal(move)).status).toBe(403);
    const cashier = await office.buildMember({ manageFinances: ['updateAny'] });
    expect(await cashier.api('POST /api/{tenantId}/ledger', { params, body })).toMatchObject({
      recordedBy: cashier.mail,
    });
  });

  test("on one's own records reaches one's own bookings and no account", async () => {
    const office = await buildOffice();
    const clerk = await office.buildMember({ manageBookings: ['updateOwn'] });
    const own = await office.book(office.hall, { assignedUserId: clerk.mail });
    const other = await office.book(office.hall, { customerId: own.customerId });
    const pay = (claims) =>
      clerk.api('POST /api/{tenantId}/ledger', {
        params: office.params,
        body: { ...claims, amountEur: 5, date: today, method: 'CASH' },
      });
    await pay({ bookingIds: [own.id] });
    for (const claims of [{ bookingIds: [own.id, other.id] }, { customerId: own.customerId }])
      expect((await refusal(pay(claims))).status).toBe(403);
  });
});

test('payments, cancellations and a run at once leave one series with the right balance', async () => {
  const office = await buildOffice();
  const first = await office.book(office.hall, { ...weekly(8), mail: '' });
  const ids = listDates(first);
  await office.pay(ids.slice(0, 3), 60);
  await Promise.all([
    ...ids.slice(0, 3).map(office.cancel),
    office.collect(),
    office.payFor({ customerId: first.customerId }, 15),
    office.payFor({ customerId: first.customerId }, 5),
  ]);
  expect(await office.account(first.customerId)).toMatchObject({ balanceEur: 20, openEur: 20, refundEur: 0 });
  const dates = await Promise.all(ids.slice(3).map(office.read));
  expect(dates.reduce((total, { paidEur }) => total + paidEur, 0)).toBe(80);
});
