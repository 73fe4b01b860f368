import type { BookableFields, PriceCategory } from '../api/offers/bookables.ts';
import { TIME_ZONE } from './format.ts';

/** Swedish writes a day as `YYYY-MM-DD`. That spares the portal's first page the calendar library. */
const days = new Intl.DateTimeFormat('sv-SE', { timeZone: TIME_ZONE });

/** The rate for a use that begins at `instant`: the new one from its day on, else the category's, else the offer's. */
export function taxRateOf(
  { priceValueAddedTax, taxRateChange }: Pick<BookableFields, 'priceValueAddedTax' | 'taxRateChange'>,
  category: PriceCategory,
  instant = Date.now(),
): number {
  if (taxRateChange && days.format(instant) >= taxRateChange.from) return taxRateChange.rate;
  return category.priceValueAddedTax ?? priceValueAddedTax;
}
