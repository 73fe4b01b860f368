/** A private letting, from the option to the returned deposit. */

import sharp from 'sharp';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { watchOptions } from '#backend/booking/lettings/options.ts';
import { enforceRetention } from '#backend/office/privacy/retention.ts';
import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { codeOf, day, period, refusal } from '#test/support/api.ts';
import { postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { takePhoto, weddingHall } from '#test/support/lettings.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer();
const { smtp, knex, owner, visitor, services } = server;
const today = localDateOf(Date.now());
const BOOKING = '/api/{tenantId}/bookings/{id}';

const oneLine = (text) => text.replaceAll(/\s+/g, ' ');

const listMails = (to, subject) =>
  smtp.mails.filter((mail) => mail.recipients.includes(to) && subject.test(mail.subject));

const readMail = async (to, subject) =>
  oneLine((await smtp.waitFor((mail) => mail.recipients.includes(to) && subject.test(mail.subject))).text);

async function planWedding({ settings, ...more } = {}) {
  const officeMail = uniqueMail('amt');
  const office = await buildTreasury(server, { offer: weddingHall, settings: { mail: officeMail, ...settings } });
  const booker = { name: 'Anna Braut', ...postalAddress, paymentProvider: 'invoice', isCommitted: false };
  const booking = await office.book(office.hall, { ...booker, ...more });
  const { params } = office.at(booking.id);
  const call = (method, path, input = {}, as = owner) =>
    as(`${method} ${BOOKING}/${path}`, { ...input, params: { ...params, ...input.params } });
  const fetchFile = (fileId, as = owner, token = '') =>
    as.fetch(`/api/${office.id}/bookings/${booking.id}/files/${fileId}?token=${token}`);
  const readToken = async (subject = /Nutzungsvertrag zu/) =>
    /token=([\w-]+)/.exec(await readMail(booking.mail, subject))[1];
  const issue = (body = {}, as = owner) => call('POST', 'letting/contract', { body }, as);
  const upload = (name, content, kind = 'file') =>
    call('POST', 'files', { body: { kind, file: new File([content], name) } });
  return {
    office,
    officeMail,
    booking,
    call,
    fetchFile,
    readToken,
    issue,
    upload,
    read: () => call('GET', 'letting'),
    list: (view, as = owner) => as('GET /api/{tenantId}/lettings', { params: office.params, query: { view } }),
    hold: (until) => call('PUT', 'letting/option', { body: { until } }),
    accept: (token, { fileId }) =>
      call('POST', 'papers/accept', { body: { token, fileId, name: 'Anna Braut' } }, visitor),
    record: (stage, body = {}) => call('PUT', 'letting/protocol', { body: { stage, ...body } }),
    settle: (body = {}, as = owner) => call('POST', 'letting/statement', { body }, as),
    share: ({ id }, isShared = true) => call('PUT', 'files/{fileId}', { params: { fileId: id }, body: { isShared } }),
    readSheet: async (kind) =>
      oneLine(
        await textOf(
          await (await owner.raw(`GET ${BOOKING}/letting/sheet`, { params, query: { kind } })).arrayBuffer(),
        ),
      ),
    // An invoice has to be kept, as its PDF and as its XML.
    countBlobs: async () =>
      (await knex('blobs').where(office.params).whereNotIn('mediaType', ['application/pdf', 'application/xml'])).length,
  };
}

/** Released, with a deposit of 200 €, and `paidEur` of the 520 € paid. */
async function payWedding(paidEur = 520, more = {}) {
  const wedding = await planWedding({ isCommitted: true, ...more });
  const { office, booking } = wedding;
  await office.post('charges', { bookingId: booking.id, kind: 'deposit', text: 'Kaution', amountEur: 200 });
  if (paidEur > 0) await office.pay([booking.id], paidEur);
  return wedding;
}

/** Settled with a damage of 50 €, and then passed on to another customer. */
async function passOnAfterDamage() {
  const { office, booking, record, settle } = await planWedding({ isCommitted: true });
  await record('return', { damages: [{ text: 'Stuhl', amountEur: 50 }] });
  await settle();
  const other = await office.saveCustomer({ name: 'Bert Neu', ...postalAddress });
  await office.edit(booking.id, { customerId: other.id });
  return { office, booking };
}

/** Runs the job on two servers at once, at that time. */
async function watchAt(date, time) {
  vi.useFakeTimers({ toFake: ['Date'], now: instantAt(date, time) });
  onTestFinished(() => vi.useRealTimers());
  await Promise.all([watchOptions.run(services), watchOptions.run(services)]);
  vi.useRealTimers();
  await knex('outbox').where({ state: 'pending' }).where('dueAt', '>', Date.now()).update({ dueAt: Date.now() });
}

describe('an option', () => {
  test('holds the date, reminds both sides once, and lapses after its last day', async () => {
    const { office, officeMail, booking, hold, list } = await planWedding();
    const until = addDays(today, 10);
    await hold(until);
    expect(await readMail(booking.mail, /reserviert/)).toContain('bis einschließlich');
    expect(await codeOf(office.book(office.hall, postalAddress))).toBe('booking.conflict');
    expect(await list('options')).toMatchObject([{ bookingId: booking.id, optionUntil: until, nextStep: 'contract' }]);

    await watchAt(addDays(until, -3), '08:00');
    await watchAt(until, '23:59');
    expect(await office.read(booking.id)).toMatchObject({ state: 'requested' });
    await watchAt(addDays(until, 1), '00:00');
    expect(await office.read(booking.id)).toMatchObject({ state: 'cancelled', cancellationCause: 'lapse' });
    expect(await readMail(booking.mail, /storniert/)).toContain('Die Reservierung ist mit dem');
    await readMail(officeMail, /verfallen/);
    // The clock's leap ends the lease of a mail that is just being sent, and its repeat has the same id.
    const countReminders = (to) => new Set(listMails(to, /endet am/).map(({ messageId }) => messageId)).size;
    expect([booking.mail, officeMail].map(countReminders)).toEqual([1, 1]);
    expect(await list('running')).toEqual([]);
    await office.book(office.hall, postalAddress);
  });

  test.each(['released', 'lifted', 'extended', 'brought forward'])('does not lapse once it is %s', async (step) => {
    const { office, booking, hold } = await planWedding();
    await hold(day(-20));
    if (step === 'released') await office.release(booking.id);
    else if (step === 'brought forward') await office.edit(booking.id, period('18:00', '20:00', -30));
    else await hold(step === 'lifted' ? null : day(-1));
    await watchAt(day(-10), '12:00');
    expect((await office.read(booking.id)).isRejected).toBe(false);
  });

  test('is named in the typical week while it holds every date of a series', async () => {
    const office = await buildTreasury(server, { offer: { ...weddingHall, allowRecurringBooking: true } });
    const { series } = await office.book(office.hall, { isCommitted: false, ...weekly(2) });
    const query = { timeBegin: instantAt(day(0)), timeEnd: instantAt(day(14)) };
    const shown = [];
    for (const { bookingId } of series.dates) {
      await owner(`PUT ${BOOKING}/letting/option`, { ...office.at(bookingId), body: { until: today } });
      shown.push(...(await owner('GET /api/{tenantId}/typical-week', { params: office.params, query })).times);
    }
    expect(shown.map(({ optionUntil }) => optionUntil)).toEqual([undefined, today]);
  });

  test('is no open request until its limit is lifted', async () => {
    const { office, booking, hold } = await planWedding();
    const { params } = office;
    const list = (isOption) => owner('GET /api/{tenantId}/bookings', { params, query: { isOption, foldSeries: true } });
    const countRequests = async () => (await owner('GET /api/{tenantId}/dashboard/requests', { params })).requests;
    await hold(today);
    expect([await countRequests(), await list(false), await list(true)]).toMatchObject([0, [], [{ id: booking.id }]]);
    expect(await list(true)).toMatchObject([{ optionUntil: today }]);
    const lookUp = { ...office.at(booking.id), query: { lastname: 'Braut' } };
    expect(await visitor(`GET ${BOOKING}/status/public`, lookUp)).toMatchObject({ optionUntil: today });
    const calendar = await owner('GET /api/{tenantId}/calendar', { params, query: period('00:00', '23:00') });
    expect(calendar.entries).toMatchObject([{ state: 'requested', optionUntil: today }]);
    const exported = await (await owner.fetch(`/csv/${office.id}/bookings`)).text();
    expect(exported).toContain(`;Option bis ${formatDate(today)};`);
    const other = await buildTreasury(server, { offer: weddingHall });
    const file = new File([exported], 'buchungen.csv');
    await owner('POST /api/{tenantId}/bookings/import', { params: other.params, body: { file } });
    expect(await owner('GET /api/{tenantId}/bookings', { params: other.params })).toMatchObject([
      { state: 'requested' },
    ]);
    await hold(null);
    expect([await countRequests(), await list(false), await list(true)]).toMatchObject([1, [{ id: booking.id }], []]);
  });

  test('ends between today and the date, and is for requests only', async () => {
    const { office, booking, hold } = await planWedding();
    expect((await refusal(hold(addDays(today, -1)))).errors.until).toContain('Vergangenheit');
    expect((await refusal(hold(day()))).errors.until).toContain('vor dem Termin');
    await office.release(booking.id);
    expect(await codeOf(hold(today))).toBe('booking.wrongState');
  });
});

describe('a contract', () => {
  test("and an option are not replaced or concluded past a colleague's", async () => {
    const { call, hold, issue, read } = await planWedding();
    await hold(day(-30));
    const option = (expectedUntil) => call('PUT', 'letting/option', { body: { until: today, expectedUntil } });
    expect(await codeOf(option(null))).toBe('entity.stale');
    await option(day(-30));

    const expectedFileId = (await issue({ expectedFileId: '' })).contract.fileId;
    expect(await codeOf(issue({ expectedFileId: '' }))).toBe('entity.stale');
    await issue({ expectedFileId, depositEur: 500 });
    const file = new File([await takePhoto(8, 8)], 'vertrag.jpg');
    expect(await codeOf(call('POST', 'files', { body: { kind: 'signed', expectedFileId, file } }))).toBe(
      'entity.stale',
    );
    expect(await read()).toMatchObject({ optionUntil: today, contract: { depositEur: 500, timeAccepted: null } });
  });

  test('is accepted once through its link, which releases the booking and bills price and deposit together', async () => {
    const { office, officeMail, booking, hold, issue, accept, readToken, fetchFile, read } = await planWedding();
    await hold(day(-30));
    const { contract } = await issue({ depositEur: 200, agreements: 'Kein <b>Feuerwerk</b>\n{{ name }}' });
    const token = await readToken();
    const text = oneLine(await textOf(await (await fetchFile(contract.fileId, visitor, token)).arrayBuffer()));
    for (const part of [
      'Anna Braut',
      'Großer Saal',
      '320,00 €',
      'Kaution von 200,00 €',
      'Kein <b>Feuerwerk</b> {{ name }}',
    ])
      expect(text).toContain(part);
    expect(await codeOf(accept('falsch', contract))).toBe('link.invalid');

    await Promise.all([accept(token, contract), accept(token, contract)]);
    expect(await office.read(booking.id)).toMatchObject({ state: 'confirmed' });
    expect(await read()).toMatchObject({ optionUntil: null, depositEur: 200, contract: { acceptedBy: 'Anna Braut' } });
    expect(await office.letters()).toEqual([['invoice', 52_000, booking.mail]]);
    await readMail(officeMail, /angenommen/);
    expect((await refusal(issue({ depositEur: 100 }))).errors.depositEur).toContain('schon eine Kaution');
  });

  test('cannot be accepted after a change, in an earlier version, or for a cancelled booking', async () => {
    const { office, booking, issue, accept, readToken, read } = await planWedding();
    const first = (await issue()).contract;
    const token = await readToken();
    await office.edit(booking.id, { priceEur: 400 });
    expect((await read()).contract.isOutdated).toBe(true);
    expect(await codeOf(accept(token, first))).toBe('booking.wrongState');
    const { contract, files } = await issue();
    expect(files).toHaveLength(1);
    expect(await codeOf(accept(token, first))).toBe('entity.stale');
    await office.cancel(booking.id);
    expect(await codeOf(accept(token, contract))).toBe('booking.wrongState');
  });

  test('is concluded by its signed copy, and then keeps the booking from being deleted', async () => {
    const { office, booking, issue, upload, read } = await planWedding({ mail: '', billing: 'none' });
    const photo = await takePhoto();
    expect(await codeOf(upload('vertrag.jpg', photo, 'signed'))).toBe('booking.wrongState');
    await issue();
    await upload('vertrag.jpg', photo, 'signed');
    expect((await read()).contract).toMatchObject({ timeAccepted: expect.any(Number), acceptedBy: null });
    expect(await office.read(booking.id)).toMatchObject({ state: 'confirmed' });
    expect((await refusal(owner(`DELETE ${BOOKING}`, office.at(booking.id)))).detail).toContain('Vertrag geschlossen');
  });

  test("comes from the tenant's template, whose faults are refused", async () => {
    const settings = { contractTitle: 'Erlaubnis', contractTemplate: '<p>{{ titel }} für {{ anschrift }}</p>' };
    const { office, issue, fetchFile } = await planWedding({ settings });
    const pdf = await fetchFile((await issue()).contract.fileId);
    expect(oneLine(await textOf(await pdf.arrayBuffer()))).toContain('Erlaubnis für Lindenweg 3, 01234 Musterstadt');
    for (const [contractTemplate, cause] of [
      ['{{ kautoin }}', 'kautoin'],
      ['{% if name %}', 'kein Ende'],
    ]) {
      const { errors } = await refusal(owner('PUT /api/tenants', { body: { id: office.id, contractTemplate } }));
      expect(errors.contractTemplate).toContain(cause);
    }
  });

  test('asks for a deposit, and is settled, only by those who manage money', async () => {
    const { office, issue, record, settle, list } = await planWedding({ isCommitted: true });
    const caretaker = await office.buildMember({ manageBookings: ['readAny', 'updateAny'], manageFinances: [] });
    expect(await codeOf(issue({ depositEur: 50 }, caretaker.api))).toBe('auth.forbidden');
    await record('return');
    expect(await codeOf(settle({}, caretaker.api))).toBe('auth.forbidden');
    expect(await list('running', caretaker.api)).toHaveLength(1);
    expect(await list('running', (await office.buildMember({ manageBookings: ['readOwn'] })).api)).toEqual([]);
  });
});

test('an invoice falls due a set time before the date, follows a move, and leaves the usual time to pay', async () => {
  const { office, booking } = await planWedding({ isCommitted: true, settings: { daysDueBeforeUse: 14 } });
  const readDueDate = async () => (await office.documents()).findLast(({ kind }) => kind === 'invoice').dueDate;
  expect(await readDueDate()).toBe(day(-14));
  for (const offset of [100, -20]) {
    await office.edit(booking.id, period('18:00', '20:00', offset));
    expect(await readDueDate()).toBe(day(offset - 14));
  }
  expect(await office.items()).toMatchObject([{ status: 'open', dueDate: day(-34) }]);
  await office.edit(booking.id, period('18:00', '20:00', -60));
  expect(await readDueDate()).toBe(addDays(today, 10));
});

describe('a file', () => {
  test('is for staff until it is shared', async () => {
    const account = await server.buildUser();
    const { call, upload, share, fetchFile, readToken } = await planWedding({
      assignedUserId: account.mail,
      mail: account.mail,
    });
    const file = await upload('Tischplan.txt', 'Tisch 1');
    expect(await upload('Tischplan.txt', 'Tisch 1')).toEqual(file);
    expect((await fetchFile(file.id, account.api)).status).toBe(404);
    expect((await call('GET', 'papers', {}, account.api)).files).toEqual([]);

    await share(file);
    const token = await readToken(/Neue Datei/);
    expect(await (await fetchFile(file.id, visitor, token)).text()).toBe('Tisch 1');
    expect(await (await fetchFile(file.id, account.api)).text()).toBe('Tisch 1');
    expect((await fetchFile(file.id, visitor)).status).toBe(400);
    await share(file, false);
    expect((await fetchFile(file.id, visitor, token)).status).toBe(404);
    expect((await refusal(upload('plan.pdf', 'kein PDF'))).errors.file).toContain('passt nicht');
  });

  test('that is a photo is scaled down, says nothing of the phone, and stays while the protocol shows it', async () => {
    const { call, upload, fetchFile, record } = await planWedding({ isCommitted: true });
    const { id } = await upload('IMG_1.jpeg', await takePhoto(4000, 3000), 'photo');
    const { width, exif } = await sharp(await (await fetchFile(id)).arrayBuffer()).metadata();
    expect([width, exif]).toEqual([2000, undefined]);
    await record('handover', { damages: [{ text: 'Kratzer', photoIds: [id] }] });
    expect(await codeOf(call('DELETE', 'files/{fileId}', { params: { fileId: id } }))).toBe('booking.wrongState');
  });

  test('goes with its booking', async () => {
    const { office, booking, upload, hold, countBlobs } = await planWedding();
    await hold(day(-7));
    await upload('plan.txt', 'Plan');
    await owner(`DELETE ${BOOKING}`, office.at(booking.id));
    expect([await countBlobs(), await knex('lettings').where(office.params)]).toEqual([0, []]);
  });
});

const keys = (returned) => [{ name: 'Haupteingang', issued: 2, returned }];
const power = (end, more) => [
  { name: 'Strom', unit: 'kWh', start: 1000.1, end, unitPriceEur: 0.4525, taxRate: 19, ...more },
];

describe('the protocol', () => {
  test('lists keys until they are back, also after a cancellation, and is proposed for the next letting', async () => {
    const { office, booking, record, list, readSheet } = await planWedding({ isCommitted: true });
    await record('handover', { keys: keys(0), readings: power(null) });
    expect(await readSheet('protocol')).toMatch(/Haupteingang 2.*Strom 1.000,1 kWh.*Unterschrift/);
    await office.cancel(booking.id);
    await record('return', { keys: keys(1), readings: power(1100) });
    expect(await list('keys')).toMatchObject([{ nextStep: 'keys', keysOut: [{ name: 'Haupteingang', count: 1 }] }]);
    await record('return', { keys: keys(2), readings: power(1100) });
    expect(await list('running')).toEqual([]);

    const next = await office.book(office.hall, postalAddress);
    const { protocol } = await owner(`GET ${BOOKING}/letting`, office.at(next.id));
    expect(protocol).toMatchObject({ keys: keys(0), readings: power(null, { start: null }) });
  });

  test("refuses what cannot be, and a save over a colleague's", async () => {
    const { office, booking, record } = await planWedding();
    expect(await codeOf(record('handover'))).toBe('booking.wrongState');
    await office.release(booking.id);
    expect((await refusal(record('return', { keys: keys(3) }))).errors).toHaveProperty(['keys.0.returned']);
    expect((await refusal(record('return', { readings: power(999) }))).errors).toHaveProperty(['readings.0.end']);
    await record('handover', { version: 0 });
    expect(await codeOf(record('return', { version: 0 }))).toBe('entity.stale');
  });
});

describe('the final statement', () => {
  const damages = (amountEur) => [
    { text: 'Stuhl', amountEur },
    { text: 'Alter Kratzer', isPrior: true, amountEur: 500 },
  ];

  test('does not ask for what an advance has settled', async () => {
    const { office, booking, record, settle } = await planWedding({ isCommitted: true });
    await office.payFor({ customerId: booking.customerId }, 350);
    const preview = await record('return', { damages: [{ text: 'Stuhl', amountEur: 50 }] });
    expect(preview.statement).toMatchObject({ creditEur: 30, restEur: -20 });
    expect((await settle({ expectedRestEur: -20 })).statement).toMatchObject({ creditEur: 30, restEur: -20 });
  });

  test('shows beforehand the money that another date of its series has freed', async () => {
    const { office, booking, record, settle } = await planWedding({ isCommitted: true, ...weekly(2) });
    const ids = booking.series.dates.map(({ bookingId }) => bookingId);
    await office.pay(ids, 640);
    await owner(`POST ${BOOKING}/reject`, { ...office.at(ids[1]), body: {} });
    const preview = await record('return', { damages: [{ text: 'Stuhl', amountEur: 50 }] });
    expect(preview.statement).toMatchObject({ creditEur: 50, restEur: 0 });
    expect((await settle({ expectedRestEur: 0 })).statement).toMatchObject({ creditEur: 50, restEur: 0 });
  });

  test('counts the deposit and the charges that a booking left with the customer it has come back to', async () => {
    const { office, booking, call, record, settle } = await payWedding();
    await office.post('charges', { bookingId: booking.id, kind: 'extra', text: 'Geschirr', amountEur: 30 });
    const other = await office.saveCustomer({ name: 'Bert Neu', ...postalAddress });
    await office.edit(booking.id, { customerId: other.id, movesPayments: true });
    await office.edit(booking.id, { customerId: booking.customerId, movesPayments: true });
    const preview = await record('return', { damages: [{ text: 'Stuhl', amountEur: 50 }] });
    expect(preview).toMatchObject({ depositEur: 200, statement: { depositEur: 200, restEur: 120 } });
    const { statement } = await settle({ expectedRestEur: 120, payout: { date: today, method: 'CASH' } });
    expect(statement).toMatchObject({ restEur: 120, isPaidOut: true });
    expect(await call('GET', 'balance')).toMatchObject({ balanceEur: 0 });
    expect(await office.account(booking.customerId)).toMatchObject({ balanceEur: 0, depositEur: 0 });
  });

  test('is paid by money that its booking frees after it has passed on and come back', async () => {
    const { office, booking } = await passOnAfterDamage();
    await office.pay([booking.id], 320);
    await office.edit(booking.id, { customerId: booking.customerId, movesPayments: true });
    await owner(`POST ${BOOKING}/reject`, { ...office.at(booking.id), body: {} });
    expect(await office.items({ status: 'open' })).toEqual([]);
    expect(await office.account(booking.customerId)).toMatchObject({ balanceEur: -270 });
  });

  test('is paid with its booking, in the sum that this shows, after it has passed on and come back', async () => {
    const { office, booking } = await passOnAfterDamage();
    await office.edit(booking.id, { customerId: booking.customerId });
    expect(await owner(`GET ${BOOKING}/balance`, office.at(booking.id))).toMatchObject({ balanceEur: 370 });
    await office.pay([booking.id], 370);
    expect(await office.items()).toEqual([]);
  });

  test('bills readings and damage once, sets the deposit off and leaves the rest to refund', async () => {
    const { office, booking, record, settle, readSheet, list } = await payWedding();
    const protocol = { readings: power(1124.1), damages: damages(45) };
    const { statement } = await record('return', { ...protocol, keys: keys(1) });
    expect(statement).toMatchObject({
      lines: [{ amountEur: 56.11 }, { amountEur: 45 }],
      depositEur: 200,
      restEur: 98.89,
    });
    expect(await codeOf(settle({ expectedRestEur: 100 }))).toBe('entity.stale');

    const outcomes = await Promise.allSettled([settle({ expectedRestEur: 98.89 }), settle()]);
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
    expect(await office.account(booking.customerId)).toMatchObject({ depositEur: 0, openEur: 0, refundEur: 98.89 });
    expect(await office.items()).toMatchObject([{ status: 'refund' }]);
    const invoice = (await office.documents()).findLast(({ kind }) => kind === 'invoice');
    expect(await office.readPdf(invoice.number)).toMatch(
      /Strom: 124 kWh zu je 0,4525 €.*Schadenersatz: Stuhl.*101,11 €/,
    );
    expect(await office.booked()).toEqual(
      expect.arrayContaining([
        [pricedHall.budgetAccount, 0, 36_500, 0],
        [pricedHall.budgetAccount, 19, 5611, 896],
      ]),
    );
    expect(await readMail(booking.mail, /Endabrechnung/)).toContain('Wir erstatten Ihnen 98,89 €');
    expect(await readSheet('statement')).toContain('Zu erstatten 98,89 €');

    expect(await codeOf(record('return', { ...protocol, damages: [] }))).toBe('booking.wrongState');
    await record('return', { ...protocol, keys: keys(2) });
    expect(await list('running')).toEqual([]);
  });

  test.each([
    ['all is paid and nothing broken', 520, 0, 200],
    ['the damage exceeds the deposit', 520, 350, -150],
    ['half of the deposit is paid', 420, 30, 70],
    ['nothing is paid', 0, 30, -350],
  ])('ends as its preview says when %s', async (_, paidEur, damageEur, restEur) => {
    const { office, booking, record, settle } = await payWedding(paidEur);
    expect((await record('return', { damages: damages(damageEur) })).statement.restEur).toBe(restEur);
    const { statement } = await settle({ payout: { date: today, method: 'CASH' } });
    expect(statement).toMatchObject({ restEur, isPaidOut: restEur > 0 });
    const owedEur = Math.max(0, -restEur);
    expect(await office.account(booking.customerId)).toMatchObject({
      balanceEur: owedEur,
      openEur: owedEur,
      depositEur: 0,
    });
  });

  test('takes its deposit and the price of a reading from the fee schedule', async () => {
    const office = await buildTreasury(server, { offer: weddingHall });
    const components = [
      { name: 'Saal', per: 'booking', rates: [{ eur: 250 }] },
      { name: 'Kaution', per: 'booking', isDeposit: true, rates: [{ eur: 200 }] },
      {
        name: 'Strom',
        per: 'reading',
        readingUnit: 'kWh',
        taxRate: 19,
        budgetAccount: '7600.1',
        rates: [{ eur: 0.5 }],
      },
    ];
    await owner('PUT /api/{tenantId}/fee-schedules', {
      params: office.params,
      body: { name: 'Satzung', validFrom: today, isDraft: false, bookableIds: [office.hall.id], components },
    });
    const { id, customerId } = await office.book(office.hall, { ...postalAddress, isCommitted: true });
    await office.pay([id], 450);
    const record = (readings) =>
      owner(`PUT ${BOOKING}/letting/protocol`, { ...office.at(id), body: { stage: 'return', readings } });
    const proposed = await owner(`GET ${BOOKING}/letting`, office.at(id));
    expect(proposed).toMatchObject({ depositEur: 200, protocol: { readings: [{ name: 'Strom', unit: 'kWh' }] } });
    expect((await record([])).obstacle).toContain('Strom');

    await record(power(1100.1, { unitPriceEur: 9 }));
    await office.post('bookings/{id}/letting/statement', {}, id);
    expect(await office.account(customerId)).toMatchObject({ depositEur: 0, openEur: 0, refundEur: 150 });
    expect(await office.booked()).toContainEqual(['7600.1', 19, 5000, 798]);
    // A corrected invoice must not ask for the released deposit again.
    await office.edit(id, { street: 'Neuer Weg 1' });
    expect(await office.account(customerId)).toMatchObject({ depositEur: 0, openEur: 0, refundEur: 150 });
  });

  test('waits for the return, both readings and every price', async () => {
    const { record, settle } = await payWedding();
    for (const [stage, protocol, cause] of [
      ['handover', {}, 'zuerst die Rückgabe'],
      ['return', { readings: power(1100, { start: null }) }, 'fehlt ein Zählerstand'],
      ['return', { readings: power(1100, { unitPriceEur: null }) }, 'fehlt der Preis'],
      ['return', { damages: damages(null) }, 'fehlen die Kosten'],
    ]) {
      await record(stage, protocol);
      expect((await refusal(settle())).detail).toContain(cause);
    }
  });
});

describe("the booker's data", () => {
  const past = period('18:00', '20:00', -500);
  const erase = ({ params }, person) => owner('POST /api/{tenantId}/privacy/erase', { params, body: { person } });

  test.each(['erasure', 'retention'])('is exported, and goes by %s once the keys are back', async (way) => {
    const { office, booking, issue, upload, record, settle, read, countBlobs } = await payWedding(520, past);
    await issue({ agreements: 'Geheimrat darf singen' });
    const { id } = await upload('geheimrat.jpg', await takePhoto(), 'photo');
    const protocol = { damages: [{ text: 'Von Geheimrat', amountEur: 0, photoIds: [id] }], note: 'Geheimrat war da' };
    await record('return', { ...protocol, keys: keys(1) });
    await settle({ payout: { date: today, method: 'CASH' } });
    const copy = await (await owner.fetch(`/api/${office.id}/privacy/export?person=${booking.mail}`)).json();
    expect(copy.bookings).toMatchObject([{ letting: { protocol }, files: [{ kind: 'contract' }, { kind: 'photo' }] }]);

    if (way === 'retention') await owner('PUT /api/tenants', { body: { id: office.id, retentionMonths: 1 } });
    const forget = () => (way === 'erasure' ? erase(office, booking.mail) : enforceRetention.run(services));
    await forget();
    expect((await read()).files).toHaveLength(2);
    await record('return', { ...protocol, keys: keys(2) });
    await forget();
    const left = [await read(), await knex('history').where(office.params)];
    expect([JSON.stringify(left).match(/geheimrat/i), left[0].files, await countBlobs()]).toEqual([null, [], 0]);
    expect(await codeOf(upload('neu.txt', 'Neu'))).toBe('booking.wrongState');
  });

  test('stays through a merge, is kept from the next booker, and goes with the first', async () => {
    const { office, booking, call, issue, upload, share, readToken, read } = await planWedding();
    await issue();
    const file = await share(await upload('ausweis.txt', 'Anna'));
    const query = { token: await readToken() };
    const kept = await office.saveCustomer({ name: 'Anna Braut', mail: booking.mail });
    await office.post('customers/{id}/merge', { duplicateId: booking.customerId }, kept.id);
    expect((await call('GET', 'papers', { query }, visitor)).files).toHaveLength(2);

    const next = await server.buildUser();
    const { id: customerId } = await office.saveCustomer({ name: 'Bert Neu', mail: next.mail });
    await office.edit(booking.id, { customerId, name: 'Bert Neu', mail: next.mail, assignedUserId: next.mail });
    expect(await codeOf(call('GET', 'papers', { query }, visitor))).toBe('link.invalid');
    expect(await call('GET', 'papers', {}, next.api)).toMatchObject({ contract: null, files: [] });
    expect(await codeOf(share(file))).toBe('booking.wrongState');
    await erase(office, booking.mail);
    expect((await read()).files).toEqual([]);
  });
});
