export const paymentMethodLabels = {
  CASH: 'Bar',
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
  OTHER: 'Sonstige',
  UNKNOWN: 'Unbekannt',
} as const;

export type PaymentMethod = keyof typeof paymentMethodLabels;

export const paymentMethods = Object.keys(paymentMethodLabels) as PaymentMethod[];

export const paymentProviderLabels = {
  invoice: 'Rechnung',
  giroCockpit: 'Online-Zahlung',
  pmPayment: 'pmPayment',
} as const;

export type PaymentProvider = keyof typeof paymentProviderLabels;

export const paymentProviders = Object.keys(paymentProviderLabels) as PaymentProvider[];
