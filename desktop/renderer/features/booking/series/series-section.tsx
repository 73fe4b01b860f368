import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatDate } from '#common/domain/format.ts';
import { DetailsSection, Facts } from '#desktop/renderer/kit.ts';
import { SeriesLink } from '../bookings/series-link.tsx';
import { describeWeeklyTime } from './summary.tsx';
import { useSummary } from './use-summary.ts';

export function SeriesSection({ booking: { recurringBookingId } }: { booking: Booking }): ReactNode {
  const series = useSummary(recurringBookingId);
  return (
    recurringBookingId && (
      <DetailsSection title="Wiederkehrende Buchung">
        <Facts
          facts={[
            ['Termin der Serie', <SeriesLink key="link" id={recurringBookingId} />],
            ['Wiederholung', series && `${describeWeeklyTime(series)}, bis ${formatDate(series.repeatUntil)}`],
            ['Mannschaft', series?.team],
          ]}
        />
      </DetailsSection>
    )
  );
}
