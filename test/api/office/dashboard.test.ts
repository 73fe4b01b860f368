import { describe, expect, test } from 'vitest';
import { addDays, localDateOf, wholeDays } from '#common/domain/time.ts';
import { refusal } from '#test/support/api.ts';
import { between, buildOffice } from '#test/support/desk.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

describe('the dashboard', () => {
  test('follows every change, and each figure equals its list', async () => {
    const { book, hall, room, params, at } = await buildOffice({ buildTenant });
    const figures = () => owner('GET /api/{tenantId}/dashboard', { params, query: { month: '2031-03' } });
    const count = async (query) => (await owner('GET /api/{tenantId}/bookings', { params, query })).length;
    const today = wholeDays(localDateOf(Date.now()));

    // Four hours, of which two are in April; and the night of the clock change, which is an hour short.
    const late = await book(hall, { ...between('2031-03-31 22:00', '2031-04-01 02:00'), isCommitted: true });
    await book(room, { ...between('2031-03-30 00:00', '2031-03-30 06:00'), isCommitted: true, isPayed: true });
    const request = await book(hall, between('2031-02-03 18:00', '2031-02-03 20:00'));
    await book(hall, today);
    await book(hall, { ...today, isRejected: true });
    await book(hall, { ...wholeDays(addDays(localDateOf(Date.now()), 1)) });

    const first = await figures();
    expect(first).toMatchObject({ today: 1, requests: 3, openPayments: 1, openEur: 47.6 });
    expect(first.use.map(({ title, hours }) => [title, hours])).toEqual([
      ['Saal', 5],
      ['Halle', 2],
    ]);
    expect(first.income).toHaveLength(12);
    expect(first.income.filter(({ incomeEur }) => incomeEur)).toEqual([{ month: '2031-03', incomeEur: 107.1 }]);
    expect(await count({ status: ['requested'] })).toBe(first.requests);
    expect(await count({ status: ['confirmed'], isPayed: false })).toBe(first.openPayments);

    await owner('POST /api/{tenantId}/bookings/{id}/commit', at(request.id));
    await owner('POST /api/{tenantId}/bookings/{id}/reject', { ...at(late.id), body: {} });
    const second = await figures();
    expect(second).toMatchObject({ requests: 2, openPayments: 1, openEur: 23.8, use: [{ title: 'Saal' }] });
    expect(second.income.map(({ incomeEur }) => incomeEur).filter(Boolean)).toEqual([23.8, 59.5]);

    await owner('DELETE /api/{tenantId}/bookings/{id}', at(request.id));
    expect(await figures()).toMatchObject({ openPayments: 0, openEur: 0 });
  });

  test("an offer's own deposit is owed beside its price, and waits to be settled once the booking is over", async () => {
    const { book, hall, params, at, buildMember } = await buildOffice({ buildTenant });
    await owner('PUT /api/{tenantId}/bookables', { params, body: { id: hall.id, depositEur: 150 } });
    const past = await book(hall, { ...between('2020-03-02 18:00', '2020-03-02 20:00'), isCommitted: true });
    const coming = await book(hall, { ...between('2031-03-03 18:00', '2031-03-03 20:00'), isCommitted: true });
    const figures = (as = owner) => as('GET /api/{tenantId}/dashboard', { params });
    expect(coming).toMatchObject({ priceEur: 23.8, depositEur: 150 });
    expect(await figures()).toMatchObject({ openEur: 347.6, depositsToSettle: [] });

    const payment = { amountEur: 173.8, method: 'CASH', date: localDateOf(Date.now()) };
    for (const { id } of [past, coming])
      await owner('POST /api/{tenantId}/ledger', { params, body: { ...payment, bookingIds: [id] } });
    expect((await figures()).depositsToSettle).toMatchObject([{ bookingId: past.id, heldEur: 150 }]);
    const clerk = await buildMember({ manageBookings: ['readAny'], manageFinances: [] });
    expect((await figures(clerk.api)).depositsToSettle).toEqual([]);

    const [deposit] = await owner('GET /api/{tenantId}/bookings/{id}/charges', at(past.id));
    await owner('POST /api/{tenantId}/charges/{id}/release', { ...at(deposit.id), body: {} });
    expect(await figures()).toMatchObject({ openEur: 0, refundEur: 150, depositsToSettle: [] });
  });

  test('counts only their own bookings for a clerk who may read no others', async () => {
    const { book, hall, params, buildMember } = await buildOffice({ buildTenant });
    const clerk = await buildMember({ manageBookings: ['readOwn'] });
    await book(hall, { isCommitted: true, assignedUserId: clerk.mail });
    await book(hall, { isCommitted: true });
    await book(hall);
    const figures = (as, query) => as('GET /api/{tenantId}/dashboard', { params, query });
    expect(await figures(clerk.api)).toMatchObject({ requests: 0, openPayments: 1, openEur: 23.8 });
    expect((await refusal(figures((await buildMember({ manageCoupons: ['readAny'] })).api))).status).toBe(403);
    expect((await refusal(figures(owner, { month: '2031-13' }))).errors).toHaveProperty('month');
  });
});
