/** What outlasts a reload or a detour to the sign-in page. It is gone when the tab is closed or the user signs out. */

import { useState } from 'react';
import type { Contact } from '#common/api/booking/bookings.ts';
import type { CheckedOut, Checkout } from '#common/api/booking/checkout.ts';
import type { NewRecurrence } from '#common/api/booking/recurrence.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import type { LocalDate } from '#common/domain/time.ts';
import type { Try } from '#common/tries.ts';
import { stored } from '#portal/storage.ts';

export const keptContact = stored<Partial<Contact>>('sessionStorage', 'portal.contact');

export const keptOrder = stored<CheckedOut>('sessionStorage', 'portal.order');

/** An order that was sent and has got no answer, so it may have arrived. */
export const keptTry = stored<Try<Checkout>>('sessionStorage', 'portal.try');

/** What the address does not hold of a checkout. */
interface Terms {
  series?: { rule: NewRecurrence; first: LocalDate } | null;
  couponCode?: string;
  /** The fee group that the visitor claims. */
  feeGroupId?: string;
  paymentProvider?: PaymentApp['id'];
  /** A customer's number, or one of the other choices of `useParty`. */
  party?: string;
  /** To the office's own questions, by their ids. A file has its name beside its id. */
  answers?: Record<string, { value: string; fileName?: string }>;
}

export const keptTerms = stored<Terms & { offerId: string }>('sessionStorage', 'portal.terms');

/** State that stays with one offer's checkout. */
export function useKeptTerm<Name extends keyof Terms>(
  offerId: string,
  name: Name,
): [Terms[Name], (value: Terms[Name]) => void] {
  const read = (): Terms => {
    const terms = keptTerms.read();
    return terms?.offerId === offerId ? terms : {};
  };
  const [value, setValue] = useState(() => read()[name]);
  function change(next: Terms[Name]): void {
    keptTerms.write({ ...read(), offerId, [name]: next });
    setValue(next);
  }
  return [value, change];
}

/** A visitor who has picked a date anew means that date, and not a series that they abandoned before. */
export function forgetSeries(): void {
  const terms = keptTerms.read();
  if (terms) keptTerms.write({ ...terms, series: null });
}

/** The checkout of this offer then starts with the series. */
export function proposeSeries(offerId: string, series: NonNullable<Terms['series']>): void {
  const terms = keptTerms.read();
  keptTerms.write({ ...(terms?.offerId === offerId && terms), offerId, series });
}
