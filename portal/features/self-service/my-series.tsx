import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { uniqBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { MyBooking } from '#common/api/booking/self-service.ts';
import { api } from '#portal/api.ts';
import { ErrorNotice, Skeleton } from '#portal/components/states.tsx';
import { PayLink } from '../orders/pay-link.tsx';
import { ReturnableDates } from '../series/date-return.tsx';
import { StoredDate } from '../series/dates.tsx';
import { SeriesCard } from '../series/series-card.tsx';
import { ListEntry, type When } from './list-entry.tsx';
import { DocumentLinks } from './my-booking.tsx';

interface Props {
  /** The date that stands for the series in the list. */
  booking: MyBooking;
  id: string;
  when: When;
}

function SeriesDates({ booking, id, when }: Props): ReactNode {
  const { tenantId } = booking;
  const query = { when, recurringBookingId: id };
  const { data: dates, ...load } = useQuery({
    queryKey: ['my-bookings', 'series', tenantId, query],
    queryFn: () => api('GET /api/{tenantId}/mybookings', { params: { tenantId }, query }),
    staleTime: 0,
  });
  const attachments = uniqBy(dates?.flatMap((date) => date.attachments) ?? [], ({ title }) => title);
  return (
    <SeriesCard id={id}>
      {load.isError && <ErrorNotice error={load.error} onRetry={load.refetch} />}
      {load.isPending && <Skeleton />}
      {dates && <ReturnableDates {...{ tenantId, dates }} renderDate={(date) => <StoredDate date={date} />} />}
      <DocumentLinks attachments={attachments} />
      {booking.holdUntil !== null && <PayLink booking={booking} />}
      <Link to="/meine-buchungen" search={{ when, series: id }}>
        Jeden Termin mit Preis und Zahlung anzeigen
      </Link>
    </SeriesCard>
  );
}

export function MySeriesItem(props: Props): ReactNode {
  const { booking } = props;
  return (
    <ListEntry title={booking.bookableItems[0]?.bookable.title ?? ''} period="" booking={booking}>
      {(isOpen) => isOpen && <SeriesDates {...props} />}
    </ListEntry>
  );
}
