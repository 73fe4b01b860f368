import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import { isPayableOnline } from '#common/domain/payment-methods.ts';

type Shown = Pick<OwnBooking, 'id' | 'tenantId' | 'state' | 'isPayed' | 'paymentProvider' | 'holdUntil' | 'isUnproved'>;

export function PayLink({ booking }: { booking: Shown }): ReactNode {
  if (!isPayableOnline(booking)) return null;
  return (
    <Link
      to="/payment/redirection"
      search={{ tenant: booking.tenantId, id: booking.id, start: '1' }}
      className="button primary no-print"
    >
      Jetzt bezahlen
    </Link>
  );
}
