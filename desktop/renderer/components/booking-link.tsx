import type { ReactNode } from 'react';
import { openSlotDialog, type DialogSlot } from '../app/dialogs.tsx';
import { usePermissions, useSession } from '../app/session.ts';
import { createSlot } from '../app/slots.tsx';

/** Screens of every module name bookings, so the way to one lies here, and the bookings feature draws it. */
export const bookingDetailsDialog: DialogSlot<{ id: string }> = createSlot();

/** For a screen that has no details pane. */
export const openBookingDetails = (id: string): void => openSlotDialog(bookingDetailsDialog, { id });

/** Shows a booking over whatever is open, so that nothing typed is lost. */
export function BookingLink({ id, children = id }: { id: string; children?: ReactNode }): ReactNode {
  const { user } = useSession();
  // A cashier may read the books without any right on bookings.
  if (!usePermissions().may('manageBookings', 'read', user.id)) return children;
  return (
    <button type="button" className="booking-link" onClick={() => openBookingDetails(id)}>
      {children}
    </button>
  );
}
