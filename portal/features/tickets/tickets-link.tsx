import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import { Icon } from '#portal/components/icon.tsx';

type Booking = Pick<OwnBooking, 'id' | 'tenantId' | 'state' | 'bookableItems'> & { orderKey?: string };

/** It draws nothing for a booking without tickets, or one that is not released. */
export function TicketsLink({ booking }: { booking: Booking }): ReactNode {
  const { id, tenantId, state, bookableItems, orderKey } = booking;
  if (state !== 'confirmed' || !bookableItems.some(({ bookable }) => bookable.eventId)) return null;
  return (
    <Link
      to="/booking/tickets/$tenantId"
      params={{ tenantId }}
      search={{ id, key: orderKey }}
      className="button primary large no-print"
    >
      <Icon name="ticket" />
      Tickets anzeigen
    </Link>
  );
}
