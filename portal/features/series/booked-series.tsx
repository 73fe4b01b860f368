import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { StateBadge } from '../orders/booking-card.tsx';
import { PlannedDates, SeriesPrice } from './dates.tsx';
import { SeriesCard } from './series-card.tsx';

/** What a checkout has just booked. */
export function BookedSeries({ first, plan }: { first: OwnBooking; plan: SeriesPlan }): ReactNode {
  return (
    <SeriesCard id={first.recurringBookingId ?? ''} badge={<StateBadge state={first.state} />}>
      <SeriesPrice plan={plan} first={first} />
      <PlannedDates plan={plan} />
    </SeriesCard>
  );
}
