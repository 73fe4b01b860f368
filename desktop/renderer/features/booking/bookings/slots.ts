/** Where later features add to the screens and dialogs about bookings. */

import type { IconName } from '@blueprintjs/core';
import type { ComponentType } from 'react';
import type { Booking, BookingFilter, BookingSave, SavedBooking } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import type { DialogSlot } from '#desktop/renderer/app/dialogs.tsx';
import { createSlot } from '#desktop/renderer/app/slots.tsx';
import type { Quote } from './editor/use-quote.ts';

export interface BookingViewProps {
  /** The search and the filters, which all views share. */
  filter: BookingFilter;
  /** The booking whose details are open beside the view. */
  selectedId: string | undefined;
  onSelect: (id: string | undefined) => void;
}

export interface BookingView {
  /** Its name in the URL's `view`. */
  id: string;
  label: string;
  icon: IconName;
  /** It fills its parent, and may be `lazy`. What else it wants to remember goes into its own `useUrlState`. */
  View: ComponentType<BookingViewProps>;
  /**
   * A view shows a part of what passes the filter, and export and print take that part.
   * It is undefined where the tenant does not have this view.
   */
  useShownFilter: (filter: BookingFilter, isInView: boolean) => BookingFilter | undefined;
}

export const bookingViews = createSlot<BookingView>();

/** Each part of a booking's details draws a `DetailsSection`, or nothing. */
export const bookingSections = createSlot<ComponentType<{ booking: Booking }>>();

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
  /** The clerk has asked for a new series. */
  isSeries?: boolean;
}

export const editorSections = createSlot<ComponentType<EditorSectionProps>>();

export interface DisplacementRequest {
  /** The save that others are in the way of. */
  booking: BookingSave;
  onSaved: (booking: SavedBooking) => void;
  /** A colleague has saved that booking meanwhile, which only its form can sort out. */
  onStale: () => Promise<void>;
}

export const displacementDialog: DialogSlot<DisplacementRequest> = createSlot();

export interface PrintRequest {
  /** Offers the list and the week plan. */
  filter?: BookingFilter;
  /** Offers this booking, and starts with it. */
  bookingId?: string;
}

export const printDialog: DialogSlot<PrintRequest> = createSlot();

export const exportDialog: DialogSlot<{ filter: BookingFilter }> = createSlot();
