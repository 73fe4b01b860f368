import type { Booking } from '../api/booking/bookings.ts';
import { occupies, type BookingState } from './booking-state.ts';
import { toCents, toEuros, type Cents } from './money.ts';

export const openItemStatusLabels = {
  overdue: 'überfällig',
  open: 'offen',
  unbilled: 'noch nicht berechnet',
  refund: 'zu erstatten',
} as const;

export type OpenItemStatus = keyof typeof openItemStatusLabels;

export const openItemStatuses = Object.keys(openItemStatusLabels) as OpenItemStatus[];

/** What the booker has still to pay, or below 0 has paid too much. */
export const balanceCentsOf = (state: BookingState, priceCents: Cents, paidCents: Cents): Cents =>
  (occupies(state) ? priceCents : 0) - paidCents;

export const balanceEurOf = (booking: Pick<Booking, 'state' | 'priceEur' | 'paidEur' | 'forgivenEur'>): number =>
  toEuros(
    balanceCentsOf(booking.state, toCents(booking.priceEur), toCents(booking.paidEur) + toCents(booking.forgivenEur)),
  );
