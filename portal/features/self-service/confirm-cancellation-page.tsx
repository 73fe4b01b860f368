import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice, PageSkeleton } from '#portal/components/states.tsx';
import { useHasMail } from '../offers/queries.ts';
import { BookingCard } from '../orders/booking-card.tsx';
import {
  CancellationNote,
  ChargedFeeNote,
  describeShown,
  FeeWarning,
  RefundNote,
} from '../orders/cancellation-note.tsx';

/** Opening the link changes nothing, because mail scanners open links too. */
export function ConfirmCancellationPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/verify-reject/$tenantId' });
  const hasMail = useHasMail(tenantId);
  const { id = '-', hookId: hook = '-' } = useSearch({ from: '/booking/verify-reject/$tenantId' });
  const params = { tenantId, id, hook };
  const {
    data: booking,
    error,
    refetch,
  } = useQuery({
    queryKey: ['cancellation', params],
    queryFn: () => api('GET /api/{tenantId}/bookings/{id}/hooks/{hook}', { params }),
    gcTime: 0,
    staleTime: 0,
  });
  const release = useMutation({
    mutationFn: () =>
      api('POST /api/{tenantId}/bookings/{id}/hooks/{hook}/release', {
        params,
        query: describeShown(booking ? [booking] : []),
      }),
    onError: () => refetch(),
  });

  // The link may have been used before a reload, or with an answer that was lost.
  const cancelled = release.data ?? (booking?.state === 'cancelled' ? booking : undefined);
  if (cancelled) {
    return (
      <MessagePage icon="check" tone="success" title="Ihre Buchung ist storniert">
        {hasMail && <p>Die Bestätigung zur Buchung {cancelled.id} erhalten Sie per E-Mail.</p>}
        <ChargedFeeNote bookings={[cancelled]} />
        <RefundNote booking={cancelled} />
        <Link to="/objektanzeige" className="button primary">
          Zu den Angeboten
        </Link>
      </MessagePage>
    );
  }
  if (error && problemOf(error).code === 'link.invalid') {
    return (
      <MessagePage icon="alert" tone="warning" title={problemOf(error).title}>
        <p>{problemOf(error).detail}</p>
        <Link to="/booking/request-reject/$tenantId" params={{ tenantId }} search={{ id }} className="button primary">
          Neuen Link anfordern
        </Link>
      </MessagePage>
    );
  }
  if (!booking) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  return (
    <FormPage title="Stornierung bestätigen" intro="Danach können andere den Termin buchen.">
      <BookingCard booking={booking}>
        <CancellationNote booking={booking} />
        {release.error && <ErrorNotice error={release.error} />}
        {booking.isCancellable && (
          <>
            <FeeWarning bookings={[booking]} />
            <RefundNote booking={booking} />
            <button
              type="button"
              className="button danger large"
              aria-busy={release.isPending}
              onClick={() => !release.isPending && release.mutate()}
            >
              Jetzt stornieren
            </button>
          </>
        )}
      </BookingCard>
    </FormPage>
  );
}
