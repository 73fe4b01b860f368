import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import { toCents } from '#common/domain/money.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { buildTreasury, centsIn } from '#test/support/accounting.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { basket, OWNER, PASSWORD } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { smtp, knex, environment, owner } = server;

const today = localDateOf(Date.now());

const buildOffice = (settings) => buildTreasury(server, { settings });

describe('open items', () => {
  test('a series waits for its invoice, is paid in two parts with a receipt each, and a cancelled date is refunded', async () => {
    const office = await buildOffice();
    const first = await office.book(office.hall, weekly(3));
    const [{ bookingIds, ...unbilled }] = await office.items();
    expect(unbilled).toMatchObject({ status: 'unbilled', balanceEur: 71.4, dueDate: null });
    await owner('POST /api/{tenantId}/documents/collective', { params: office.params, body: {} });

    const yesterday = addDays(today, -1);
    await office.pay(bookingIds, 30, { date: yesterday, method: 'CASH', reference: 'Quittung 7' });
    expect(await office.items({ search: bookingIds[2].toLowerCase() })).toMatchObject([
      { status: 'open', dueDate: addDays(today, 10), balanceEur: 41.4, bookingIds: bookingIds.slice(1) },
    ]);
    const [payment] = await owner('GET /api/{tenantId}/ledger', { params: office.params });
    expect(payment).toMatchObject({
      method: 'CASH',
      reference: 'Quittung 7',
      shares: [{ amountEur: 23.8 }, { amountEur: 6.2 }],
    });
    expect(localDateOf(payment.timePaid)).toBe(yesterday);
    await office.pay(bookingIds, 41.4);
    expect(await office.items()).toEqual([]);

    await office.cancel(first.id);
    expect(await office.items({ status: 'refund' })).toMatchObject([{ balanceEur: -23.8, bookingIds: [first.id] }]);
    await office.pay(bookingIds, 23.8, { isRefund: true });
    expect(await office.items()).toEqual([]);
    expect((await office.documents()).map(({ kind, totalEur }) => `${kind} ${totalEur}`)).toEqual([
      'invoice 71.4',
      'receipt 30',
      'receipt 41.4',
      'cancellation -23.8',
      'cancellation -23.8',
    ]);
    const ledger = await owner('GET /api/{tenantId}/bookings/{id}/ledger', {
      params: { ...office.params, id: first.id },
    });
    expect(ledger.map(({ amountEur }) => amountEur)).toEqual([23.8, -23.8]);
  });

  test('a search finds each item once, however many of its words fit, and counts and pages them', async () => {
    const office = await buildOffice({ invoiceNumberPrefix: 'RE' });
    const names = ['Maria Müller-Meier', 'Max Mueller', 'Anna 🏐 Maier', 'Rolf Weiß'];
    const bookings = [];
    for (const [index, name] of names.entries())
      bookings.push(await office.book(office.hall, { name, billing: index === 2 ? 'collective' : undefined }));
    const [{ number }] = await office.documents();
    async function find(search, more = {}) {
      const input = { params: office.params, query: { search, limit: 1, ...more } };
      let page = await owner.page('GET /api/{tenantId}/open-items', input);
      const { total, items } = page;
      while (page.next) {
        page = await owner.page('GET /api/{tenantId}/open-items', {
          ...input,
          query: { ...input.query, after: page.next },
        });
        items.push(...page.items);
      }
      expect(items).toHaveLength(total);
      return items.map(({ name }) => names.indexOf(name));
    }
    expect(await find('m')).toEqual([0, 1, 2]);
    expect(await find('m', { status: 'open' })).toEqual([0, 1]);
    expect(await find('m', { customerId: bookings[1].customerId })).toEqual([1]);
    expect(await find('MÜLLER')).toEqual([0, 1]);
    expect(await find('mueller mei')).toEqual([0]);
    expect(await find('maier')).toEqual([2]);
    expect(await find('r')).toEqual([3]);
    expect(await find('weiss')).toEqual([3]);
    expect(await find(number.slice(0, -1))).toEqual([0, 1, 3]);
    expect(await find(`${number} m`)).toEqual([0]);
    expect(await find('00002')).toEqual([1]);
    expect(await find(`m ${bookings[2].id}`, { status: 'unbilled' })).toEqual([2]);
    expect(await find(`${bookings[0].customerId} ${bookings[0].id}`)).toEqual([0]);
    for (const search of ['%', 'aier', `rolf ${bookings[0].id}`]) expect(await find(search)).toEqual([]);
  });

  test("a collective run tells how far it is, and beside a colleague's bills each customer once", async () => {
    const office = await buildOffice();
    const series = [];
    for (const name of ['Anton', 'Berta', 'Cäsar', 'Dora'])
      series.push(await office.book(office.hall, { name, ...postalAddress, ...weekly(51) }));
    const readProgress = () => owner('GET /api/{tenantId}/collective-progress', { params: office.params });
    const lock = await knex.transaction();
    onTestFinished(() => lock.rollback());
    await lock('account_locks')
      .where({ customerPk: customerPkOf(series[3].customerId) })
      .increment('lockCount');

    const first = office.collect();
    await expect
      .poll(readProgress, { timeout: 10_000 })
      .toEqual({ isRunning: true, customerCount: 4, customersDone: 3 });
    const second = office.post('documents/collective', { expectedTotalEur: 1213.8 });
    await expect.poll(readProgress, { timeout: 10_000 }).toMatchObject({ customerCount: 5 });
    await lock.rollback();
    expect([...(await first), ...(await second)].map(({ name, number }) => [name, number.slice(-1)])).toEqual([
      ['Anton', '1'],
      ['Berta', '2'],
      ['Cäsar', '3'],
      ['Dora', '4'],
    ]);
    expect(await office.collect()).toEqual([]);

    await knex('collective_runs').insert({ ...office.params, customerCount: 9, customersDone: 1, timeAdvanced: 0 });
    expect(await readProgress()).toEqual({ isRunning: false, customerCount: 0, customersDone: 0 });
  });

  test('a collective run needs no lock on the halls, so nobody who books them waits for it', async () => {
    const office = await buildOffice();
    const { id } = await office.book(office.hall, { ...postalAddress, ...weekly(3) });
    const checkout = await knex.transaction();
    onTestFinished(() => checkout.rollback());
    expect(await checkout('bookable_locks').where({ bookableId: office.hall.id }).increment('lockCount')).toBe(1);

    expect(await office.collect()).toMatchObject([{ bookingCount: 3, totalEur: 71.4 }]);
    const { attachments } = await owner('GET /api/{tenantId}/bookings/{id}', office.at(id));
    expect(attachments).toMatchObject([{ type: 'invoice' }]);
  });

  test('a wrong payment is refused and one sent twice counts once', async () => {
    const [office, other] = [await buildOffice(), await buildOffice()];
    const [{ id }, stranger, foreign] = [
      await office.book(office.hall),
      await office.book(office.hall),
      await other.book(other.hall),
    ];
    const detailOf = async (call) => (await refusal(call)).detail;
    expect(await detailOf(office.pay([id], 238))).toContain('Offen sind nur 23,80');
    expect(await detailOf(office.pay([id], 0))).toContain('größer als 0');
    expect(await detailOf(office.pay([id], 1, { isRefund: true }))).toContain('Gezahlt wurden nur 0,00');
    expect(await detailOf(office.pay([id], 1, { date: addDays(today, 1) }))).toContain('Zukunft');
    expect(await detailOf(office.pay([id, stranger.id], 1))).toContain('desselben Kunden');
    expect((await refusal(office.pay([id, foreign.id], 1))).status).toBe(404);

    const twice = await Promise.allSettled([1, 2].map(() => office.pay([id], 10, { expectedBalanceEur: 23.8 })));
    expect(twice.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await office.pay([id], 15, { allowsOverpayment: true });
    expect(await owner('GET /api/{tenantId}/open-items/sums', { params: office.params })).toEqual(
      expect.arrayContaining([
        { status: 'open', count: 1, balanceEur: 23.8 },
        { status: 'refund', count: 1, balanceEur: -1.2 },
      ]),
    );
  });

  test('what is overdue gets a reminder with its invoice, and who has no mail address is named', async () => {
    const office = await buildOffice();
    const late = await office.book(office.hall, { name: 'Säumig' });
    const onSite = await office.book(office.hall, {
      ...period('18:00', '20:00', -90),
      name: 'Ohne Post',
      mail: '',
      billing: 'none',
    });
    await office.book(office.hall);
    const [{ number }] = await office.documents();
    await knex('documents')
      .where({ tenantId: office.id, number })
      .update({ dueDate: addDays(today, -1) });
    await office.pay([late.id], 3.8);

    expect(await office.remind([late.id, onSite.id])).toEqual({ sentCount: 1, withoutMail: ['Ohne Post'] });
    const mail = await smtp.waitFor(({ subject }) => subject === `Zahlungserinnerung: Rechnung ${number}`);
    expect(mail).toMatchObject({ recipients: [late.mail], attachments: [{ filename: `${number}.pdf` }] });
    expect(mail.text).toMatch(/20,00\s€/);
    expect(await office.items({ status: 'overdue' })).toMatchObject([
      { name: 'Ohne Post', reminderCount: 0 },
      { name: 'Säumig', reminderCount: 1 },
    ]);
    const { next } = await owner.page('GET /api/{tenantId}/open-items', { params: office.params, query: { limit: 2 } });
    expect(await office.items({ after: next })).toMatchObject([{ status: 'open' }]);
  });
});

test('whatever is booked, paid, refunded and cancelled, the lines, taxes, totals and exports add up', async () => {
  const office = await buildOffice();
  const offers = [];
  for (const [priceEur, rate, priceIsGross] of [
    [0.33, 7, false],
    [34, 7, true],
    [2.07, 19, true],
    [12.49, 19, false],
    [5, 0, false],
  ]) {
    const prices = { priceType: 'per-item', priceCategories: [{ priceEur }], priceValueAddedTax: rate, priceIsGross };
    offers.push(await office.buildBookable({ ...pricedHall, ...prices, budgetAccount: `Konto ${offers.length % 3}` }));
  }
  const share = fc.integer({ min: 1, max: 100 });
  const story = fc.record({
    items: fc.uniqueArray(fc.tuple(fc.nat(4), fc.integer({ min: 1, max: 40 })), {
      minLength: 1,
      selector: ([offer]) => offer,
    }),
    priceCents: fc.option(fc.integer({ min: 1, max: 50_000 }), { freq: 2 }),
    instalments: fc.array(share, { maxLength: 2 }),
    refund: fc.option(share, { freq: 2 }),
    end: fc.constantFrom('paid', 'paid', 'open', 'cancelled'),
  });

  const expected = { charged: 0, chargedTax: 0, paid: 0 };
  async function play({ items, priceCents, instalments, refund, end }) {
    const what = basket(...items.map(([offer, amount]) => [offers[offer], amount]));
    const { id, priceEur, vatIncludedEur } = await office.book(what, {
      ...postalAddress,
      mail: '',
      priceEur: priceCents && priceCents / 100,
    });
    const [price, tax] = [toCents(priceEur), toCents(vatIncludedEur)];
    let paid = 0;
    async function move(cents) {
      if (cents !== 0) await office.pay([id], Math.abs(cents) / 100, { isRefund: cents < 0 });
      paid += cents;
    }
    for (const percent of instalments) await move(Math.floor(((price - paid) * percent) / 100));
    if (refund) await move(-Math.floor((paid * refund) / 100));
    if (end === 'paid') await move(price - paid);
    if (end === 'cancelled') await office.cancel(id);

    const lines = await knex('document_lines')
      .join('documents', 'documents.pk', 'documentPk')
      .where({ bookingId: id })
      .select('book', 'document_lines.*');
    const inBooks = (book, column) => sum(lines.filter((line) => line.book === book).map((line) => line[column]));
    const charged = end === 'cancelled' ? [0, 0] : [price, tax];
    expect([inBooks('invoice', 'grossCents'), inBooks('invoice', 'taxCents')]).toEqual(charged);
    expect(inBooks('receipt', 'grossCents')).toBe(paid);
    // Each document works its tax out for itself, so only a payment of the whole has the invoice's.
    if (paid === price && instalments.length === 0) expect(inBooks('receipt', 'taxCents')).toBe(tax);
    for (const ofRate of group(lines, ({ documentPk, taxRate }) => `${documentPk} ${taxRate}`).values()) {
      const [gross, own] = ['grossCents', 'taxCents'].map((column) =>
        Math.abs(sum(ofRate.map((line) => line[column]))),
      );
      expect(own).toBe(Math.round((gross * ofRate[0].taxRate) / (100 + ofRate[0].taxRate)));
    }
    expected.charged += charged[0];
    expected.chargedTax += charged[1];
    expected.paid += paid;
  }
  await fc.assert(fc.asyncProperty(story, play), { seed: 2027, numRuns: 40, endOnFailure: true });

  const [accounts, lines, payments] = await Promise.all(['budget-accounts', 'documents', 'payments'].map(office.csv));
  expect({
    charged: centsIn(accounts, 'Berechnet brutto'),
    chargedTax: centsIn(accounts, 'Berechnet Steuer'),
    paid: centsIn(accounts, 'Gezahlt brutto'),
  }).toEqual(expected);
  expect(new Set(accounts.map((row) => row.Haushaltsstelle)).size).toBe(3);
  expect(centsIn(payments, 'Betrag')).toBe(expected.paid);
  for (const { number, totalEur, taxEur } of await office.documents()) {
    const own = lines.filter((line) => line.Belegnummer === number);
    expect(['Brutto', 'Steuer', 'Netto'].map((column) => centsIn(own, column))).toEqual([
      toCents(totalEur),
      toCents(taxEur),
      toCents(totalEur) - toCents(taxEur),
    ]);
  }
  expect(await office.csv(`documents?until=${addDays(today, -1)}`)).toEqual([]);
});

describe('numbers', () => {
  const numbered = (year, count) =>
    Array.from({ length: count }, (_, index) => `RE-${year}-${String(index + 1).padStart(5, '0')}`);
  const numbersOf = async (office) => (await office.documents()).map(({ number }) => number).toSorted();

  /** A hundred bookings in several rooms, since those of one room wait for each other anyway. */
  async function buildUnbilled(office) {
    const recurringBooking = { repeatUnit: 'day', repeatUntil: day(24) };
    for (let room = 0; room < 4; room++)
      await office.book(await office.buildBookable(pricedHall), { ...postalAddress, recurringBooking, mail: '' });
    const bookings = await owner('GET /api/{tenantId}/bookings', {
      params: office.params,
      query: { sort: 'timeBegin' },
    });
    return bookings.map(({ tenantId, id }) => ({ params: { tenantId, id } }));
  }

  test('100 invoices at once from two processes, one of them already in the New Year, have no gap and no double', async () => {
    const office = await buildOffice();
    const requests = await buildUnbilled(office);
    const second = await startServerProcess(environment);
    onTestFinished(() => second.close());
    const clients = [owner, await signInAt(second.url, { mail: OWNER, password: PASSWORD })];
    const issue = (request, index) => clients[index % 2]('POST /api/{tenantId}/bookings/{id}/invoice', request);
    const year = Number(today.slice(0, 4));

    // Every fifth is asked for on both servers.
    await Promise.all(
      requests.flatMap((request, index) => (index % 5 === 0 ? [0, 1] : [index]).map((turn) => issue(request, turn))),
    );
    expect(await numbersOf(office)).toEqual(numbered(year, 100));

    // 23:20 UTC is twenty past midnight in the town. The session is kept alive for that day.
    const eve = await buildOffice();
    const lateRequests = await buildUnbilled(eve);
    await knex('sessions').update({ expiresAt: Date.parse(`${year + 1}-01-02T00:00Z`) });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(`${year}-12-31T23:20Z`) });
    onTestFinished(() => vi.useRealTimers());
    const [newYears] = await Promise.all(lateRequests.map(issue));
    expect(await numbersOf(eve)).toEqual([...numbered(year, 50), ...numbered(year + 1, 50)]);
    const pdf = await owner.raw('GET /api/{tenantId}/bookings/{id}/receipt/{title}', {
      params: { ...lateRequests[0].params, title: newYears.title },
    });
    expect(await textOf(await pdf.arrayBuffer())).toContain(`01.01.${year + 1}`);
  });

  test('a rendering that fails costs no number, and all who ask get the same file', async () => {
    const invoiceTemplate =
      '<p>Eigene Vorlage</p>{% if name == "Kaputt" %}<img src="data:image/png;base64,AAAA">{% endif %}';
    const office = await buildOffice({ invoiceTemplate });
    const [broken, sound] = [
      await office.book(office.hall, { name: 'Kaputt', mail: '' }),
      await office.book(office.hall, { mail: '' }),
    ];
    const fetchFile = ({ attachments }) => owner.fetch(attachments[0].url);
    const download = async (booking) => Buffer.from(await (await fetchFile(booking)).arrayBuffer());

    const text = await textOf(await download(broken));
    expect(text).toContain('berechnen wir die folgenden Leistungen');
    expect(text).not.toContain('Eigene Vorlage');
    const copies = await Promise.all([download(sound), download(sound), download(sound)]);
    expect(new Set(copies.map((copy) => copy.toString('base64'))).size).toBe(1);
    expect(await textOf(copies[0])).toContain('Eigene Vorlage');
    expect(await numbersOf(office)).toEqual(numbered(today.slice(0, 4), 2));
  });
});
