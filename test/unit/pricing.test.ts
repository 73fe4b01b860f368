import { sum } from 'es-toolkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import { addDuration, movePeriod } from '#common/domain/durations.ts';
import { spread, toCents } from '#common/domain/money.ts';
import { describeCategoryRange, intervalLabel, priceLabel } from '#common/domain/price-labels.ts';
import { priceItems, totalsOf, withTotal } from '#common/domain/pricing.ts';

const category = (priceEur, { start = null, end = null, ...more } = {}) => ({
  priceEur,
  priceValueAddedTax: null,
  interval: { start, end },
  fixedPrice: false,
  ...more,
});
const priceList = (priceType, priceCategories, more = {}) => ({
  ...newBookable('room'),
  priceType,
  priceCategories,
  ...more,
});
const between = (begin, end) => ({ timeBegin: Date.parse(begin), timeEnd: Date.parse(end) });
const hours = (count) => ({ timeBegin: 1_800_000_000_000, timeEnd: 1_800_000_000_000 + count * 3_600_000 });
const total = (prices, period, amount = 1, discount) => totalsOf(priceItems([{ prices, amount }], period, discount));

const NIGHT = between('2027-02-05T19:00+01:00', '2027-02-06T02:00+01:00');
const VAT_19 = { priceValueAddedTax: 19 };

describe('examples', () => {
  test('10 € an hour net at 19 %, from 19:00 to 02:00', () => {
    expect(total(priceList('per-hour', [category(10)], VAT_19), NIGHT)).toMatchObject({
      priceCents: 8330,
      taxCents: 1330,
    });
  });

  test('a flat 150 € stays 150 € and is labelled without a unit', () => {
    const prices = priceList('per-hour', [category(150, { fixedPrice: true })]);
    expect(total(prices, NIGHT)).toMatchObject({ priceCents: 15_000, taxCents: 0 });
    expect(priceLabel(prices)).toEqual({ price: '150,00\u00a0€', unit: '', isFixed: true, tax: '' });
  });

  test('40 tickets at 2,50 € net cost 119,00 €, in one line or in forty', () => {
    const prices = priceList('per-item', [category(2.5)], VAT_19);
    expect(total(prices, null, 40).priceCents).toBe(11_900);
    expect(
      totalsOf(
        priceItems(
          Array.from({ length: 40 }, () => ({ prices, amount: 1 })),
          null,
        ),
      ).priceCents,
    ).toBe(11_900);
  });

  test('gross prices keep their sum, with the tax taken once', () => {
    const items = [34, 34, 2.07].map((price) => ({
      prices: priceList('per-item', [category(price)], { priceValueAddedTax: 7, priceIsGross: true }),
      amount: 1,
    }));
    expect(totalsOf(priceItems(items, null))).toEqual({
      priceCents: 7007,
      taxCents: 458,
      taxes: [{ rate: 7, netCents: 6549, taxCents: 458 }],
    });
  });
});

describe('categories and units', () => {
  const graduated = priceList('per-hour', [
    category(10, { end: 2 }),
    category(8, { start: 2, end: 4 }),
    category(5, { start: 6 }),
  ]);

  test.each([
    [2, 2000],
    [2.5, 2000],
    [4, 3200],
    [5, 5000],
    [6, 3000],
  ])('%s hours cost %s cents: bounds are included, and a gap takes the first category', (count, cents) => {
    expect(total(graduated, hours(count)).priceCents).toBe(cents);
  });

  test("a category's tax rate goes before the bookable's, even when it is 0", () => {
    expect(total(priceList('per-item', [category(100, { priceValueAddedTax: 0 })], VAT_19), null).priceCents).toBe(
      10_000,
    );
  });

  test('over a clock change, hours are those that elapse and a day stays a day', () => {
    const shortDay = between('2027-03-28T00:00+01:00', '2027-03-29T00:00+02:00');
    expect(total(priceList('per-hour', [category(1)]), shortDay).priceCents).toBe(2300);
    expect(total(priceList('per-day', [category(24)]), shortDay).priceCents).toBe(2400);
  });

  test.each([
    ['2027-03-27T10:00+01:00', '2027-03-28T10:00+02:00'],
    ['2027-03-27T02:30+01:00', '2027-03-28T03:30+02:00'],
    ['2027-10-30T10:00+02:00', '2027-10-31T10:00+01:00'],
  ])('one day from %s ends at %s and costs one day, also when it is moved there', (begin, end) => {
    const oneDay = between(begin, end);
    expect(addDuration(oneDay.timeBegin, 86_400_000)).toBe(oneDay.timeEnd);
    expect(movePeriod(hours(24), oneDay.timeBegin)).toEqual(oneDay);
    expect(movePeriod(oneDay, hours(24).timeBegin)).toEqual(hours(24));
    expect(total(priceList('per-day', [category(15)], { chargeStartedUnits: true }), oneDay).priceCents).toBe(1500);
  });

  test.each([
    [
      [{ end: 3 }, { start: 3 }],
      ['bis 3 Std.', 'über 3 Std.'],
    ],
    [
      [{ start: 6 }, { end: 6 }],
      ['ab 6 Std.', 'unter 6 Std.'],
    ],
    [
      [{ end: 2 }, { start: 2, end: 8 }, {}],
      ['bis 2 Std.', 'über 2 bis 8 Std.', 'über 8 Std.'],
    ],
    [
      [{ end: 5 }, { start: 3 }],
      ['bis 5 Std.', 'über 5 Std.'],
    ],
    [
      [{ end: 2 }, { start: 3, end: 4 }],
      ['bis 2 Std.', '3–4 Std.'],
    ],
  ])('the labels of %j name the values that each category prices', (intervals, labels) => {
    const prices = priceList(
      'per-hour',
      intervals.map((interval) => category(1, interval)),
    );
    expect(prices.priceCategories.map((one) => describeCategoryRange(prices, one))).toEqual(labels);
  });

  test('time is charged pro rata, or by each started unit', () => {
    expect(total(priceList('per-day', [category(10)]), hours(36), 2).priceCents).toBe(3000);
    expect(total(priceList('per-day', [category(10)], { chargeStartedUnits: true }), hours(36), 2).priceCents).toBe(
      4000,
    );
  });

  test('a fixed price is charged per unit for hours and days, and once for the others', () => {
    const flat = [category(50, { fixedPrice: true })];
    expect(total(priceList('per-hour', flat), NIGHT, 3).priceCents).toBe(15_000);
    expect(total(priceList('per-square-meter', flat), NIGHT, 3).priceCents).toBe(5000);
  });

  test('half a cent rounds up, where floating point would round down', () => {
    expect(total(priceList('per-hour', [category(2.01)]), hours(0.5)).priceCents).toBe(101);
    expect(toCents(1.005)).toBe(101);
  });

  test('the price of a week or a month says so', () => {
    const unitOf = (priceType, longRangeOptions) =>
      priceLabel({ ...priceList(priceType, [category(100)]), longRangeOptions }).unit;
    expect(unitOf('per-item', { type: 'week' })).toBe('/ Woche');
    expect(unitOf('per-item', { type: 'month' })).toBe('/ Monat');
    expect(unitOf('per-day', { type: 'week' })).toBe('/ Tag');
    expect(unitOf('per-item', null)).toBe('/ Stück');
  });

  test('labels show the lowest gross price and the bounds', () => {
    expect(priceLabel({ ...graduated, ...VAT_19 })).toMatchObject({
      price: 'ab 5,95\u00a0€',
      unit: '/ Std.',
      tax: 'inkl. 19 % MwSt.',
    });
    expect(graduated.priceCategories.map(({ interval }) => intervalLabel('per-hour', interval))).toEqual([
      'bis 2 Std.',
      '2–4 Std.',
      'ab 6 Std.',
    ]);
  });
});

