/** What becomes of a form when a colleague has saved the same booking first. */

import { BookingInput, type Booking } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { formatDateTime, formatEuros } from '#common/domain/format.ts';
import { paymentMethodLabels, paymentProviderLabels } from '#common/domain/payment-methods.ts';
import { formatAnswer } from '#common/domain/questions.ts';
import { valuesOf } from './values.ts';

export interface Difference {
  label: string;
  before: string;
  theirs: string;
  /** Only where the clerk has changed the same field in another way. */
  mine?: string;
}

type Name = keyof BookingInput;

const CHOICES: Partial<Record<Name, Record<string, string>>> = {
  paymentMethod: paymentMethodLabels,
  paymentProvider: paymentProviderLabels,
  billing: billingLabels,
};

const labelOf = (name: Name, { isCommitted }: BookingInput): string =>
  name === 'isRejected' && isCommitted
    ? 'Storniert'
    : ((BookingInput.properties[name] as { title?: string }).title ?? name);

function describe(values: BookingInput, name: Name, bookables: Bookable[]): string {
  const value = values[name];
  if (name === 'bookableItems') {
    const titleOf = (id: string): string => bookables.find((offer) => offer.id === id)?.title ?? 'gelöschtes Objekt';
    return values.bookableItems.map(({ bookableId, amount }) => `${amount} × ${titleOf(bookableId)}`).join(', ');
  }
  if (name === 'answers')
    return (
      Object.values(values.answers ?? {})
        .flatMap((answer) => (answer == null ? [] : formatAnswer(answer)))
        .join(', ') || '–'
    );
  if (name === 'feeGroupId') return value ? 'eigene Tarifgruppe' : 'wie beim Kunden';
  if (typeof value === 'boolean') return value ? 'ja' : 'nein';
  if (typeof value === 'number') return name === 'priceEur' ? formatEuros(value) : formatDateTime(value);
  return typeof value === 'string' && value ? (CHOICES[name]?.[value] ?? value) : '–';
}

/** Keeps all that was typed, and takes the colleague's value for each field that was left alone. */
export function mergeWithColleague(
  base: Booking,
  current: Booking,
  typed: BookingInput,
  bookables: Bookable[],
): { values: BookingInput; differences: Difference[] } {
  const [before, theirs] = [valuesOf(base), valuesOf(current)];
  const differs = (a: BookingInput, b: BookingInput, name: Name): boolean =>
    JSON.stringify(a[name]) !== JSON.stringify(b[name]);
  const changed = (Object.keys(theirs) as Name[]).filter((name) => differs(before, theirs, name));
  const taken = changed.filter((name) => !differs(before, typed, name));

  return {
    values: { ...typed, ...Object.fromEntries(taken.map((name) => [name, theirs[name]])), version: current.version },
    differences: changed
      .filter((name) => name !== 'version')
      .map((name) => ({
        label: labelOf(name, theirs),
        before: describe(before, name, bookables),
        theirs: describe(theirs, name, bookables),
        mine: !taken.includes(name) && differs(theirs, typed, name) ? describe(typed, name, bookables) : undefined,
      })),
  };
}
