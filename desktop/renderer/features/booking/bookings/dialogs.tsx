/** The dialogs about bookings, which any screen can open. */

import { lazy } from 'react';
import type { BulkResult } from '#common/api/booking/booking-desk.ts';
import type { Booking, BookingInput, ListedBooking } from '#common/api/booking/bookings.ts';
import { openDialog } from '#desktop/renderer/app/dialogs.tsx';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';

export interface EditorRequest {
  /** Left out, a new booking is made. */
  booking?: Booking;
  /** Fields to start with, such as the time that was dragged out in the calendar. */
  preset?: Partial<BookingInput>;
  /** The new booking is to repeat, as soon as its room and time allow it. */
  isSeries?: boolean;
  onSaved?: (booking: Booking) => void;
}

const BookingEditor = lazy(async () => ({ default: (await import('./editor/booking-editor.tsx')).BookingEditor }));
const RejectDialog = lazy(async () => ({ default: (await import('./reject-dialog.tsx')).RejectDialog }));
const FailuresDialog = lazy(async () => ({ default: (await import('./failures-dialog.tsx')).FailuresDialog }));

/** A booking that the clerk may not change opens read-only. */
export function openBookingEditor(request: EditorRequest = {}): void {
  const { booking } = request;
  if (booking && !booking.can.update) openBookingDetails(booking.id);
  else openDialog((onClose) => <BookingEditor {...request} onClose={onClose} />);
}

export const openRejection = (bookings: ListedBooking[]): void =>
  openDialog((onClose) => <RejectDialog {...{ bookings, onClose }} />);

export const openFailures = (result: BulkResult, verb: string): void =>
  openDialog((onClose) => <FailuresDialog {...{ result, verb, onClose }} />);
