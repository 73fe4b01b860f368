/** Money that goes through several features in turn. */

import { afterAll, describe, expect, test } from 'vitest';
import { setPaused } from '#backend/platform/system/pause.ts';
import { buildTreasury } from '#test/support/accounting.ts';
import { refusal } from '#test/support/api.ts';
import { postalAddress, pricedHall } from '#test/support/billing.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { giroAccount, startGiroCockpit } from '#test/support/giro-cockpit.ts';
import { buildPayingOffice } from '#test/support/online-payments.ts';
import { startTestServer } from '#test/support/server.ts';

const giro = await startGiroCockpit();
const server = await startTestServer({ GIROCOCKPIT_URL: giro.url });
afterAll(() => giro.close());
const { knex, owner, services } = server;

/** Its hall costs 20 € a booking, without tax. */
const buildOffice = (offer) => buildTreasury(server, { offer: { priceValueAddedTax: 0, ...offer } });

/** A booking for 100 €, to which staff can add charges. */
async function letHall() {
  const office = await buildOffice();
  const { id, customerId } = await office.book(office.hall, { priceEur: 100, ...postalAddress });
  const charge = (kind, amountEur) => office.post('charges', { bookingId: id, kind, text: 'Absprache', amountEur });
  const waive = (invoiceNumber) => office.post('ledger/write-off', { invoiceNumber, kind: 'waiver', reason: 'Kulanz' });
  const readCredits = async () =>
    (await knex('documents').where(office.params).orderBy('pk').pluck('content'))
      .map((content) => JSON.parse(content).creditCents)
      .filter(Boolean);
  return { office, id, charge, waive, readCredits, account: () => office.account(customerId) };
}

describe('a charge that staff have added', () => {
  test('does not take the rent when its booking changes', async () => {
    const { office, id, charge } = await letHall();
    await office.pay([id], 100);
    const damage = await charge('extra', 85);
    expect(await office.edit(id, { street: 'Neuer Weg 1' })).toMatchObject({ isPayed: true, paidEur: 100 });
    expect(await office.items()).toMatchObject([{ invoiceNumber: damage.invoiceNumber, balanceEur: 85 }]);
  });

  test('takes its waiver along when it is taken back', async () => {
    const { office, charge, waive, account } = await letHall();
    const damage = await charge('extra', 85);
    await waive(damage.invoiceNumber);
    await office.post('charges/{id}/reverse', {}, damage.id);
    expect(await account()).toMatchObject({ balanceEur: 100 });
  });

  test('is not settled by the waiver of a rent that is cancelled', async () => {
    const { office, id, charge, waive, account } = await letHall();
    await waive((await office.documents())[0].number);
    await charge('extra', 85);
    await office.cancel(id);
    expect(await account()).toMatchObject({ balanceEur: 85 });
  });

  test('has its Stornorechnung name what comes back', async () => {
    const { office, id, charge, readCredits } = await letHall();
    const damage = await charge('extra', 85);
    await office.pay([id], 185);
    await office.post('charges/{id}/reverse', {}, damage.id);
    expect(await readCredits()).toEqual([8500]);
  });
});

describe('a deposit', () => {
  async function letWithDeposit() {
    const letting = await letHall();
    const deposit = await letting.charge('deposit', 200);
    await letting.office.pay([letting.id], 300);
    return {
      ...letting,
      deposit,
      refund: (amountEur) => letting.office.pay([letting.id], amountEur, { isRefund: true }),
    };
  }

  test('that is paid out less the damage pays for that with its rest', async () => {
    const { office, charge, refund, account } = await letWithDeposit();
    await charge('extra', 85);
    await refund(115);
    expect(await account()).toMatchObject({ balanceEur: 0, depositEur: 0 });
    expect(await office.items()).toEqual([]);
    expect(await office.booked()).toEqual([[pricedHall.budgetAccount, 0, 18_500, 0]]);
  });

  test.each([200, 50])('is held again when a refund of %i € is taken back', async (amountEur) => {
    const { office, refund, account } = await letWithDeposit();
    const booked = await office.booked();
    await office.post('ledger/{id}/reverse', undefined, (await refund(amountEur)).id);
    expect(await account()).toMatchObject({ balanceEur: 0, depositEur: 200, refundEur: 0 });
    expect(await office.booked()).toEqual(booked);
  });

  test('that was released leaves another one owed when it is taken back', async () => {
    const { office, charge, account } = await letHall();
    const first = await charge('deposit', 200);
    await office.post('charges/{id}/release', {}, first.id);
    await charge('deposit', 50);
    await office.post('charges/{id}/reverse', {}, first.id);
    expect(await account()).toMatchObject({ balanceEur: 150 });
  });

  test('is promised back once, though a cancellation corrects two invoices', async () => {
    const { office, id, readCredits } = await letWithDeposit();
    await office.cancel(id);
    expect(await readCredits()).toEqual([30_000]);
  });
});

