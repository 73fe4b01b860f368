import { afterEach, expect, test, vi } from 'vitest';
import { formatDate } from '#common/domain/format.ts';
import { addDays, DAY_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { period, refusal } from '#test/support/api.ts';
import { postalAddress, weekly } from '#test/support/billing.ts';
import { pagesOf, qrCodeOn } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, smtp, knex } = server;

const dunningLevels = [
  { title: 'Erinnerung', text: 'bitte denken Sie an uns.', daysAfter: 2, daysToPay: 2 },
  { title: 'Mahnung', text: 'jetzt wird es <ernst>.', daysAfter: 1, daysToPay: 2, feeEur: 2.5 },
  { title: 'Letzte Mahnung', text: 'sonst wird vollstreckt.', daysAfter: 1, daysToPay: 2, feeEur: 5, isByLetter: true },
];

const today = () => localDateOf(Date.now());

// The owner stays signed in while the days pass.
await knex('sessions').update({ expiresAt: Date.now() + 365 * DAY_MS });

function wait(days) {
  const noon = instantAt(addDays(today(), days), '12:00');
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true }).setSystemTime(noon);
}
afterEach(() => vi.useRealTimers());

/** Its invoices are due on the day of their issue. */
async function buildOffice(settings = {}) {
  const applications = [{ id: 'invoice', active: true, iban: 'DE89 3704 0044 0532 0130 00', daysUntilPaymentDue: 0 }];
  const office = await buildTreasury(server, { settings: { applications, dunningLevels, ...settings } });
  const cases = async () => (await owner('GET /api/{tenantId}/dunning', { params: office.params })).cases;
  const send = (seen) =>
    office.post('dunning/runs', { notices: seen.map(({ itemId, openEur, next }) => ({ itemId, openEur, ...next })) });
  const dun = async () => send((await cases()).filter(({ stage, next }) => stage === 'due' && next.way));
  return { ...office, cases, send, dun };
}

test('an invoice goes through the levels, each after its period and with its text, fee and way', async () => {
  const office = await buildOffice({ dunningBudgetAccount: '1110.4562' });
  const club = await office.buildClub('TV Jahn', postalAddress);
  await office.book(office.hall, { customerId: club.id, ...weekly(2) });
  const [{ number }] = await office.collect();
  expect(await office.cases()).toEqual([]);
  wait(1);
  expect(await office.cases()).toMatchObject([{ stage: 'waiting', next: { level: 1, date: addDays(today(), 1) } }]);
  wait(1);
  expect(await office.dun()).toMatchObject({ mailCount: 1, letterCount: 0, openEur: 47.6, feeEur: 0 });
  wait(2);
  expect(await office.cases()).toMatchObject([{ stage: 'waiting', payUntil: today() }]);

  wait(1);
  await office.payFor({ invoiceNumber: number }, 7.6);
  await office.dun();
  const mail = await smtp.waitFor(({ subject }) => subject === `Mahnung: Rechnung ${number}`);
  expect(mail).toMatchObject({ recipients: [club.mail], attachments: [{ filename: `${number}.pdf` }] });
  expect(mail.text).toMatch(/jetzt wird es <ernst>.*40,00.*Mahngebühr\W+2,50.*Zu zahlen\W+42,50/s);
  expect(mail.text).toContain(formatDate(addDays(today(), 2)));

  wait(3);
  await office.saveCustomer({ id: club.id, street: 'Neuer Weg 9' });
  const run = await office.dun();
  expect(run).toMatchObject({ mailCount: 0, letterCount: 1, openEur: 42.5, feeEur: 5 });
  const pdf = await (await owner.raw('GET /api/{tenantId}/dunning/runs/{id}/letters', office.at(run.id))).bytes();
  expect(await pagesOf(pdf)).toEqual([expect.stringMatching(/Neuer Weg 9.*vollstreckt.*40,00.*2,50.*5,00.*47,50/)]);
  expect(await qrCodeOn(pdf)).toContain('EUR47.50');
  wait(3);
  expect(await office.cases()).toMatchObject([{ stage: 'exhausted', next: null, openEur: 47.5 }]);

  // The fees are part of the invoice's item, get no invoice of their own, and are paid last.
  expect(await office.post('documents/collective', { includesSingleBilled: true })).toEqual([]);
  const payment = await office.payFor({ invoiceNumber: number }, 47.5);
  await office.post('ledger/{id}/reverse', {}, payment.id);
  await office.payFor({ invoiceNumber: number }, 40);
  expect(await office.items()).toMatchObject([
    { invoiceNumber: number, status: 'overdue', balanceEur: 7.5, reminderCount: 3 },
  ]);
  expect(await office.cases()).toEqual([]);
  await office.payFor({ invoiceNumber: number }, 7.5);
  expect(await office.booked()).toEqual([
    ['1110.4562', 0, 750, 0],
    ['4240.4321', 19, 4760, expect.any(Number)],
  ]);
  expect((await office.account(club.id)).balanceEur).toBe(0);
});

