import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import type { BookableFields, PriceCategory } from '../api/offers/bookables.ts';
import { measureWallClock } from './durations.ts';
import type { Interval } from './intervals.ts';
import { scale, spread, toCents, type Cents } from './money.ts';
import { taxRateOf } from './tax-rate.ts';
import { DAY_MS, HOUR_MS } from './time.ts';

export type PriceList = Pick<
  BookableFields,
  'priceType' | 'priceCategories' | 'priceValueAddedTax' | 'taxRateChange' | 'priceIsGross' | 'chargeStartedUnits'
>;

export interface ItemToPrice {
  prices: PriceList;
  amount: number;
  /** The booker pays nothing for this item. */
  isFree?: boolean;
}

export interface Discount {
  type: 'percentage' | 'fixed';
  /** Percent, or euros. */
  discount: number;
}

/** What a booking stores of an item's price. */
export interface PriceLine {
  taxRate: number;
  /** After the discount. The lines add up to the booking's price. */
  grossCents: Cents;
  discountCents: Cents;
}

export interface TaxSum {
  rate: number;
  netCents: Cents;
  taxCents: Cents;
}

export interface Totals {
  priceCents: Cents;
  taxCents: Cents;
  taxes: TaxSum[];
}

/** Percentages and unit prices are counted in hundredths of a percent and of a cent, so that all sums are whole. */
const hundredths = (value: number): number => Math.round(value * 100);
const WHOLE = hundredths(100);

const NO_PRICE: PriceCategory = {
  priceEur: 0,
  priceValueAddedTax: null,
  interval: { start: null, end: null },
  fixedPrice: false,
};

export const isPricedByTime = ({ priceType }: Pick<PriceList, 'priceType'>): boolean =>
  priceType === 'per-hour' || priceType === 'per-day';

/** The hours, days or pieces that choose the category, as an exact fraction. */
function measure({ prices, amount }: ItemToPrice, period: Interval | null): { value: number; per: number } {
  if (!isPricedByTime(prices)) return { value: amount, per: 1 };
  if (!period) return { value: 1, per: 1 };
  // Hours are those that elapse; a day stays one day when the clocks change in it.
  const [value, per] =
    prices.priceType === 'per-hour' ? [period.timeEnd - period.timeBegin, HOUR_MS] : [measureWallClock(period), DAY_MS];
  return prices.chargeStartedUnits ? { value: Math.ceil(value / per), per: 1 } : { value, per };
}

/** The first category whose interval holds the item's value, else the first. */
export function categoryOf(item: ItemToPrice, period: Interval | null): PriceCategory {
  const { value, per } = measure(item, period);
  const { priceCategories } = item.prices;
  const holds = ({ interval }: PriceCategory): boolean =>
    (interval.start ?? -Infinity) <= value / per && value / per <= (interval.end ?? Infinity);
  return priceCategories.find(holds) ?? priceCategories[0] ?? NO_PRICE;
}

/** An item's price as its price list states it: net, or with `isGross` including tax. */
interface ListedLine {
  cents: Cents;
  taxRate: number;
  isGross: boolean;
}

function listedLine(item: ItemToPrice, period: Interval | null): ListedLine {
  const { prices, amount, isFree } = item;
  const category = categoryOf(item, period);
  const { value, per } = category.fixedPrice ? { value: 1, per: 1 } : measure(item, period);
  const factors = [hundredths(category.priceEur * 100), value, isPricedByTime(prices) ? amount : 1];
  return {
    cents: isFree ? 0 : scale(factors, per * 100),
    taxRate: taxRateOf(prices, category, period?.timeBegin),
    isGross: prices.priceIsGross,
  };
}

/** Tax is added once per rate, on the sum of its net lines, and then shared out among them. */
function grossAmounts(lines: readonly ListedLine[]): Cents[] {
  const taxOfLine = new Map<ListedLine, Cents>();
  for (const [rate, netLines] of groupBy(
    lines.filter((line) => !line.isGross),
    (line) => line.taxRate,
  )) {
    const amounts = netLines.map((line) => line.cents);
    const shares = spread(scale([sum(amounts), hundredths(rate)], WHOLE), amounts);
    netLines.forEach((line, index) => taxOfLine.set(line, shares[index] ?? 0));
  }
  return lines.map((line) => line.cents + (taxOfLine.get(line) ?? 0));
}

function discountedAmounts(
  lines: readonly ListedLine[],
  full: readonly Cents[],
  { type, discount }: Discount,
): Cents[] {
  if (type === 'percentage') {
    const kept = Math.max(0, WHOLE - hundredths(discount));
    return grossAmounts(lines.map((line) => ({ ...line, cents: scale([line.cents, kept], WHOLE) })));
  }
  const shares = spread(Math.min(toCents(discount), sum(full)), full);
  return full.map((cents, index) => cents - (shares[index] ?? 0));
}

/** Prices a basket: one line per item, in the same order. */
export function priceItems(
  items: readonly ItemToPrice[],
  period: Interval | null,
  discount?: Discount | null,
): PriceLine[] {
  const lines = items.map((item) => listedLine(item, period));
  const full = grossAmounts(lines);
  const payable = discount ? discountedAmounts(lines, full, discount) : full;
  return lines.map(({ taxRate }, index) => {
    const grossCents = payable[index] ?? 0;
    return { taxRate, grossCents, discountCents: Math.max(0, (full[index] ?? 0) - grossCents) };
  });
}

/** A price set by staff is spread over the lines by their gross share. */
export function withTotal(lines: readonly PriceLine[], priceCents: Cents): PriceLine[] {
  const shares = spread(
    priceCents,
    lines.map((line) => line.grossCents),
  );
  return lines.map(({ taxRate }, index) => ({ taxRate, grossCents: shares[index] ?? 0, discountCents: 0 }));
}

/**
 * Adds up lines, with the tax taken once per rate.
 *
 * Taking it out of the gross sum gives the very cents that were added to a net sum, so one formula serves both.
 */
export function totalsOf(lines: readonly PriceLine[]): Totals {
  const taxes = [...groupBy(lines, (line) => line.taxRate)]
    .map(([rate, linesOfRate]) => {
      const grossCents = sum(linesOfRate.map((line) => line.grossCents));
      const taxCents = scale([grossCents, hundredths(rate)], WHOLE + hundredths(rate));
      return { rate, netCents: grossCents - taxCents, taxCents };
    })
    .toSorted((a, b) => a.rate - b.rate);
  return {
    priceCents: sum(lines.map((line) => line.grossCents)),
    taxCents: sum(taxes.map((tax) => tax.taxCents)),
    taxes,
  };
}
