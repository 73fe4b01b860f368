import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatEuros } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { NotFoundPage } from '#portal/components/error-pages.tsx';
import { FormPage } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, PageSkeleton } from '#portal/components/states.tsx';

/** Stands in for a provider's page in the demo town. For any other tenant it does not exist. */
export function TestPaymentPage(): ReactNode {
  const { tenant = '-', id = '-' } = useSearch({ from: '/payment/test' });
  const params = { tenantId: tenant, paymentId: id };
  const navigate = useNavigate();
  const { data, error, refetch } = useQuery({
    queryKey: ['test-payment', params],
    queryFn: () => api('GET /api/{tenantId}/payments/test-page/{paymentId}', { params }),
  });
  const decide = useMutation({
    mutationFn: (succeeds: boolean) =>
      api('POST /api/{tenantId}/payments/test-page/{paymentId}', { params, body: { succeeds } }),
    onSuccess: () => navigate({ to: '/payment/redirection', search: { tenant, id: data?.bookingId }, replace: true }),
  });

  if (error && problemOf(error).status === 404) return <NotFoundPage />;
  if (!data && !error) return <PageSkeleton />;
  return (
    <FormPage title="Testzahlung">
      <Notice tone="warning" title="Nur zum Ausprobieren">
        <p>Es fließt kein Geld. Im echten Betrieb stünde hier die Seite von GiroCockpit oder pmPayment.</p>
      </Notice>
      {data ? (
        <section className="card stack" aria-label="Testzahlung">
          <dl className="facts">
            <div>
              <dt>Buchungsnummer</dt>
              <dd>{data.bookingId}</dd>
            </div>
            <div>
              <dt>Betrag</dt>
              <dd>
                <strong>{formatEuros(data.amountEur)}</strong>
              </dd>
            </div>
          </dl>
          {decide.error && <ErrorNotice error={decide.error} />}
          <button
            type="button"
            className="button primary large"
            aria-busy={decide.isPending}
            onClick={() => decide.mutate(true)}
          >
            Testzahlung ausführen
          </button>
          <button type="button" className="button" onClick={() => decide.mutate(false)}>
            Zahlung abbrechen
          </button>
        </section>
      ) : (
        <ErrorNotice error={error} onRetry={refetch} />
      )}
    </FormPage>
  );
}
