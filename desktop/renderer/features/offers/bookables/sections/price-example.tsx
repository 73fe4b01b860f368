import { Callout } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { BookableFields } from '#common/api/offers/bookables.ts';
import { formatNumber } from '#common/domain/format.ts';
import { parseDecimal } from '#common/domain/input.ts';
import { formatCents } from '#common/domain/money.ts';
import { describeCategoryRange, FREE_LABEL, intervalLabel, priceUnits } from '#common/domain/price-labels.ts';
import { priceItems, totalsOf, type PriceList } from '#common/domain/pricing.ts';
import { DAY_MS, HOUR_MS, instantOfWallClock, wallClockOf } from '#common/domain/time.ts';
import { checkForm } from '#common/validation/form.ts';
import { TypedInput } from '#desktop/renderer/components/form/typed-inputs.tsx';
import { useBookableValues } from '../form-values.ts';
import { priceGapsOf, shadowedCategoriesOf } from '../price-gaps.ts';

const MOST_UNITS = 10_000;

const Prices = Type.Pick(BookableFields, [
  'priceType',
  'priceCategories',
  'priceValueAddedTax',
  'priceIsGross',
  'chargeStartedUnits',
  'taxRateChange',
]);

/** What `quantity` hours, days or pieces cost from `timeBegin` on, by the rules that price a booking. */
function describePrice(prices: PriceList, quantity: number, timeBegin: number): string {
  const ends: Partial<Record<PriceList['priceType'], number>> = {
    'per-hour': timeBegin + Math.round(quantity * HOUR_MS),
    'per-day': instantOfWallClock(wallClockOf(timeBegin) + Math.round(quantity * DAY_MS)),
  };
  const timeEnd = ends[prices.priceType];
  const lines = timeEnd
    ? priceItems([{ prices, amount: 1 }], { timeBegin, timeEnd })
    : priceItems([{ prices, amount: Math.ceil(quantity) }], null);
  const { priceCents, taxCents } = totalsOf(lines);
  if (priceCents === 0) return FREE_LABEL;
  return formatCents(priceCents) + (taxCents > 0 ? `, darin ${formatCents(taxCents)} MwSt.` : '');
}

export function PriceExample(): ReactNode {
  const [values] = useBookableValues();
  const [quantity, setQuantity] = useState<number | string | null>(2);
  const [now] = useState(Date.now);
  const prices = checkForm(Prices, values).value;
  const isUsable = prices && typeof quantity === 'number' && quantity > 0 && quantity <= MOST_UNITS;
  const gaps = prices ? priceGapsOf(prices).map((gap) => intervalLabel(prices.priceType, gap)) : [];
  const ranges = prices?.priceCategories.map((category) => describeCategoryRange(prices, category) || 'sonst') ?? [];
  return (
    <>
      {ranges.length > 1 && <div className="muted">Die Kategorien gelten: {ranges.join(' · ')}</div>}
      {gaps.length > 0 && (
        <Callout compact intent="warning" role="status">
          Die Staffel hat eine Lücke: {gaps.join(', ')}. Dort gilt der Preis der ersten Kategorie.
        </Callout>
      )}
      {prices &&
        shadowedCategoriesOf(prices).map((place) => (
          <Callout key={place} compact intent="warning" role="status">
            Kategorie {place} gilt nie, weil eine Kategorie darüber schon ihren ganzen Bereich abdeckt.
          </Callout>
        ))}
      <div className="price-example row">
        Beispiel: Eine Buchung über
        <TypedInput<number>
          aria-label="Menge im Preisbeispiel"
          inputSize={4}
          value={quantity}
          onChange={setQuantity}
          parse={(text) => parseDecimal(text)}
          format={(value) => (typeof value === 'number' ? formatNumber(value) : value)}
        />
        {priceUnits[values.priceType].many} kostet
        <output aria-label="Preis im Beispiel">{isUsable ? describePrice(prices, quantity, now) : '–'}</output>
      </div>
    </>
  );
}
