import type { ReactNode } from 'react';
import type { ListedBooking } from '#common/api/booking/bookings.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { openBookingDetails } from '#desktop/renderer/components/booking-link.tsx';
import { describeTime, itemsOf, StateChip } from './booking-columns.tsx';
import './bookings.css';

/** A few bookings outside the bookings screen. Each opens its details. */
export function BookingList({ bookings }: { bookings: ListedBooking[] }): ReactNode {
  return (
    <ul className="booking-list">
      {bookings.map((booking) => (
        <li key={booking.id}>
          <button type="button" onClick={() => openBookingDetails(booking.id)}>
            <span className="grow">
              <strong className="ellipsis">{itemsOf(booking)}</strong>
              <span className="ellipsis muted">
                {[bookerNameOf(booking), describeTime(booking)].filter(Boolean).join(' · ')}
              </span>
            </span>
            <StateChip booking={booking} />
          </button>
        </li>
      ))}
    </ul>
  );
}
