import { isPricedByTime, type PriceList } from '#common/domain/pricing.ts';

/** The values that no category holds, and that the first one therefore prices. Null is an open end. */
export function priceGapsOf(prices: PriceList): { start: number | null; end: number | null }[] {
  const { priceCategories, chargeStartedUnits } = prices;
  const isWhole = chargeStartedUnits || !isPricedByTime(prices);
  const intervals = priceCategories.map(({ interval }) => interval).toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));

  const found: { start: number | null; end: number | null }[] = [];
  let covered = 0;
  for (const { start, end } of intervals) {
    if ((start ?? 0) > (isWhole ? Math.floor(covered) + 1 : covered))
      found.push({ start: covered || null, end: start });
    covered = Math.max(covered, end ?? Infinity);
  }
  return covered === Infinity || intervals.length === 0 ? found : [...found, { start: covered, end: null }];
}

/** The places, from 1, of the categories that price nothing because an earlier one holds all their values. */
export const shadowedCategoriesOf = ({ priceCategories }: PriceList): number[] =>
  priceCategories.flatMap(({ interval: { start, end } }, index) =>
    priceCategories
      .slice(0, index)
      .some(({ interval }) => (interval.start ?? 0) <= (start ?? 0) && (end ?? Infinity) <= (interval.end ?? Infinity))
      ? index + 1
      : [],
  );
