import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import { bookerOf, itemsOf, StateChip } from './booking-columns.tsx';
import './bookings.css';

/** A few bookings outside the bookings screen. Each opens its details. */
export function BookingList({ bookings }: { bookings: Booking[] }): ReactNode {
  return (
    <ul className="booking-list">
      {bookings.map((booking) => (
        <li key={booking.id}>
          <button type="button" onClick={() => openBookingDetails(booking.id)}>
            <span className="grow">
              <strong className="ellipsis">{itemsOf(booking)}</strong>
              <span className="ellipsis muted">
                {[formatPeriod(booking), bookerOf(booking)].filter(Boolean).join(' · ')}
              </span>
            </span>
            <StateChip booking={booking} />
          </button>
        </li>
      ))}
    </ul>
  );
}
