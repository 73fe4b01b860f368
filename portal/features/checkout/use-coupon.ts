import { useState } from 'react';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { problemOf } from '#common/errors.ts';
import { useKeptTerm } from '../orders/kept.ts';
import { useQuote, type Quote } from '../orders/use-quote.ts';

export interface Coupon {
  typed: string;
  /** The code that the price is with. */
  applied: string | undefined;
  /** Why the server refuses the code. */
  fault: string | undefined;
  isChecking: boolean;
  type: (code: string) => void;
  apply: () => void;
  remove: () => void;
}

/** The quote for a choice, with a coupon if one is given and good. A refused code leaves the full price in view. */
export function useQuoteWithCoupon({ id, tenantId }: Offer, choice: Checkout | null): { quote: Quote; coupon: Coupon } {
  const [code = '', setCode] = useKeptTerm(id, 'couponCode');
  const [typed, setTyped] = useState(code);
  const full = useQuote(tenantId, choice);
  const reduced = useQuote(tenantId, choice && code ? { ...choice, couponCode: code } : null);

  const fault = reduced.error ? problemOf(reduced.error).errors?.couponCode : undefined;
  const applied = reduced.booking?.couponCode?.toLowerCase() === code.toLowerCase() ? code : undefined;
  const isChecking = choice !== null && code !== '' && !applied && !reduced.error;
  function type(text: string): void {
    setTyped(text);
    setCode('');
  }
  return {
    quote:
      code && !fault && !isChecking ? reduced : { ...full, isPlaceholderData: full.isPlaceholderData || isChecking },
    coupon: { typed, applied, fault, isChecking, type, apply: () => setCode(typed.trim()), remove: () => type('') },
  };
}
