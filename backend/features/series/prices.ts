/** What each date of a series costs. */

import { sum } from '#common/collections.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { spread, toCents, toEuros } from '#common/domain/money.ts';
import type { Discount } from '#common/domain/pricing.ts';
import { itemsOf, type BasketLine } from '../bookings/basket.ts';
import { priceCentsOf, withManualPrice, type BookingRecord, type ItemRecord } from '../bookings/record.ts';
import type { Person } from '../users/person.ts';

const withItems = (booking: BookingRecord, items: ItemRecord[], isPaid: boolean): BookingRecord => ({
  ...booking,
  items,
  paidCents: isPaid ? priceCentsOf({ items }) : 0,
});

/** A percentage comes off every date; a fixed amount is left to `withCouponSpread`. */
export const discountOfEachDate = (coupon: Discount | null): Discount | null =>
  coupon?.type === 'percentage' ? coupon : null;

/** Each date is priced for its own day. A price set by hand holds for each. */
export function datesLike(
  model: BookingRecord,
  lines: readonly BasketLine[],
  booker: Person | null,
  periods: readonly Interval[],
): BookingRecord[] {
  return periods.map((period) => {
    const listed = { ...model, ...period, items: itemsOf(lines, period, booker, discountOfEachDate(model.coupon)) };
    const date = model.isPriceManual ? withManualPrice(listed, priceCentsOf(model)) : listed;
    return withItems(date, date.items, model.paidCents > 0);
  });
}

/** A fixed coupon comes off the series' total once, shared among all lines by their gross amounts. */
export function withCouponSpread(model: BookingRecord, dates: BookingRecord[]): BookingRecord[] {
  if (model.coupon?.type !== 'fixed' || model.isPriceManual) return dates;
  const prices = dates.map(priceCentsOf);
  const shares = spread(Math.min(toCents(model.coupon.discount), sum(prices)), prices);
  return dates.map((date, position) => {
    const parts = spread(
      shares[position] ?? 0,
      date.items.map(({ grossCents }) => grossCents),
    );
    const items = date.items.map((item, index) => {
      const discountCents = parts[index] ?? 0;
      return { ...item, grossCents: item.grossCents - discountCents, discountCents };
    });
    return withItems(date, items, date.paidCents > 0);
  });
}

/** What a stored date keeps of its coupon when it is priced anew: the percentage, or its own share of a fixed amount. */
export function discountOfDate({ coupon, items }: BookingRecord): Discount | null {
  if (coupon?.type !== 'fixed') return coupon;
  return { type: 'fixed', discount: toEuros(sum(items.map(({ discountCents }) => discountCents))) };
}

/** A stored date at another time or with other bookables. A price set by hand is always kept. */
export function repriced(
  booking: BookingRecord,
  lines: readonly BasketLine[],
  period: Interval,
  { booker, keepsPrice }: { booker: Person | null; keepsPrice: boolean },
): BookingRecord {
  const listed = { ...booking, ...period, items: itemsOf(lines, period, booker, discountOfDate(booking)) };
  return keepsPrice || booking.isPriceManual ? withManualPrice(listed, priceCentsOf(booking)) : listed;
}
