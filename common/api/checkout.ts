import * as Type from 'typebox';
import type { Static } from 'typebox';
import { Basket, Contact, idempotencyHeader, OwnBooking, periodFields } from './bookings.ts';
import { couponCode } from './coupons.ts';
import { declareEndpoints } from './endpoint.ts';
import { recurrenceOnSave, SeriesPlan } from './recurrence.ts';
import { euros, flag, id, instant, list, nullable, text } from './schema.ts';

/** `name` and `mail` are required, except in a simulation, which asks only for price and availability. */
export const Checkout = Type.Object({
  bookableItems: Basket,
  recurringBooking: recurrenceOnSave,
  ...Type.Partial(
    Type.Object({
      ...periodFields,
      ...Contact.properties,
      attachmentStatus: list(
        'Zustimmungen',
        Type.Object({ id: id('Anhang'), accepted: flag('Akzeptiert', { default: false }) }),
        500,
      ),
      couponCode,
      paymentProvider: nullable(text('Zahlungsart', 64)),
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
export const CheckedOut = Type.Object({ ...OwnBooking.properties, series: Type.Optional(SeriesPlan) });
export type CheckedOut = Static<typeof CheckedOut>;

export const checkoutEndpoints = declareEndpoints({
  'POST /api/{tenantId}/checkout': {
    summary: 'Book as a visitor; with `simulate=true` nothing is stored or used up',
    access: 'public',
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    headers: idempotencyHeader,
    body: Checkout,
    response: CheckedOut,
  },
});
