import type { BookingState } from './booking-state.ts';

export const paymentMethodLabels = {
  CASH: 'Bar',
  CARD: 'Kartenzahlung',
  TRANSFER: 'Überweisung',
  CREDIT_CARD: 'Kreditkarte',
  DEBIT_CARD: 'Lastschrift',
  PAYPAL: 'PayPal',
  GIROPAY: 'Giropay',
  APPLE_PAY: 'Apple Pay',
  GOOGLE_PAY: 'Google Pay',
  EPS: 'eps',
  IDEAL: 'iDEAL',
  MAESTRO: 'Maestro',
  PAYDIRECT: 'paydirekt',
  SOFORT: 'Sofortüberweisung',
  BLUECODE: 'Bluecode',
  WERO: 'Wero',
  OTHER: 'Sonstige',
  UNKNOWN: 'Unbekannt',
} as const;

export type PaymentMethod = keyof typeof paymentMethodLabels;

export const paymentMethods = Object.keys(paymentMethodLabels) as PaymentMethod[];

export const paymentProviderLabels = {
  invoice: 'Rechnung',
  giroCockpit: 'Online-Zahlung',
  pmPayment: 'pmPayment',
  onSite: 'Zahlung vor Ort',
} as const;

export type PaymentProvider = keyof typeof paymentProviderLabels;

export const paymentProviders = Object.keys(paymentProviderLabels) as PaymentProvider[];

/** The way to pay where a tenant offers no other. */
export const ON_SITE = { id: 'onSite', title: paymentProviderLabels.onSite } as const;

/** As staff know them. */
export const providerNames = { giroCockpit: 'GiroCockpit', pmPayment: 'pmPayment' } as const;

export type OnlineProvider = keyof typeof providerNames;

export const onlineProviders = Object.keys(providerNames) as OnlineProvider[];

export const isOnlineProvider = (id: string | null | undefined): id is OnlineProvider =>
  onlineProviders.some((provider) => provider === id);

/** How long a booking keeps its slot while it waits for an online payment begun at checkout. */
export const HOLD_MINUTES = 30;

/** A request is paid only after its release. */
export const isPayableOnline = (booking: {
  state: BookingState;
  isPayed: boolean;
  paymentProvider: PaymentProvider | null;
  holdUntil: number | null;
  isUnproved: boolean;
}): boolean =>
  isOnlineProvider(booking.paymentProvider) &&
  !booking.isPayed &&
  !booking.isUnproved &&
  (booking.state === 'confirmed' || booking.holdUntil !== null);

export const paymentModeLabels = { test: 'Testbetrieb', prod: 'Echtbetrieb' };
