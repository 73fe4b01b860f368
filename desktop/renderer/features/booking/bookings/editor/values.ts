/** Between a stored booking, the form's values and what is sent. */

import { pick } from 'es-toolkit';
import { BookingInput, type Booking } from '#common/api/booking/bookings.ts';

const FIELDS = Object.keys(BookingInput.properties) as (keyof BookingInput & keyof Booking)[];

/** In the form, `priceEur` is the price set by hand, and null leaves the price to the server. */
export const valuesOf = (booking: Booking): BookingInput => ({
  ...pick(booking, FIELDS),
  bookableItems: booking.bookableItems.map((item) => pick(item, ['bookableId', 'amount'])),
  priceEur: booking.isPriceManual ? booking.priceEur : null,
});

/** The price field holds whatever is being typed. */
export const isPrice = (typed: unknown): typed is number => typeof typed === 'number' && typed >= 0;

/** Without a price the server keeps the stored one until items, time, booker or coupon change. Null has it priced anew. */
export const automaticPrice = (stored: Booking | undefined): null | undefined =>
  stored?.isPriceManual ? null : undefined;

export const bodyOf = (values: BookingInput, stored: Booking | undefined): BookingInput => ({
  ...values,
  priceEur: values.priceEur ?? automaticPrice(stored),
});
