import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { Club, ClubTime } from '#common/api/office/clubs.ts';
import { formatEuros, formatPeriod } from '#common/domain/format.ts';
import { api, byOffset } from '#portal/api.ts';
import { Message } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore, Skeleton } from '#portal/components/states.tsx';
import { StateBadge } from '../orders/booking-card.tsx';
import { ListEntry, PeriodChips, type When } from '../self-service/list-entry.tsx';
import { ReturnableDates } from '../series/date-return.tsx';
import { DateLine } from '../series/dates.tsx';

function renderDate(date: ClubTime): ReactNode {
  const { id, isOwn, feeIfCancelledEur, state } = date;
  const notes = [id, isOwn && 'Ihre Buchung', feeIfCancelledEur > 0 && `Rückgabe ${formatEuros(feeIfCancelledEur)}`];
  return (
    <DateLine
      title={formatPeriod(date) || date.title}
      note={notes.filter(Boolean).join(' · ')}
      end={state !== 'confirmed' && <StateBadge state={state} />}
    />
  );
}

function SeriesDates({ club: { tenantId, id }, time, when }: { club: Club; time: ClubTime; when: When }): ReactNode {
  const query = { when, recurringBookingId: time.recurringBookingId ?? undefined };
  const { data: dates, ...load } = useQuery({
    queryKey: ['my-bookings', 'club', tenantId, id, query],
    queryFn: () => api('GET /api/{tenantId}/clubs/{id}/times', { params: { tenantId, id }, query }),
    staleTime: 0,
  });
  if (load.isError) return <ErrorNotice error={load.error} onRetry={load.refetch} />;
  return dates ? <ReturnableDates {...{ tenantId, dates, renderDate }} /> : <Skeleton />;
}

export function ClubTimes({ club }: { club: Club }): ReactNode {
  const { tenantId, id } = club;
  const [when, setWhen] = useState<When>('current');
  const list = useInfiniteQuery({
    queryKey: ['my-bookings', 'club', tenantId, id, when],
    ...byOffset((page) =>
      api.page('GET /api/{tenantId}/clubs/{id}/times', {
        params: { tenantId, id },
        query: { when, groupSeries: true, ...page },
      }),
    ),
    staleTime: 0,
  });
  const times = list.data?.pages.flatMap((page) => page.items);
  return (
    <>
      <div className="row apart">
        <PeriodChips when={when} onChange={setWhen} />
        <Link to="/objektanzeige">Weitere Zeit buchen</Link>
      </div>
      {list.isError && <ErrorNotice error={list.error} onRetry={list.refetch} />}
      {list.isPending && <Skeleton shape="tall" />}
      {times?.length === 0 && (
        <Message icon="calendar">
          <h2>{when === 'current' ? 'Keine anstehenden Zeiten' : 'Keine früheren Zeiten'}</h2>
          <p>Hier steht alles, was für den Verein gebucht ist.</p>
        </Message>
      )}
      <div className="stack-small">
        {times?.map((time) => (
          <ListEntry
            key={time.recurringBookingId ?? time.id}
            title={time.title}
            period={formatPeriod(time)}
            booking={time}
          >
            {(isOpen) => (
              <div className="card">
                {time.series ? (
                  isOpen && <SeriesDates {...{ club, time, when }} />
                ) : (
                  <ReturnableDates tenantId={tenantId} dates={[time]} renderDate={renderDate} />
                )}
              </div>
            )}
          </ListEntry>
        ))}
      </div>
      <ShowMore list={list} label="Weitere Zeiten anzeigen" />
    </>
  );
}
