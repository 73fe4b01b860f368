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
