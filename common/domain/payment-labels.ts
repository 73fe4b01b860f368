/** A booking's payment in words, the same in the list, on paper and in an export. */

import { occupies, type BookingState } from './booking-state.ts';
import {
  paymentMethodLabels,
  paymentProviderLabels,
  type PaymentMethod,
  type PaymentProvider,
} from './payment-methods.ts';

/** Nobody waits for the payment of a rejected booking. */
export function describePayment({ state, isPayed }: { state: BookingState; isPayed: boolean }): string {
  if (isPayed) return 'bezahlt';
  return occupies(state) ? 'ausstehend' : '';
}

/** How it was paid, and until then how it is going to be. */
export function describeWayToPay(booking: {
  paymentMethod: PaymentMethod | null;
  paymentProvider: PaymentProvider | null;
}): string {
  if (booking.paymentMethod) return paymentMethodLabels[booking.paymentMethod];
  return booking.paymentProvider ? paymentProviderLabels[booking.paymentProvider] : '';
}
