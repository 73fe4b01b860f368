import { useInfiniteQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api, byOffset } from '#portal/api.ts';
import { Icon } from '#portal/components/icon.tsx';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore, Skeleton } from '#portal/components/states.tsx';
import { SignedIn } from '../auth/signed-in.tsx';
import { PeriodChips } from './list-entry.tsx';
import { MyBookingItem } from './my-booking.tsx';
import { MySeriesItem } from './my-series.tsx';

function MyBookings(): ReactNode {
  const { when = 'current', series } = useSearch({ from: '/meine-buchungen' });
  const navigate = useNavigate();
  const query = { when, groupSeries: !series, recurringBookingId: series };
  const list = useInfiniteQuery({
    queryKey: ['my-bookings', query],
    ...byOffset((page) => api.page('GET /api/mybookings', { query: { ...query, ...page } })),
    staleTime: 0,
  });
  const bookings = list.data?.pages.flatMap((page) => page.items);

  return (
    <div className="container medium page stack">
      {series && (
        <Link to="/meine-buchungen" search={{ when }} className="back-link">
          <Icon name="left" />
          Meine Buchungen
        </Link>
      )}
      <PageHeading key={series} title={series ? `Serie ${series}` : 'Meine Buchungen'} />
      <PeriodChips
        when={when}
        onChange={(next) => void navigate({ to: '/meine-buchungen', search: { when: next, series }, replace: true })}
      />
      {list.isError && <ErrorNotice error={list.error} onRetry={list.refetch} />}
      {list.isPending && <Skeleton shape="tall" />}
      {bookings?.length === 0 && (
        <Message icon="calendar">
          <h2>{when === 'current' ? 'Keine anstehenden Buchungen' : 'Keine früheren Buchungen'}</h2>
          <p>Hier steht alles, was Sie angemeldet oder mit Ihrer E-Mail-Adresse gebucht haben.</p>
          <Link to="/objektanzeige" className="button primary">
            Zu den Angeboten
          </Link>
        </Message>
      )}
      <div className="stack-small">
        {bookings?.map((booking) =>
          booking.series && booking.recurringBookingId ? (
            <MySeriesItem key={booking.recurringBookingId} id={booking.recurringBookingId} {...{ booking, when }} />
          ) : (
            <MyBookingItem key={booking.id} booking={booking} />
          ),
        )}
      </div>
      <ShowMore list={list} label="Weitere Buchungen anzeigen" />
    </div>
  );
}

export function MyBookingsPage(): ReactNode {
  return <SignedIn>{() => <MyBookings />}</SignedIn>;
}
