import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { PublicStatus } from '#common/api/booking/self-service.ts';
import { formatCount } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice, PageSkeleton } from '#portal/components/states.tsx';
import { useHasMail } from '../offers/queries.ts';
import { ChargedFeeNote, describeShown, FeeWarning, RefundNote } from '../orders/cancellation-note.tsx';
import { countDates, StoredDate } from './dates.tsx';
import { SeriesCard } from './series-card.tsx';

function Refund({ dates }: { dates: PublicStatus[] }): ReactNode {
  const paid = dates.find(({ isPayed, priceEur }) => isPayed && priceEur > 0);
  return paid && <RefundNote booking={paid} />;
}

/** Opening the link changes nothing, because mail scanners open links too. */
export function ConfirmDatesPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/verify-reject-series/$tenantId' });
  const hasMail = useHasMail(tenantId);
  const { id = '-', hookId: hook = '-' } = useSearch({ from: '/booking/verify-reject-series/$tenantId' });
  const params = { tenantId, id, hook };
  const {
    data: dates,
    error,
    refetch,
  } = useQuery({
    queryKey: ['series-cancellation', params],
    queryFn: () => api('GET /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}', { params }),
    gcTime: 0,
    staleTime: 0,
  });
  const cancellable = dates?.filter(({ isCancellable }) => isCancellable) ?? [];
  const release = useMutation({
    mutationFn: () =>
      api('POST /api/{tenantId}/recurring-bookings/{id}/hooks/{hook}/release', {
        params,
        query: describeShown(cancellable),
      }),
    onError: () => refetch(),
  });
  const toSeries = (
    <Link
      to="/booking/status/$tenantId"
      params={{ tenantId }}
      search={{ id, kind: 'series' }}
      className="button primary"
    >
      Zur Serienbuchung
    </Link>
  );

  // The link may have been used before a reload, or with an answer that was lost.
  const cancelled = release.data ?? (dates?.every(({ state }) => state === 'cancelled') ? dates : undefined);
  if (cancelled) {
    return (
      <MessagePage
        icon="check"
        tone="success"
        title={`${formatCount(cancelled.length, 'Termin ist', 'Termine sind')} storniert`}
      >
        {hasMail && <p>Die Bestätigung erhalten Sie per E-Mail.</p>}
        <ChargedFeeNote bookings={cancelled} />
        <Refund dates={cancelled} />
        {toSeries}
      </MessagePage>
    );
  }
  if (error && problemOf(error).code === 'link.invalid') {
    return (
      <MessagePage icon="alert" tone="warning" title={problemOf(error).title}>
        <p>{problemOf(error).detail}</p>
        {toSeries}
      </MessagePage>
    );
  }
  if (!dates) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  return (
    <FormPage title="Stornierung bestätigen" intro="Danach können andere diese Termine buchen.">
      <SeriesCard id={id}>
        <ul className="series-dates" aria-label="Termine">
          {dates.map((date) => (
            <li key={date.id}>
              <StoredDate date={date} />
            </li>
          ))}
        </ul>
        {release.error && <ErrorNotice error={release.error} />}
        <FeeWarning bookings={cancellable} />
        <Refund dates={cancellable} />
        {cancellable.length > 0 && (
          <button
            type="button"
            className="button danger large"
            aria-busy={release.isPending}
            onClick={() => !release.isPending && release.mutate()}
          >
            {countDates(cancellable)} jetzt stornieren
          </button>
        )}
      </SeriesCard>
    </FormPage>
  );
}
