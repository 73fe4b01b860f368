import type { ReactNode } from 'react';
import type { Booking } from '#common/api/bookings.ts';
import { DetailsSection, Facts } from '../../kit.ts';
import { SeriesLink } from './series-link.tsx';

export function SeriesSection({ booking: { recurringBookingId } }: { booking: Booking }): ReactNode {
  return (
    recurringBookingId && (
      <DetailsSection title="Wiederkehrende Buchung">
        <Facts facts={[['Termin der Serie', <SeriesLink key="link" id={recurringBookingId} />]]} />
      </DetailsSection>
    )
  );
}