test('a run does nothing once its preview is stale, and of two at once only one is sent', async () => {
  const office = await buildOffice({ dunningLevels: dunningLevels.slice(1) });
  const [first] = [await office.book(office.hall), await office.book(office.hall, { mail: '', ...postalAddress })];
  await office.book(office.hall, { name: 'Unerreichbar', mail: '', street: '' });
  await office.book(office.hall, { ...period('18:00', '20:00', -90), billing: 'none' });
  wait(1);
  const seen = await office.cases();
  expect(seen.map(({ next }) => next.way)).toEqual(['mail', 'letter', null]);
  await office.pay([first.id], 1);
  expect(await refusal(office.send(seen.slice(0, 2)))).toMatchObject({
    code: 'entity.stale',
    detail: expect.stringContaining('anderen Betrag'),
  });
  expect(await knex('dunning_notices').where(office.params)).toEqual([]);

  const anew = (await office.cases()).slice(0, 2);
  const outcomes = await Promise.allSettled([office.send(anew), office.send(anew)]);
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  expect((await office.cases()).map(({ openEur }) => openEur)).toEqual([25.3, 26.3, 23.8]);
});

test('a reminder by hand is the first level, and later only puts the next one off', async () => {
  const office = await buildOffice();
  const { id } = await office.book(office.hall);
  wait(2);
  await office.remind([id]);
  expect(await office.cases()).toMatchObject([{ stage: 'waiting', next: { level: 2 } }]);
  wait(4);
  await office.remind([id]);
  expect(await office.cases()).toMatchObject([
    { stage: 'waiting', openEur: 23.8, next: { level: 2, date: addDays(today(), 1) } },
  ]);
});

test('a hold stops runs and reminders, outlasts a corrected invoice, and ends by hand or with its day', async () => {
  const office = await buildOffice();
  const { id, mail } = await office.book(office.hall);
  const claims = { bookingIds: [id] };
  wait(2);
  const seen = await office.cases();
  await office.post('dunning/holds', { ...claims, reason: 'Gerda ist krank' });
  expect(await refusal(office.send(seen))).toMatchObject({ detail: expect.stringContaining('Mahnsperre') });
  const second = office.post('dunning/holds', { ...claims, reason: 'Raten', expectsNone: true });
  expect(await refusal(second)).toMatchObject({ code: 'entity.stale' });
  await office.edit(id, { priceEur: 20 });
  expect(await office.cases()).toMatchObject([{ stage: 'held', openEur: 20, hold: { reason: 'Gerda ist krank' } }]);
  expect(await refusal(office.remind([id]))).toMatchObject({ code: 'dunning.onHold' });
  const lift = (expectedReason) => office.post('dunning/holds/lift', { ...claims, expectedReason });
  await expect(lift('Ein früherer Grund')).rejects.toMatchObject({ code: 'entity.stale' });
  await lift((await office.items())[0].hold.reason);
  expect(await office.items()).toMatchObject([{ hold: null }]);

  await office.post('dunning/holds', { ...claims, reason: 'Gerda ist krank', until: today() });
  expect(await office.cases()).toMatchObject([{ stage: 'held' }]);
  wait(1);
  expect(await office.cases()).toMatchObject([{ stage: 'due', hold: null }]);

  await office.cancel(id);
  await office.post('privacy/erase', { person: mail });
  const kept = [await knex('dunning_holds').where(office.params), await knex('history').where(office.params)];
  expect(JSON.stringify(kept)).not.toContain('Gerda');
});

test('nothing goes out where the treasury duns', async () => {
  const office = await buildOffice();
  const { id } = await office.book(office.hall);
  wait(2);
  const seen = await office.cases();
  await owner('PUT /api/tenants', { body: { id: office.id, treasuryDuns: true } });
  expect(await office.cases()).toEqual([]);
  for (const attempt of [() => office.send(seen), () => office.remind([id])])
    expect(await refusal(attempt())).toMatchObject({ code: 'dunning.byTreasury' });
});
