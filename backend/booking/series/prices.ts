/** What each date of a series costs. */

import { sum } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { defined } from '#common/defined.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { spread, toCents, toEuros, type Cents } from '#common/domain/money.ts';
import type { Discount } from '#common/domain/pricing.ts';
import { basketOf, type BasketLine } from '../basket.ts';
import { findKeptDiscount, priceBasket, type Payer } from '../prices.ts';
import { keepLinesByHand, listChargedParts, withAmounts } from '../records/price-lines.ts';
import { priceCentsOf, withManualPrice, type BookingRecord } from '../records/record.ts';
import type { SeriesTerms } from './tables.ts';

export const termsOf = (date: BookingRecord): SeriesTerms => ({
  basket: basketOf(date.items),
  manualPriceCents: date.isPriceManual ? priceCentsOf(date) : null,
});

/** A percentage comes off every date; a fixed amount is left to `withCouponSpread`. */
export const discountOfEachDate = (coupon: Discount | null): Discount | null =>
  coupon?.type === 'percentage' ? coupon : null;

/** Each date is priced for its own day. A price set by hand holds for each. */
export function datesLike(
  catalogue: Catalogue,
  model: BookingRecord,
  lines: readonly BasketLine[],
  payer: Payer,
  periods: readonly Interval[],
): Promise<BookingRecord[]> {
  return mapInTurns(periods, (period) => {
    const listed = {
      ...model,
      ...period,
      items: priceBasket(catalogue, lines, period, payer, discountOfEachDate(model.coupon)),
    };
    return model.isPriceManual ? withManualPrice(listed, priceCentsOf(model)) : listed;
  });
}

/** A fixed coupon comes off the series' total once, shared among all lines by their gross amounts. */
export function withCouponSpread(model: BookingRecord, dates: BookingRecord[]): BookingRecord[] {
  if (model.coupon?.type !== 'fixed' || model.isPriceManual) return dates;
  const prices = dates.map(priceCentsOf);
  const shares = spread(Math.min(toCents(model.coupon.discount), sum(prices)), prices);
  return dates.map((date, position) => {
    const full = listChargedParts(date).map(({ grossCents }) => grossCents);
    const amounts = spread(shares[position] ?? 0, full).map((discountCents, index) => ({
      grossCents: defined(full[index]) - discountCents,
      discountCents,
    }));
    return { ...date, items: withAmounts(date, amounts) };
  });
}

const discountCentsOf = ({ items }: BookingRecord): Cents => sum(items.map(({ discountCents }) => discountCents));

/** What a stored date keeps of its coupon when it is priced anew: the percentage, or its own share of a fixed amount. */
export const discountOfDate = (date: BookingRecord): Discount | null => findKeptDiscount(date.coupon, date.items);

/** A fixed coupon comes off a series once, so a date that has no share of it gets what the other dates have left of it. */
export function discountLeftFor({ pk, coupon }: BookingRecord, dates: readonly BookingRecord[]): Discount | null {
  if (coupon?.type !== 'fixed') return coupon;
  const others = dates.filter((date) => date.pk !== pk && date.coupon?.id === coupon.id);
  return { type: 'fixed', discount: toEuros(Math.max(0, toCents(coupon.discount) - sum(others.map(discountCentsOf)))) };
}

/** A price that is kept is not set by hand: it keeps its discount, and the next change asks again. */
function atPriceOf(old: BookingRecord, listed: BookingRecord): BookingRecord {
  const weights = listChargedParts(listed).map(({ grossCents, discountCents }) => grossCents + discountCents);
  const [gross, discounts] = [spread(priceCentsOf(old), weights), spread(discountCentsOf(old), weights)];
  const amounts = gross.map((grossCents, index) => ({ grossCents, discountCents: defined(discounts[index]) }));
  return { ...listed, items: withAmounts(listed, amounts) };
}

/** A stored date at another time or with other bookables. A price set by hand is always kept. */
export function repriced(
  catalogue: Catalogue,
  booking: BookingRecord,
  lines: readonly BasketLine[],
  period: Interval,
  { payer, keepsPrice }: { payer: Payer; keepsPrice: boolean },
): BookingRecord {
  const items = keepLinesByHand(booking, priceBasket(catalogue, lines, period, payer, discountOfDate(booking)));
  const listed = { ...booking, ...period, items };
  return keepsPrice || booking.isPriceManual ? atPriceOf(booking, listed) : listed;
}
