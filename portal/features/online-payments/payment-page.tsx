import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import type { PaymentStanding } from '#common/api/booking/online-payments.ts';
import { formatEuros, formatTime } from '#common/domain/format.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { Message, MessagePage, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, PageSkeleton } from '#portal/components/states.tsx';
import { useHasMail } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { HoldChoices } from './hold-choices.tsx';
import { PaymentOutcome } from './payment-outcome.tsx';

/** Within the limit on look-ups. */
const WHILE_PENDING_MS = 3000;
/** Shows a payment from another tab, and the end of the hold. */
const WHILE_DUE_MS = 30_000;

interface DueProps {
  tenantId: string;
  id: string;
  standing: PaymentStanding;
  isAwaited: boolean;
  reload: () => Promise<unknown>;
}

function PaymentDue({ tenantId, id, standing, isAwaited, reload }: DueProps): ReactNode {
  const { dueEur, dates, holdUntil, isTest, isTested, failure } = standing;
  const { start } = useSearch({ from: '/payment/redirection' });
  const navigate = useNavigate();
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => api('POST /api/{tenantId}/payments', { params: { tenantId }, body: { bookingId: id } }),
    onSuccess: ({ url }) => location.assign(url),
    onError: reload,
  });

  // Straight from the checkout. The flag goes first, so that the browser's back button does not lead forward again.
  const hasStarted = useRef(false);
  useEffect(() => {
    if (!start || hasStarted.current) return;
    hasStarted.current = true;
    void navigate({ to: '/payment/redirection', search: { tenant: tenantId, id }, replace: true }).then(() => mutate());
  }, [start, navigate, mutate, tenantId, id]);

  const isLeaving = isPending || Boolean(start);
  const hasFailed = !isLeaving && Boolean(error ?? failure);
  const title = isAwaited ? 'Ihre Zahlung wird geprüft' : hasFailed ? 'Noch nicht bezahlt' : 'Buchung bezahlen';
  return (
    <>
      <Message icon={hasFailed ? 'alert' : 'clock'} tone={hasFailed ? 'warning' : 'info'}>
        <PageHeading title={title} />
        {isAwaited && (
          <p>Das dauert meist nur einen Moment. Den Beleg erhalten Sie auch, wenn Sie die Seite schließen.</p>
        )}
        {holdUntil !== null && (
          <p>
            Ihre Auswahl ist bis <strong>{formatTime(holdUntil)} Uhr</strong> für Sie reserviert.{' '}
            {!isTested && 'Mit der Zahlung ist die Buchung bestätigt.'}
          </p>
        )}
      </Message>
      <section className="card stack" aria-label="Zahlung">
        <dl className="facts">
          <div>
            <dt>Buchungsnummer</dt>
            <dd>{id}</dd>
          </div>
          <div>
            <dt>{dates > 1 ? `Zu zahlen für ${dates} Termine` : 'Zu zahlen'}</dt>
            <dd>
              <strong>{formatEuros(dueEur)}</strong>
            </dd>
          </div>
        </dl>
        {isTested && !isLeaving && (
          <Notice tone="success" title="Die Testzahlung hat funktioniert">
            <p>Im Testbetrieb wird nichts verbucht, und die Buchung bleibt unbezahlt.</p>
          </Notice>
        )}
        {hasFailed && (
          <Notice tone="danger">
            <p>{error ? problemOf(error).detail : failure}</p>
          </Notice>
        )}
        <button
          type="button"
          className={isAwaited ? 'button' : 'button primary large'}
          aria-busy={isLeaving}
          onClick={() => isLeaving || mutate()}
        >
          {isAwaited ? 'Zurück zur Zahlungsseite' : hasFailed ? 'Erneut versuchen' : 'Jetzt bezahlen'}
        </button>
        <p className="muted small">
          {isTest ? 'Testbetrieb: Es fließt kein Geld.' : 'Sie bezahlen auf der Seite des Zahlungsdienstes.'}
        </p>
      </section>
      {!isLeaving && <HoldChoices {...{ tenantId, id, standing, reload }} />}
    </>
  );
}

function Payment({ tenantId, id }: { tenantId: string; id: string }): ReactNode {
  const { returned } = useSearch({ from: '/payment/redirection' });
  const isAwaited = (standing: PaymentStanding): boolean => Boolean(returned) && standing.isPending;
  const { data, error, refetch } = useQuery({
    queryKey: ['payment', tenantId, id],
    queryFn: () => api('GET /api/{tenantId}/payments/standing/{id}', { params: { tenantId, id } }),
    staleTime: 0,
    gcTime: 0,
    refetchInterval: ({ state }) =>
      state.data?.stage === 'due' && (isAwaited(state.data) ? WHILE_PENDING_MS : WHILE_DUE_MS),
  });
  const hasMail = useHasMail(tenantId);
  if (!data && !error) return <PageSkeleton />;
  if (!data) {
    return (
      <MessagePage icon="alert" tone="warning" title="Zahlung">
        <ErrorNotice error={error} onRetry={refetch} />
      </MessagePage>
    );
  }
  return (
    <div className="container medium stack">
      {data.stage === 'due' ? (
        <PaymentDue {...{ tenantId, id }} standing={data} isAwaited={isAwaited(data)} reload={refetch} />
      ) : (
        <>
          <PaymentOutcome {...data} {...{ id, hasMail }} stage={data.stage} />
          <HoldChoices {...{ tenantId, id }} standing={data} reload={refetch} />
        </>
      )}
      <TenantContact tenantId={tenantId} />
    </div>
  );
}

/** Leads to the provider, from the checkout or a mail, and is where the provider leads back to. */
export function PaymentPage(): ReactNode {
  const { tenant, id } = useSearch({ from: '/payment/redirection' });
  if (tenant && id) return <Payment tenantId={tenant} id={id} />;
  return (
    <MessagePage icon="info" title="Zahlung nicht gefunden">
      <p>Dieser Link ist unvollständig. Wenn Sie bezahlt haben, gilt Ihre Zahlung trotzdem.</p>
      <Link to="/booking/status" className="button primary">
        Buchungsstatus ansehen
      </Link>
    </MessagePage>
  );
}
