import type { Booking } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import type { Quote } from './use-quote.ts';

/** The form itself, whose values are a `BookingInput`, is reached with the kit's fields and `useFormContext`. */
export interface EditorSectionProps {
  /** Undefined while a booking is being created. */
  stored: Booking | undefined;
  /** All of the tenant's. */
  bookables: Bookable[];
  quote: Quote;
  /** What the booking, or each date of a new series, is going to cost. Undefined until the form says enough. */
  priceEur: number | undefined;
  /** Its invoice is going to need the postal address. */
  needsAddress: boolean;
}
