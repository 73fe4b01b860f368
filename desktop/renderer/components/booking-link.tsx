import type { ReactNode } from 'react';
import { openBookingDetails } from '../features/booking/bookings/dialogs.tsx';
import '../features/booking/bookings/bookings.css';

/** Shows a booking over whatever is open, so that nothing typed is lost. */
export function BookingLink({ id, children = id }: { id: string; children?: ReactNode }): ReactNode {
  return (
    <button type="button" className="booking-link" onClick={() => openBookingDetails(id)}>
      {children}
    </button>
  );
}
