import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { euros, flag, id, instant, list, nullable, text } from '../schema.ts';
import { Answers } from './answers.ts';
import { Basket, Contact, OwnBooking, periodFields } from './bookings.ts';
import { couponCode } from './coupons.ts';
import { HeldOrder, OtherWayToPay } from './online-payments.ts';
import { claimedFeeGroupId } from './price-lines.ts';
import { recurrenceOnSave, SeriesPlan } from './recurrence.ts';

/** `name` and `mail` are required, except in a simulation, which asks only for price and availability. */
export const Checkout = Type.Object({
  bookableItems: Basket,
  recurringBooking: recurrenceOnSave,
  ...Type.Partial(
    Type.Object({
      ...periodFields,
      ...Contact.properties,
      answers: Answers,
      attachmentStatus: list(
        'Zustimmungen',
        Type.Object({ id: id('Anhang'), accepted: flag('Akzeptiert', { default: false }) }),
        500,
      ),
      customerId: nullable(id('Buchen für'), {
        description: "One of the signed-in visitor's customers, or null for themselves; left out, `company` decides",
      }),
      feeGroupId: claimedFeeGroupId,
      couponCode,
      paymentProvider: nullable(text('Zahlungsart', 64)),
      waitingListToken: text('Reservierung', 200, {
        description: "From the link in the waiting list's mail; the order then takes up what is held for that entry",
      }),
      expectedPriceEur: euros('Angezeigter Preis', {
        description: 'The total that the visitor saw, of a series for all dates; an order at any other is refused',
      }),
      expectedTimeBegin: instant('Angezeigter Beginn', {
        description: "The start of the tickets' event that the visitor saw; an order for any other is refused",
      }),
    }),
  ).properties,
});
export type Checkout = Static<typeof Checkout>;

/** Of a series, the first booking and the list of all dates. */
export const CheckedOut = Type.Object({
  ...OwnBooking.properties,
  series: Type.Optional(SeriesPlan),
  orderKey: Type.Optional(Type.String({ description: 'Lets a guest come back to this order; not in a simulation' })),
});
export type CheckedOut = Static<typeof CheckedOut>;

/** A customer as someone sees it who books for it. */
export const OwnCustomer = Type.Object({
  id: id('Kunde'),
  name: Type.String(),
  company: Type.String(),
  isPersonal: Type.Boolean({ description: 'It is the visitor as a private person' }),
  isBilledCollectively: Type.Boolean(),
  hasBillingAddress: Type.Boolean({ description: 'Its invoices go to an address that the office has set' }),
});
export type OwnCustomer = Static<typeof OwnCustomer>;

export const checkoutEndpoints = declareEndpoints({
  'POST /api/{tenantId}/checkout': {
    summary: 'Book as a visitor; with `simulate=true` nothing is stored or used up',
    access: 'public',
    tokenUse: 'ignored',
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: Checkout,
    response: CheckedOut,
  },
});

/** What a visitor needs before and after the checkout itself. */
export const orderEndpoints = declareEndpoints({
  'GET /api/{tenantId}/checkout/customers': {
    summary: 'The customers that the signed-in visitor books for',
    access: 'signedIn',
    response: Type.Array(OwnCustomer),
  },
  'GET /api/{tenantId}/checkout/orders/{id}': {
    summary: 'An order as it stands now, for its signed-in booker or with the key that its checkout answered',
    access: 'public',
    query: Type.Object({ orderKey: Type.Optional(text('Schlüssel der Bestellung', 100)) }),
    response: CheckedOut,
  },
  'GET /api/{tenantId}/checkout/proofs/{token}': {
    summary: "The guest's order that a mailed link is for",
    access: 'public',
    rateLimit: 'lookup',
    response: CheckedOut,
  },
  'POST /api/{tenantId}/checkout/proofs/{token}': {
    summary: "Prove a guest's address with the mailed link, so that their order goes on",
    access: 'public',
    response: CheckedOut,
  },
  'POST /api/{tenantId}/payments/holds/{id}/other-way': {
    summary: 'Choose another way to pay for a booking or series that is held for its online payment',
    access: 'public',
    rateLimit: 'lookup',
    body: OtherWayToPay,
    response: OwnBooking,
  },
  'POST /api/{tenantId}/payments/holds/{id}/give-up': {
    summary: 'Give up a booking or series that is held for its online payment, and free its slots',
    access: 'public',
    rateLimit: 'lookup',
    body: HeldOrder,
    response: OwnBooking,
  },
});