describe('discounts', () => {
  const prices = priceList('per-item', [category(100)], VAT_19);

  test('a percentage comes off the line, a fixed amount off the gross total and never below 0', () => {
    expect(total(prices, null, 1, { type: 'percentage', discount: 10 })).toMatchObject({
      priceCents: 10_710,
      taxCents: 1710,
    });
    expect(total(prices, null, 1, { type: 'fixed', discount: 19 })).toMatchObject({
      priceCents: 10_000,
      taxCents: 1597,
    });
    expect(total(prices, null, 1, { type: 'fixed', discount: 500 }).priceCents).toBe(0);
  });

  test('what rounding leaves over goes to the largest share', () => {
    expect(spread(100, [100, 101, 100])).toEqual([33, 34, 33]);
  });
});

describe('for any basket', () => {
  const seeded = { seed: 2027, numRuns: 1000 };
  const item = fc.record({
    cents: fc.integer({ min: 0, max: 50_000 }),
    rate: fc.constantFrom(0, 5.5, 7, 19),
    isGross: fc.boolean(),
    amount: fc.integer({ min: 1, max: 40 }),
  });
  const baskets = fc.array(item, { minLength: 1, maxLength: 8 });
  const linesOf = (basket, discount) =>
    priceItems(
      basket.map(({ cents, rate, isGross, amount }) => ({
        prices: priceList('per-item', [category(cents / 100)], { priceValueAddedTax: rate, priceIsGross: isGross }),
        amount,
      })),
      null,
      discount,
    );

  test('each rate comes to its net lines with tax added once, plus its gross lines', () => {
    const holds = (basket) => {
      const { priceCents, taxes } = totalsOf(linesOf(basket));
      for (const { rate, netCents, taxCents } of taxes) {
        const listed = (isGross) =>
          sum(
            basket
              .filter((line) => line.rate === rate && line.isGross === isGross)
              .map((line) => line.cents * line.amount),
          );
        expect(netCents + taxCents).toBe(listed(false) + Math.round((listed(false) * rate) / 100) + listed(true));
        if (listed(true) === 0) expect(netCents).toBe(listed(false));
      }
      expect(sum(taxes.map((tax) => tax.netCents + tax.taxCents))).toBe(priceCents);
    };
    fc.assert(fc.property(baskets, holds), seeded);
  });

  test('a fixed coupon and a price set by hand are met to the cent, with no negative line', () => {
    const holds = (basket, cents) => {
      const full = linesOf(basket);
      const discounted = linesOf(basket, { type: 'fixed', discount: cents / 100 });
      expect(totalsOf(discounted).priceCents).toBe(Math.max(0, totalsOf(full).priceCents - cents));
      expect(discounted.map((line) => line.grossCents + line.discountCents)).toEqual(
        full.map((line) => line.grossCents),
      );
      expect(totalsOf(withTotal(full, cents)).priceCents).toBe(cents);
      expect([...discounted, ...withTotal(full, cents)].every((line) => line.grossCents >= 0)).toBe(true);
    };
    fc.assert(fc.property(baskets, fc.nat(300_000), holds), seeded);
  });
});
