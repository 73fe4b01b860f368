import { describe, expect, test } from 'vitest';
import { DAY_MS } from '#common/domain/time.ts';
import { refusal } from '#test/support/api.ts';
import { basket } from '#test/support/factories.ts';
import { buildOffice, costs } from '#test/support/offers.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner } = server;

async function openOffice() {
  const office = await buildOffice(server);
  const { one, params } = office;
  return {
    ...office,
    saveCoupon: (fields, as = owner) =>
      as('PUT /api/{tenantId}/coupons', { params, body: { description: 'Aktion', maxAmount: 5, ...fields } }),
    readCoupon: one('GET', 'coupons/{id}'),
    removeCoupon: one('DELETE', 'coupons/{id}'),
  };
}

describe('a coupon', () => {
  test('takes a share or an amount off, never below 0, however its code is typed', async () => {
    const { buildBookable, checkOut, saveCoupon } = await openOffice();
    const room = await buildBookable({ amount: null, priceValueAddedTax: 19, ...costs(100) });
    await saveCoupon({ id: 'Zehn', type: 'percentage', discount: 10 });
    await saveCoupon({ id: 'BETRAG', discount: '59,50' });
    await saveCoupon({ id: 'ALLES', discount: 500 });
    expect(await checkOut(room, { couponCode: ' zEHN ' })).toMatchObject({ priceEur: 107.1, vatIncludedEur: 17.1 });
    expect(await checkOut(basket([room, 2]), { couponCode: 'betrag' })).toMatchObject({
      priceEur: 178.5,
      vatIncludedEur: 28.5,
    });
    expect(await checkOut(room, { couponCode: 'alles' })).toMatchObject({ priceEur: 0, isPayed: true });
  });

  test("refuses the checkout when it is unknown, another tenant's, expired or not yet valid", async () => {
    const { params, buildBookable, checkOut, saveCoupon } = await openOffice();
    const room = await buildBookable(costs(10));
    await (await openOffice()).saveCoupon({ id: 'FREMD' });
    await saveCoupon({ id: 'ALT', validTo: Date.now() - DAY_MS });
    await saveCoupon({ id: 'BALD', validFrom: Date.now() + DAY_MS });
    for (const [couponCode, words] of Object.entries({
      NIE: 'gibt es nicht',
      FREMD: 'gibt es nicht',
      ALT: 'abgelaufen',
      BALD: 'gilt erst ab',
    }))
      expect((await refusal(checkOut(room, { couponCode }))).errors.couponCode).toContain(words);
    expect(await owner('GET /api/{tenantId}/bookings', { params })).toEqual([]);
  });

  test('is used by a stored booking, comes back when that is declined, and leaves its discount when deleted', async () => {
    const { buildBookable, checkOut, saveCoupon, readCoupon, removeCoupon, decline, booking } = await openOffice();
    const room = await buildBookable({ amount: null, ...costs(10) });
    const { id: couponCode } = await saveCoupon({ id: 'EINMAL', discount: 4, maxAmount: 1 });
    await checkOut(room, { couponCode }, { query: { simulate: true } });
    const first = await checkOut(room, { couponCode });
    expect((await readCoupon(couponCode)).usedAmount).toBe(1);
    expect((await refusal(checkOut(room, { couponCode }))).code).toBe('coupon.usedUp');

    await decline(await booking(first.id));
    const second = await checkOut(room, { couponCode });
    await removeCoupon(couponCode);
    expect(await booking(second.id)).toMatchObject({ priceEur: 6, couponCode });
  });

  test('is checked when it is saved, and follows own-rights', async () => {
    const { saveCoupon, removeCoupon, buildMember } = await openOffice();
    const summer = await saveCoupon({ id: 'Sommer' });
    for (const [fields, errors] of [
      [{ id: 'SOMMER' }, { id: 'Die Gutscheinnummer „Sommer“ ist bereits vergeben.' }],
      [{ id: 'Sommer', version: 0 }, { id: 'Die Gutscheinnummer „Sommer“ ist bereits vergeben.' }],
      [
        { id: '', description: '', maxAmount: '' },
        { id: 'Pflichtfeld', description: 'Pflichtfeld', maxAmount: 'Pflichtfeld' },
      ],
      [{ discount: -1 }, { discount: 'Nur positive Werte erlaubt' }],
      [{ type: 'percentage', discount: 101 }, { discount: 'Der Höchstwert für den Prozentsatz beträgt 100' }],
      [{ validFrom: 2, validTo: 1 }, { validTo: 'Das Ende der Gültigkeit liegt vor ihrem Beginn.' }],
    ])
      expect.soft((await refusal(saveCoupon({ id: 'NEU', ...fields }))).errors).toEqual(errors);

    const { api } = await buildMember({ manageCoupons: ['create', 'readOwn', 'updateOwn', 'deleteOwn'] });
    expect((await refusal(saveCoupon(summer, api))).status).toBe(403);
    expect((await refusal(removeCoupon(summer.id, api))).status).toBe(403);
    await removeCoupon((await saveCoupon({ id: 'MEINER' }, api)).id, api);
  });
});
