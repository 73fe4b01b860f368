import { useInfiniteQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { api, byOffset } from '#portal/api.ts';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore, Skeleton } from '#portal/components/states.tsx';
import { SignedIn } from '../auth/signed-in.tsx';
import { MyBookingItem } from './my-booking.tsx';
import './self-service.css';

const VIEWS = [
  { when: 'current', label: 'Aktuell', empty: 'Keine anstehenden Buchungen' },
  { when: 'past', label: 'Vergangen und storniert', empty: 'Keine früheren Buchungen' },
] as const;

function MyBookings(): ReactNode {
  const { when = 'current' } = useSearch({ from: '/meine-buchungen' });
  const navigate = useNavigate();
  const list = useInfiniteQuery({
    queryKey: ['my-bookings', when],
    ...byOffset((page) => api.page('GET /api/mybookings', { query: { when, ...page } })),
    staleTime: 0,
  });
  const bookings = list.data?.pages.flatMap((page) => page.items);

  return (
    <div className="container medium page stack">
      <PageHeading title="Meine Buchungen" />
      <fieldset className="row" aria-label="Zeitraum">
        {VIEWS.map((view) => (
          <button
            key={view.when}
            type="button"
            className="chip"
            aria-pressed={view.when === when}
            onClick={() => void navigate({ to: '/meine-buchungen', search: { when: view.when }, replace: true })}
          >
            {view.label}
          </button>
        ))}
      </fieldset>
      {list.isError && <ErrorNotice error={list.error} onRetry={list.refetch} />}
      {list.isPending && <Skeleton shape="tall" />}
      {bookings?.length === 0 && (
        <Message icon="calendar">
          <h2>{VIEWS.find((view) => view.when === when)?.empty}</h2>
          <p>Hier steht alles, was Sie angemeldet gebucht haben.</p>
          <Link to="/objektanzeige" className="button primary">
            Zu den Angeboten
          </Link>
        </Message>
      )}
      <div className="stack-small">
        {bookings?.map((booking) => (
          <MyBookingItem key={booking.id} booking={booking} />
        ))}
      </div>
      <ShowMore list={list} label="Weitere Buchungen anzeigen" />
    </div>
  );
}

export function MyBookingsPage(): ReactNode {
  return <SignedIn>{() => <MyBookings />}</SignedIn>;
}
