import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice, PageSkeleton } from '#portal/components/states.tsx';
import { keptOrder } from '../orders/kept.ts';
import { awaitsLink } from '../orders/use-order.ts';
import { OrderCard, OrderOutcome } from './order-outcome.tsx';

/** Opening the link changes nothing, because mail scanners open links too. */
export function ProofPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/confirm/$tenantId' });
  const { token = '-' } = useSearch({ from: '/booking/confirm/$tenantId' });
  const params = { tenantId, token };
  const queryKey = ['proof', params];
  const {
    data: order,
    error,
    refetch,
  } = useQuery({
    queryKey,
    queryFn: () => api('GET /api/{tenantId}/checkout/proofs/{token}', { params }),
    gcTime: 0,
  });
  const prove = useMutation({
    mutationFn: () => api('POST /api/{tenantId}/checkout/proofs/{token}', { params }),
    onSuccess(proved) {
      keptOrder.write(proved);
      queryClient.setQueryData(queryKey, proved);
    },
    onError: () => refetch(),
  });

  if (error && problemOf(error).code === 'link.invalid') {
    return (
      <MessagePage icon="alert" tone="warning" title={problemOf(error).title}>
        <p>{problemOf(error).detail}</p>
        <Link to="/objektanzeige" className="button primary">
          Zu den Angeboten
        </Link>
      </MessagePage>
    );
  }
  if (!order) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;
  if (!awaitsLink(order)) return <OrderOutcome order={order} />;

  const booker = [order.name, order.company].filter(Boolean).join(', ');
  return (
    <FormPage
      title="Buchung bestätigen"
      intro={`Gebucht auf den Namen „${booker}“. Bestätigen Sie nur, was von Ihnen ist.`}
    >
      {prove.error && <ErrorNotice error={prove.error} />}
      <button
        type="button"
        className="button primary large"
        aria-busy={prove.isPending}
        onClick={() => !prove.isPending && prove.mutate()}
      >
        Buchung bestätigen
      </button>
      <OrderCard order={order} />
    </FormPage>
  );
}
