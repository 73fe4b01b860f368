/** What becomes of invoices and receipts when their bookings change afterwards. */

import { describe, expect, test } from 'vitest';
import { buildTreasury } from '#test/support/accounting.ts';
import { day, period } from '#test/support/api.ts';
import { pricedHall, weekly } from '#test/support/billing.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { smtp, owner, buildUser } = server;

const buildOffice = (offer) => buildTreasury(server, { offer });

/** Two dates at 23,80 €, booked by a coach and billed to the club. */
async function billedSeries() {
  const office = await buildOffice();
  const club = await office.buildClub('TSV Alt');
  const { series } = await office.book(office.hall, { ...weekly(2), customerId: club.id });
  await office.collect();
  return { ...office, club, ids: series.dates.map(({ bookingId }) => bookingId) };
}

describe('a collective invoice', () => {
  test('loses a date that passes to another customer, who is billed for it and never sent the old one', async () => {
    const { club, ids, buildClub, edit, collect, letters, at } = await billedSeries();
    const other = await buildClub('SV Neu');
    const { attachments } = await edit(ids[1], { customerId: other.id });
    expect(await collect()).toMatchObject([{ name: 'SV Neu', bookingCount: 1 }]);
    expect(await letters()).toEqual([
      ['invoice', 4760, club.mail],
      ['cancellation', -2380, club.mail],
      ['invoice', 2380, other.mail],
    ]);
    const params = { ...at(ids[1]).params, title: attachments[0].title };
    expect(await owner('POST /api/{tenantId}/bookings/{id}/receipt/{title}/send', { params })).toEqual({
      mail: club.mail,
    });
  });

  test('has its receipts and their corrections go to the club too, and bills a paid date that is released again', async () => {
    const { club, ids, pay, cancel, release, letters } = await billedSeries();
    await pay(ids, 47.6);
    await cancel(ids[0]);
    await release(ids[0]);
    await pay([ids[1]], 3.8, { isRefund: true });
    expect((await letters()).slice(1)).toEqual([
      ['receipt', 4760, club.mail],
      ['cancellation', -2380, club.mail],
      ['invoice', 2380, club.mail],
      ['cancellation', -380, club.mail],
    ]);
  });

  test('is reminded of less what a cancelled date has freed', async () => {
    const { club, ids, pay, cancel, remind, items } = await billedSeries();
    await pay(ids, 20);
    await cancel(ids[0]);
    expect(await items()).toMatchObject([{ status: 'open', balanceEur: 3.8, bookingIds: [ids[1]] }]);
    await remind([ids[1]]);
    const { text } = await smtp.waitFor(
      (mail) => mail.recipients.includes(club.mail) && mail.subject.includes('erinnerung'),
    );
    expect(text.replaceAll(/\s+/g, ' ')).toMatch(/Zu zahlen:? 3,80 €/);
  });
});

describe('a single invoice', () => {
  test('is issued anew for a paid booking that is cancelled and released again', async () => {
    const { book, hall, pay, cancel, release, letters } = await buildOffice();
    const { id } = await book(hall);
    await pay([id], 23.8);
    await cancel(id);
    await release(id);
    expect((await letters()).map(([kind]) => kind)).toEqual(['invoice', 'receipt', 'cancellation', 'invoice']);
  });

  test('is issued when a booking passes from a collective customer to one who is billed on release', async () => {
    const { params, book, hall, edit, buildClub, letters } = await buildOffice();
    const body = { company: 'TSV', billing: 'collective' };
    const { id } = await book(hall, {
      customerId: (await owner('PUT /api/{tenantId}/customers', { params, body })).id,
    });
    const next = await buildClub('SC');
    await edit(id, { customerId: next.id });
    expect(await letters()).toEqual([['invoice', 2380, next.mail]]);
  });

  test.each(['merged', 'deleted'])('stays from the new booker though the former customer was %s', async (fate) => {
    const { params, at, book, hall, edit, buildClub, letters } = await buildOffice();
    const [heir, next, bert] = [await buildClub('TSV'), await buildClub('SC'), await buildUser()];
    const { id, customerId, mail } = await book(hall);
    const merge = { ...at(heir.id), body: { duplicateId: customerId } };
    if (fate === 'merged') await owner('POST /api/{tenantId}/customers/{id}/merge', merge);
    await edit(id, { customerId: next.id, assignedUserId: bert.mail, mail: bert.mail });
    if (fate === 'deleted') await owner('DELETE /api/{tenantId}/customers/{id}', at(customerId));

    expect((await letters())[1]).toEqual(['cancellation', -2380, fate === 'merged' ? heir.mail : mail]);
    const [{ attachments }] = await bert.api('GET /api/{tenantId}/mybookings', { params });
    expect(attachments).toMatchObject([{ title: expect.stringContaining('00002') }]);
  });

  test('stays with its booker through two merges', async () => {
    const { params, at, book, hall, buildClub } = await buildOffice();
    const anna = await buildUser();
    let { customerId } = await book(hall, { assignedUserId: anna.mail });
    for (const { id } of [await buildClub('TSV'), await buildClub('SC')]) {
      await owner('POST /api/{tenantId}/customers/{id}/merge', { ...at(id), body: { duplicateId: customerId } });
      customerId = id;
    }
    expect((await anna.api('GET /api/{tenantId}/mybookings', { params }))[0].attachments).toHaveLength(1);
  });

  test('follows its booking to a room of the same name with another account', async () => {
    const { book, hall, buildBookable, edit, booked } = await buildOffice({ title: 'Turnhalle' });
    const south = await buildBookable({ ...pricedHall, title: 'Turnhalle', budgetAccount: 'SÜD' });
    await edit((await book(hall)).id, { bookableItems: basket(south) });
    expect(await booked('Berechnet')).toEqual([['SÜD', 19, 2380, 380]]);
  });

  test('is cancelled at the address of today, and at none once its booker is erased', async () => {
    const { params, book, hall, edit, pay, letters } = await buildOffice();
    const { id } = await book(hall, period('18:00', '20:00', -3000));
    const mail = uniqueMail();
    await edit(id, { mail });
    await edit(id, { priceEur: 20 });
    await pay([id], 20);
    await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: mail } });
    await edit(id, { priceEur: 10 });
    expect((await letters()).filter(([kind]) => kind === 'cancellation')).toEqual([
      ['cancellation', -2380, mail],
      ['cancellation', -2000, ''],
    ]);
  });
});

