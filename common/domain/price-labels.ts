import type { BookingPriceLine } from '../api/booking/price-lines.ts';
import type { BookableFields, PriceCategory } from '../api/offers/bookables.ts';
import { formatEuros, formatItem, formatNumber } from './format.ts';
import { formatCents, toCents, toEuros } from './money.ts';
import type { PriceList } from './pricing.ts';
import { taxRateOf } from './tax-rate.ts';

type PriceType = BookableFields['priceType'];

export const FREE_LABEL = 'Kostenfrei';
export const FIXED_PRICE_LABEL = 'Pauschalpreis';

/** The unit after a number of them, and after a price for one. */
export const priceUnits: Record<PriceType, { many: string; one: string }> = {
  'per-hour': { many: 'Std.', one: 'Std.' },
  'per-day': { many: 'Tage', one: 'Tag' },
  'per-square-meter': { many: 'm²', one: 'm²' },
  'per-item': { many: 'Stück', one: 'Stück' },
};

type PricedOffer = PriceList & Partial<Pick<BookableFields, 'longRangeOptions'>>;

export const longRangeLabels = { week: 'Woche', month: 'Monat' };

/** Where a week or a month is booked, that is what one piece is. */
const unitOf = ({ priceType, longRangeOptions }: PricedOffer): string =>
  priceType === 'per-item' && longRangeOptions ? longRangeLabels[longRangeOptions.type] : priceUnits[priceType].one;

/** A price to show. It is gross, because that is what a citizen pays. */
export interface PriceLabel {
  /** `11,90 €`, `ab 11,90 €` or `Kostenfrei` */
  price: string;
  /** `/ Std.`; empty for a free or fixed price */
  unit: string;
  /** Shown as the chip `Pauschalpreis`. */
  isFixed: boolean;
  /** `inkl. 19 % MwSt.`; empty without tax */
  tax: string;
}

const grossCentsOf = (prices: PriceList, category: PriceCategory): number =>
  toCents(category.priceEur * (prices.priceIsGross ? 1 : 1 + taxRateOf(prices, category) / 100));

export function categoryLabel(prices: PricedOffer, category: PriceCategory | undefined): PriceLabel {
  if (!category || category.priceEur === 0) return { price: FREE_LABEL, unit: '', isFixed: false, tax: '' };
  const rate = taxRateOf(prices, category);
  return {
    price: formatCents(grossCentsOf(prices, category)),
    unit: category.fixedPrice ? '' : `/ ${unitOf(prices)}`,
    isFixed: category.fixedPrice,
    tax: rate > 0 ? `inkl. ${formatNumber(rate)} % MwSt.` : '',
  };
}

/** The lowest gross price, in euros. */
export const lowestPriceOf = (prices: PriceList): number =>
  prices.priceCategories.length === 0
    ? 0
    : toEuros(Math.min(...prices.priceCategories.map((category) => grossCentsOf(prices, category))));

/** The one price for a card: the lowest, with `ab` where there are others. */
export function priceLabel(prices: PricedOffer): PriceLabel {
  const byPrice = prices.priceCategories.toSorted((a, b) => grossCentsOf(prices, a) - grossCentsOf(prices, b));
  const lowest = categoryLabel(prices, byPrice[0]);
  if (lowest.price === categoryLabel(prices, byPrice.at(-1)).price) return lowest;
  return { ...lowest, price: `ab ${lowest.price === FREE_LABEL ? formatEuros(0) : lowest.price}` };
}

/** `bis 2 Std.`, `2–8 Std.`, `ab 8 Std.`; empty where the category has no bounds. */
export function intervalLabel(priceType: PriceType, { start, end }: PriceCategory['interval']): string {
  const unit = priceUnits[priceType].many;
  if (end === null) return start ? `ab ${formatNumber(start)} ${unit}` : '';
  return start ? `${formatNumber(start)}–${formatNumber(end)} ${unit}` : `bis ${formatNumber(end)} ${unit}`;
}

/**
 * The values that a category really prices. An earlier one wins where both hold a value, so after `bis 3 Std.` comes
 * `über 3 Std.`, and after `ab 6 Std.` comes `unter 6 Std.`
 */
export function describeCategoryRange({ priceType, priceCategories }: PriceList, category: PriceCategory): string {
  const earlier = priceCategories
    .slice(0, Math.max(0, priceCategories.indexOf(category)))
    .map(({ interval }) => ({ from: interval.start ?? 0, to: interval.end ?? Infinity }));
  const own = { from: category.interval.start ?? 0, to: category.interval.end ?? Infinity };
  const isTaken = (value: number): boolean => earlier.some(({ from, to }) => from <= value && value <= to);
  let { from, to } = own;
  for (const other of earlier.toSorted((a, b) => a.from - b.from))
    if (other.from <= from && from < other.to) from = other.to;
  for (const other of earlier.toSorted((a, b) => b.to - a.to)) if (other.from < to && to <= other.to) to = other.from;

  const [isAbove, isBelow] = [from > 0 && isTaken(from), to < Infinity && isTaken(to)];
  if (from >= to || !(isAbove || isBelow)) return intervalLabel(priceType, category.interval);
  const lower = from > 0 && `${isAbove ? 'über ' : ''}${formatNumber(from)}`;
  const upper = to < Infinity && `${isBelow ? 'unter ' : ''}${formatNumber(to)}`;
  return `${[lower, upper].filter(Boolean).join(' bis ')} ${priceUnits[priceType].many}`;
}

/** Whether a booking's price needs its lines to be understood, because a fee schedule or staff have made them. */
export const isItemised = ({ priceLines }: { priceLines: readonly BookingPriceLine[] }): boolean =>
  priceLines.some(({ rates, byHand }) => rates.length > 0 || byHand !== null);

/** `1,5 Std. · ab 18:00 Uhr: 14,00 € je Std.`, one for each rate that priced the line and says more than its amount. */
export const explainLine = ({ rates }: BookingPriceLine): string[] =>
  rates
    .filter(({ description, eur }) => description !== formatEuros(eur))
    .map(({ quantity, description }) => [quantity, description].filter(Boolean).join(' · '));

/** A component's name does not say what is booked, so the offer's title goes before it. */
export function nameLine(
  { bookableId, name }: BookingPriceLine,
  items: readonly { bookableId: string; amount: number; bookable: { title: string } }[],
): string {
  const item = items.find((other) => other.bookableId === bookableId);
  if (!item) return name;
  const title = formatItem(item.amount, item.bookable.title);
  return name === item.bookable.title ? title : `${title}: ${name}`;
}
