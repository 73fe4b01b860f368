import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import type { BookableFields, PriceCategory } from '../api/offers/bookables.ts';
import type { FeeComponent } from '../api/offers/fees.ts';
import { measureWallClock } from './durations.ts';
import { priceUnits, rateComponent, roundQuantity, sumParts, type FeeCase, type RatedPart } from './fee-rates.ts';
import type { Interval } from './intervals.ts';
import { scale, spread, toCents, type Cents } from './money.ts';
import { taxRateOf } from './tax-rate.ts';
import { DAY_MS, HOUR_MS } from './time.ts';

export type PriceList = Pick<
  BookableFields,
  'priceType' | 'priceCategories' | 'priceValueAddedTax' | 'taxRateChange' | 'priceIsGross' | 'chargeStartedUnits'
>;

/** A fee schedule as it meets one item. */
export interface FeeTerms extends FeeCase {
  components: readonly FeeComponent[];
  /** The instant that chooses the rates of what has no period. */
  timeOrdered: number;
}

export interface ItemToPrice {
  prices: PriceList;
  /** Where a schedule lists the offer, that prices it instead of `prices`. */
  fees?: FeeTerms;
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

/** One line of an item, and the rates that priced it. */
export interface RatedLine extends PriceLine {
  /** Null for the one line of an offer's own list. */
  component: FeeComponent | null;
  parts: RatedPart[];
}

/** Its amounts are those of its lines, without deposits, and its tax rate is that of the first. */
export interface PricedItem extends PriceLine {
  lines: RatedLine[];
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

/** A line as its price list or its rates state it: net, or with `isGross` including tax. */
interface ListedLine extends Pick<RatedLine, 'component' | 'parts' | 'taxRate'> {
  cents: Cents;
  isGross: boolean;
}

function listOwnLine(item: ItemToPrice, period: Interval | null): ListedLine {
  const { prices, amount, isFree } = item;
  const category = categoryOf(item, period);
  const { value, per } = category.fixedPrice ? { value: 1, per: 1 } : measure(item, period);
  const factors = [hundredths(category.priceEur * 100), value, isPricedByTime(prices) ? amount : 1];
  const cents = isFree ? 0 : scale(factors, per * 100);
  const rateIndex = prices.priceCategories.indexOf(category);
  return {
    component: null,
    parts: isFree || rateIndex === -1 ? [] : [{ rateIndex, quantity: roundQuantity(value / per), cents }],
    cents,
    taxRate: taxRateOf(prices, category, period?.timeBegin),
    isGross: prices.priceIsGross,
  };
}

/** A component that comes to nothing is no line. Only the first stays, so that a free booking says why it is. */
function listFeeLines({ amount, isFree }: ItemToPrice, fees: FeeTerms, period: Interval | null): ListedLine[] {
  const use = period ?? { timeBegin: fees.timeOrdered, timeEnd: fees.timeOrdered };
  const lines = fees.components
    .filter(({ per }) => per !== 'reading')
    .map((component) => {
      const parts = isFree ? [] : rateComponent(component, fees, use, amount);
      return { component, parts, cents: sumParts(parts), taxRate: component.taxRate, isGross: component.priceIsGross };
    });
  const main = lines.find(({ component }) => !component.isDeposit);
  return lines.filter((line) => line.cents > 0 || line === main);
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

/**
 * Prices a basket, each item by its fee schedule or else by its own list, and answers the items in the same order.
 * A deposit is a line, but takes no tax and no discount and is in no price.
 */
export function priceItems(
  items: readonly ItemToPrice[],
  period: Interval | null,
  discount?: Discount | null,
): PricedItem[] {
  const listed = items.map((item) => (item.fees ? listFeeLines(item, item.fees, period) : [listOwnLine(item, period)]));
  const charged = listed.flat().filter(({ component }) => !component?.isDeposit);
  const full = grossAmounts(charged);
  const payable = discount ? discountedAmounts(charged, full, discount) : full;
  return listed.map((ofItem) => {
    const lines = ofItem.map((line): RatedLine => {
      const { component, parts, taxRate } = line;
      const index = charged.indexOf(line);
      const grossCents = payable[index] ?? line.cents;
      return { component, parts, taxRate, grossCents, discountCents: Math.max(0, (full[index] ?? 0) - grossCents) };
    });
    return Object.assign(addUpLines(lines.filter(({ component }) => !component?.isDeposit)), { lines });
  });
}

export const addUpLines = (lines: readonly PriceLine[]): PriceLine => ({
  taxRate: lines[0]?.taxRate ?? 0,
  grossCents: sum(lines.map((line) => line.grossCents)),
  discountCents: sum(lines.map((line) => line.discountCents)),
});

/** The lines that make up the price of a basket, for `totalsOf`. */
export const listChargedLines = (items: readonly PricedItem[]): RatedLine[] =>
  items.flatMap(({ lines }) => lines.filter(({ component }) => !component?.isDeposit));

/** A component that is billed once its quantity is known, with the rate that the booking was made with. */
export interface ReadingTerms extends Omit<FeeComponent, 'rates' | 'isDeposit'> {
  rate: FeeComponent['rates'][number];
  hallUnits: number;
}

/** The gross price of a quantity that was read, such as 120.5 kWh. */
export function priceReading(reading: ReadingTerms, quantity: number): Cents {
  const { rate, taxRate, priceIsGross, countsStarted, countsHallUnits, hallUnits } = reading;
  const thousandths = Math.round(quantity * 1000);
  const counted = countsStarted ? Math.ceil(thousandths / 1000) * 1000 : thousandths;
  const cents = priceUnits(rate, counted, 1000, countsHallUnits ? hallUnits : 1);
  return priceIsGross ? cents : cents + scale([cents, hundredths(taxRate)], WHOLE);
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