describe('paid money', () => {
  const account = pricedHall.budgetAccount;

  test('follows its booking to a day with another tax rate, and to a room with another account', async () => {
    const office = await buildOffice({ priceIsGross: true, taxRateChange: { from: day(7), rate: 0 } });
    const { id } = await office.book(office.hall);
    await office.pay([id], 20);
    await office.edit(id, period('18:00', '20:00', 7));
    expect(await office.booked()).toEqual([[account, 0, 2000, 0]]);

    const aula = await office.buildBookable({
      ...pricedHall,
      title: 'Hall',
      priceValueAddedTax: 0,
      budgetAccount: 'AULA',
    });
    await office.edit(id, { bookableItems: basket(aula) });
    expect(await office.booked()).toEqual([['AULA', 0, 2000, 0]]);
  });

  test('is taxed once an overpayment has become a part of the price', async () => {
    const { book, hall, pay, edit, booked } = await buildOffice();
    const { id } = await book(hall);
    await pay([id], 47.6, { allowsOverpayment: true });
    await edit(id, period('18:00', '22:00'));
    expect(await booked()).toEqual([[account, 19, 4760, 760]]);
  });

  test('adds up by rate when an item at another rate is added and paid later', async () => {
    const { book, hall, buildBookable, pay, edit, booked } = await buildOffice();
    const projector = await buildBookable({ ...pricedHall, title: 'Beamer', priceValueAddedTax: 7 });
    const { id } = await book(hall);
    await pay([id], 23.8);
    await edit(id, { bookableItems: basket(hall, projector) });
    await pay([id], 21.4);
    expect(await booked()).toEqual([
      [account, 7, 2140, 140],
      [account, 19, 2380, 380],
    ]);
  });

  test('keeps its receipt when one of two items gets another account on its offer', async () => {
    const { params, book, hall, buildBookable, pay, edit, letters } = await buildOffice();
    const projector = await buildBookable({ ...pricedHall, title: 'Beamer' });
    const { id } = await book(basket(hall, projector));
    await pay([id], 47.6);
    await owner('PUT /api/{tenantId}/bookables', { params, body: { id: projector.id, budgetAccount: 'TECHNIK' } });
    await edit(id, { comment: 'Mit Musik' });
    expect((await letters()).map(([kind]) => kind)).toEqual(['invoice', 'receipt']);
  });

  test('adds up by account when an item with another account is added and paid later', async () => {
    const { params, book, hall, buildBookable, pay, edit, booked } = await buildOffice();
    const projector = await buildBookable({ ...pricedHall, title: 'Beamer', budgetAccount: 'TECHNIK' });
    const { id } = await book(hall);
    await pay([id], 23.8);
    await owner('PUT /api/{tenantId}/bookables', { params, body: { id: hall.id, costCentre: 'NEU' } });
    await edit(id, { bookableItems: basket(hall, projector) });
    await pay([id], 23.8);
    expect(await booked()).toEqual([
      [account, 19, 2380, 380],
      ['TECHNIK', 19, 2380, 380],
    ]);
  });

  test('keeps the account of an offer that has been deleted', async () => {
    const { at, book, hall, pay, edit, booked } = await buildOffice();
    const { id } = await book(hall, period('18:00', '20:00', -3000));
    await pay([id], 23.8);
    await owner('DELETE /api/{tenantId}/bookables/{id}', at(hall.id));
    await edit(id, { priceEur: 11.9 });
    await pay([id], 11.9, { isRefund: true });
    expect(await booked()).toEqual([[account, 19, 1190, 190]]);
  });

  test("keeps its receipts when the booking gets longer or another time, and when the offer's account is edited", async () => {
    const { params, book, hall, pay, edit, letters } = await buildOffice();
    const { id } = await book(hall, { billing: 'none' });
    await pay([id], 23.8);
    await owner('PUT /api/{tenantId}/bookables', {
      params,
      body: { id: hall.id, title: 'Saal', budgetAccount: 'NEU' },
    });
    await edit(id, { comment: 'Mit Musik' });
    await edit(id, period('08:00', '10:00'));
    await edit(id, period('08:00', '11:00'));
    await pay([id], 11.9);
    expect((await letters()).map(([kind]) => kind)).toEqual(['receipt', 'receipt']);
  });
});

test('what is owed for a deleted offer is paid to the account that it had', async () => {
  const { book, hall, pay, at, booked } = await buildOffice();
  const { id } = await book(hall, period('18:00', '20:00', -3000));
  await owner('DELETE /api/{tenantId}/bookables/{id}', at(hall.id));
  await pay([id], 23.8);
  expect(await booked()).toEqual([[pricedHall.budgetAccount, 19, 2380, 380]]);
});
