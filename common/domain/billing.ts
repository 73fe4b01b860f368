import type { PaymentProvider } from './payment-methods.ts';

export const billingLabels = {
  onRelease: 'Rechnung bei Freigabe',
  collective: 'Sammelrechnung',
  none: 'Keine Rechnung',
} as const;

export type Billing = keyof typeof billingLabels;

export const billings = Object.keys(billingLabels) as Billing[];

/** A booking's own choice wins. Without one it follows its customer, except that a series is billed collectively. */
export function billingOf(
  booking: { billing: Billing | null; recurringBookingId: string | null },
  ofCustomer: Billing,
): Billing {
  return booking.billing ?? (ofCustomer === 'onRelease' && booking.recurringBookingId ? 'collective' : ofCustomer);
}

/** What decides whether a booking gets an invoice. */
export interface BillingTerms {
  billing: Billing | null;
  recurringBookingId: string | null;
  paymentProvider: PaymentProvider | null;
  isPayed: boolean;
  /** The tenant offers payment by invoice. */
  offersInvoices: boolean;
}

/**
 * What is paid on site gets no invoice unasked. A booking that names no way to pay is invoiced where the tenant offers
 * invoices, unless it was paid on the spot.
 */
export function isPaidByInvoice({ paymentProvider, billing, isPayed, offersInvoices }: BillingTerms): boolean {
  if (paymentProvider === 'onSite') return false;
  if (paymentProvider === 'invoice' || billing === 'onRelease') return true;
  return !paymentProvider && !isPayed && offersInvoices;
}

/** A charge gets its own `invoice` at once, waits for a `collective` run, or gets `none` and is due on its day. */
export type ChargeBilling = 'invoice' | 'collective' | 'none';

export function chooseChargeBilling(terms: BillingTerms, ofCustomer: Billing): ChargeBilling {
  const billing = billingOf(terms, ofCustomer);
  if (billing === 'collective') return terms.paymentProvider !== 'onSite' && !terms.isPayed ? 'collective' : 'none';
  return billing === 'onRelease' && isPaidByInvoice(terms) ? 'invoice' : 'none';
}

/** Whether it gets an invoice without anyone asking for one, on its release or in a run. */
export const willBeInvoiced = (terms: BillingTerms, ofCustomer: Billing): boolean =>
  chooseChargeBilling(terms, ofCustomer) !== 'none';