describe('an advance', () => {
  test('is not lessened by turning „Bezahlt“ off on a booking that it has paid', async () => {
    const office = await buildOffice();
    const club = await office.buildClub('TSV');
    await office.payFor({ customerId: club.id }, 50);
    const { id } = await office.book(office.hall, { customerId: club.id });
    expect(await refusal(office.edit(id, { isPayed: false }))).toMatchObject({ code: 'payment.notReversible' });
    expect(await office.account(club.id)).toMatchObject({ balanceEur: -30, advanceEur: 30 });
  });

  test('is whole again when the import that used it is undone', async () => {
    const office = await buildOffice({ title: 'Aula' });
    const club = await office.buildClub('TSV');
    await office.payFor({ customerId: club.id }, 50);
    const file = new File(
      [`Objekt;Datum;Von;Bis;Name;E-Mail\nAula;01.03.2031;18:00;20:00;Kim;${club.mail}`],
      'plan.csv',
    );
    const run = await office.post('bookings/import', { file });
    expect(await office.account(club.id)).toMatchObject({ advanceEur: 30 });
    await owner('POST /api/{tenantId}/imports/{id}/undo', office.at(run.id));
    expect(await office.account(club.id)).toMatchObject({ balanceEur: -50, advanceEur: 50, refundEur: 0 });
    expect(await office.booked()).toEqual([['', 0, 5000, 0]]);
  });
});

describe('the online refund for a booking that has passed on', () => {
  async function passOn(more) {
    const office = await buildPayingOffice(server, giroAccount);
    const { params } = office;
    const order = await office.order();
    await giro.finish(await office.start(order)).notify();
    const { customerId } = await office.read(order);
    const bert = await owner('PUT /api/{tenantId}/customers', {
      params,
      body: { name: 'Bert Neu', mail: uniqueMail() },
    });
    const edit = (changes) => owner('PUT /api/{tenantId}/bookings', { params, body: { id: order.id, ...changes } });
    await edit({ customerId: bert.id, ...more });
    const readBalance = async (id) =>
      (await owner('GET /api/{tenantId}/customers/{id}/account', office.of({ id }))).balanceEur;
    async function refund() {
      await office.refund(order, (await office.tries(order))[0], 19.99);
      return [await readBalance(customerId), await readBalance(bert.id)];
    }
    return { edit, refund };
  }

  test("pays out its payer's credit", async () => {
    expect(await (await passOn()).refund()).toEqual([0, 19.99]);
  });

  test('leaves alone what the new customer has paid', async () => {
    const { edit, refund } = await passOn();
    await edit({ isPayed: true });
    expect(await refund()).toEqual([0, 0]);
  });

  test('takes the money that went along with it', async () => {
    expect(await (await passOn({ movesPayments: true })).refund()).toEqual([0, 19.99]);
  });
});

test('a payment that is taken back during the pause after a restore gets no receipt afterwards', async () => {
  const { office, id } = await letHall();
  await setPaused(services.db, true);
  try {
    await office.post('ledger/{id}/reverse', {}, (await office.pay([id], 70)).id);
    await office.pay([id], 30);
  } finally {
    await setPaused(services.db, false);
  }
  const readTotals = async () => (await office.documents()).map(({ kind, totalEur }) => [kind, totalEur]);
  await expect.poll(readTotals, { timeout: 30_000 }).toEqual([
    ['invoice', 100],
    ['receipt', 30],
  ]);
});

test("a revived booking's money settles its deposit when that is added again", async () => {
  const { office, id, charge, account } = await letHall();
  await charge('deposit', 200);
  await office.pay([id], 300);
  await office.cancel(id);
  expect(await account()).toMatchObject({ balanceEur: -300, depositEur: 0 });
  await office.release(id);
  await charge('deposit', 200);
  expect(await account()).toMatchObject({ balanceEur: 0, depositEur: 200 });
});

test('online money stays with its payer though the booking passes on meanwhile', async () => {
  const office = await buildPayingOffice(server, giroAccount);
  const { params } = office;
  const order = await office.order();
  const page = await office.start(order);
  const { customerId } = await office.read(order);
  const next = await owner('PUT /api/{tenantId}/customers', { params, body: { company: 'SV Neu' } });
  await owner('PUT /api/{tenantId}/bookings', { params, body: { id: order.id, customerId: next.id } });
  await giro.finish(page).notify();
  const readBalance = async (id) =>
    (await owner('GET /api/{tenantId}/customers/{id}/account', office.of({ id }))).balanceEur;
  expect([await readBalance(customerId), await readBalance(next.id)]).toEqual([-19.99, 19.99]);
});

test('a customer whose paid charge waits for its invoice is not deleted', async () => {
  const office = await buildOffice();
  const { id: customerId } = await office.buildClub('TSV', { billing: 'collective' });
  await office.post('charges', { customerId, kind: 'extra', text: 'Schlüssel', amountEur: 10 });
  await office.payFor({ customerId }, 10);
  const remove = () => owner('DELETE /api/{tenantId}/customers/{id}', office.at(customerId));
  await expect(remove()).rejects.toMatchObject({ code: 'customer.hasAccount' });
  await office.collect();
  await remove();
});
