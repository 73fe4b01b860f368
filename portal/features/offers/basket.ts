import type { Basket } from '#common/api/booking/bookings.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { asAmount } from '#portal/search-params.ts';

/** What a visitor has chosen of one offer, as it stands in the address. */
export interface Selection {
  amount?: number;
  timeBegin?: number;
  timeEnd?: number;
  /** The last day of a search for a weekly time. */
  repeatUntil?: string;
  /** See `writeAmounts`. */
  extras?: string;
}

/** The amounts of add-ons, by their id. */
export type Extras = Record<string, number>;

/** Amounts stand in an address as `id:2,other:1`. */
export const writeAmounts = (amounts: Extras): string =>
  Object.entries(amounts)
    .filter(([, amount]) => amount > 0)
    .map((entry) => entry.join(':'))
    .join(',');

export const readAmounts = (text = ''): Extras =>
  Object.fromEntries(
    text.split(',').flatMap((entry) => {
      const [id, amount] = entry.split(':');
      return id ? [[id, asAmount(amount) ?? 0]] : [];
    }),
  );

export const needsPeriod = (offer: Offer): boolean => timeModeOf(offer) !== 'stock';

export function periodOf(offer: Offer, selection: Selection): Interval | null {
  const period = needsPeriod(offer) ? intervalOf(selection) : null;
  return period && period.timeBegin < period.timeEnd ? period : null;
}

/** The offer, its mandatory add-ons, and whatever else was chosen. */
export function basketOf(offer: Offer, amount: number, extras: Extras = {}): Basket {
  const mandatory = offer.checkoutBookableIds
    .filter((addOn) => addOn.mandatory)
    .map(({ bookableId }): [string, number] => [bookableId, 1]);
  const amounts = new Map([...mandatory, ...Object.entries(extras).filter(([, count]) => count > 0)]);
  return [
    { bookableId: offer.id, amount },
    ...[...amounts].map(([bookableId, count]) => ({ bookableId, amount: count })),
  ];
}
