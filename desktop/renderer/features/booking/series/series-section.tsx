import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { DetailsSection, Facts } from '#desktop/renderer/kit.ts';
import { SeriesLink } from '../bookings/series-link.tsx';

export function SeriesSection({ booking: { recurringBookingId } }: { booking: Booking }): ReactNode {
  return (
    recurringBookingId && (
      <DetailsSection title="Wiederkehrende Buchung">
        <Facts facts={[['Termin der Serie', <SeriesLink key="link" id={recurringBookingId} />]]} />
      </DetailsSection>
    )
  );
}
