import * as Type from 'typebox';
import type { Static } from 'typebox';
import { bookingStates } from '../../domain/booking-state.ts';
import { onlineProviders, paymentMethods, paymentProviders } from '../../domain/payment-methods.ts';
import { declareEndpoints } from '../endpoint.ts';
import { Application } from '../people/tenants.ts';
import { euros, flag, id, instant, nullable, oneOf, text } from '../schema.ts';
import { Contact } from './bookings.ts';

/** What a booking number alone reveals: how its payment stands, and nothing of who booked what. */
export const PaymentStanding = Type.Object({
  state: oneOf('Status', bookingStates),
  stage: oneOf('Stand', ['due', 'unavailable', 'paid', 'lapsed', 'refundDue', 'none'], {
    description:
      '`unavailable`: it is due, but no provider is on offer; `none`: nothing is to be paid online, as for a request that waits for its release',
  }),
  dueEur: euros('Zu zahlen', { description: 'Of a series, for all its dates that can be paid' }),
  dates: Type.Integer({ description: 'How many bookings `dueEur` is for' }),
  holdUntil: nullable(instant('Reserviert bis')),
  isTest: flag('Testbetrieb'),
  isTested: flag('Getestet', { description: 'The last try went through in test mode, and so settled nothing' }),
  isUnproved: flag('Unbestätigt', { description: 'Its guest has not used the mailed link' }),
  isOwn: flag('Eigene Buchung', { description: 'The caller is signed in as its booker' }),
  isPending: flag('In Bearbeitung', { description: 'The outcome of the last try is not known yet' }),
  failure: Type.String({ description: 'Why the last try did not pay; else empty' }),
});
export type PaymentStanding = Static<typeof PaymentStanding>;

const onlinePaymentStates = ['open', 'done', 'failed', 'uncertain', 'cleared', 'tested'] as const;

/** One try to pay, or one refund, as far as it concerns one booking. */
export const OnlinePayment = Type.Object({
  id: Type.String({ description: 'The transaction id that the provider was given' }),
  kind: oneOf('Art', ['payment', 'refund']),
  provider: oneOf('Zahlungsanbieter', onlineProviders),
  isTest: flag('Testbetrieb'),
  state: oneOf('Status', onlinePaymentStates, {
    description:
      '`uncertain`: a payment of the wrong amount, or a refund that got no answer; `cleared`: such a payment, dealt with by staff; `tested`: paid in test mode, which settles nothing',
  }),
  amountEur: euros('Betrag'),
  refundableEur: euros('Erstattbar', { description: 'What can go back through the provider' }),
  method: nullable(oneOf('Zahlungsart', paymentMethods)),
  message: Type.String(),
  timeCreated: instant('Begonnen am'),
});
export type OnlinePayment = Static<typeof OnlinePayment>;

export const RefundInput = Type.Object({
  amountEur: euros('Betrag', { minimum: 0.01, 'x-messages': { minimum: 'Bitte geben Sie mindestens 0,01 € an.' } }),
  expectedRefundableEur: Type.Optional(
    euros('Erstattbar', {
      description: "The payment's `refundableEur` as the caller saw it. If it differs now the answer is 409",
    }),
  ),
});
export type RefundInput = Static<typeof RefundInput>;

export const HeldOrder = Type.Object({
  orderKey: Type.Optional(
    text('Bestellschlüssel', 100, { description: "From the checkout's answer. The signed-in booker needs none" }),
  ),
});

export const OtherWayToPay = Type.Object({
  ...HeldOrder.properties,
  paymentProvider: oneOf('Zahlungsart', paymentProviders),
  ...Type.Partial(Type.Pick(Contact, ['street', 'zipCode', 'location'])).properties,
});
export type OtherWayToPay = Static<typeof OtherWayToPay>;

const PageAddress = Type.Object({ url: Type.String({ description: 'Where to send the browser' }) });
const ProviderFields = Type.Record(Type.String(), Type.Unknown(), { description: "The provider's own fields" });

const notification = {
  summary: "A provider's notification: 200 once handled, 400 if it is not genuine, 503 to have it repeated",
  access: 'public',
  isCallback: true,
  rateLimit: 'none',
} as const;
const comingBack = {
  summary: "Where the provider sends the payer's browser; redirects to `/payment/redirection`",
  access: 'public',
  isCallback: true,
  rateLimit: 'none',
} as const;
const ofBooking = { access: 'staff', response: Type.Array(OnlinePayment) } as const;

export const onlinePaymentEndpoints = declareEndpoints({
  'POST /api/{tenantId}/payments': {
    summary: "Begin to pay what is open for a booking, or for its whole series, and get the provider's page",
    access: 'public',
    body: Type.Object({ bookingId: id('Buchungsnummer') }),
    response: PageAddress,
  },
  'GET /api/{tenantId}/payments/notify': notification,
  'POST /api/{tenantId}/payments/notify': { ...notification, body: ProviderFields },
  'GET /api/{tenantId}/payments/response': comingBack,
  'POST /api/{tenantId}/payments/response': { ...comingBack, body: ProviderFields },
  'GET /api/{tenantId}/payments/standing/{id}': {
    summary: "How a booking's online payment stands",
    access: 'public',
    rateLimit: 'lookup',
    response: PaymentStanding,
  },
  'GET /api/{tenantId}/payments/test-page/{paymentId}': {
    summary: "What the demo town's test page shows; 404 for every other tenant",
    access: 'public',
    response: Type.Object({ bookingId: Type.String(), amountEur: euros('Betrag') }),
  },
  'POST /api/{tenantId}/payments/test-page/{paymentId}': {
    summary: "Let a payment on the demo town's test page succeed or fail",
    access: 'public',
    body: Type.Object({ succeeds: flag('Erfolgreich') }),
  },
  'POST /api/{tenantId}/payments/connection-test': {
    summary: 'Ask the provider for a payment page with these settings, saved or not',
    access: 'tenantOwner',
    body: Type.Object({ applications: Type.Array(Application, { minItems: 1, maxItems: 1 }) }),
  },
  'GET /api/{tenantId}/bookings/{id}/online-payments': {
    summary: "A booking's online payments and refunds, oldest first",
    ...ofBooking,
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/check': {
    summary: 'Ask the provider now about every try that is not paid',
    ...ofBooking,
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/link': {
    summary: 'Mail the booker the link to pay',
    access: 'staff',
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund': {
    summary: 'Send money back through the provider',
    ...ofBooking,
    body: RefundInput,
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/clear': {
    summary: 'Say that a payment of the wrong amount has been dealt with; nothing is booked',
    ...ofBooking,
  },
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/outcome': {
    summary: 'Say what became of a refund that got no answer',
    ...ofBooking,
    body: Type.Object({ wasRefunded: flag('Erstattet') }),
  },
});
