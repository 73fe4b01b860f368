import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { intervalOf } from '#common/domain/intervals.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { ErrorNotice, Notice, PageSkeleton } from '#portal/components/states.tsx';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { keptContact } from '../orders/kept.ts';
import { formatOfferEnd, waitingEntryQuery } from '../orders/waiting-entry.ts';
import { WishCard } from './wish-card.tsx';

const toOffers = (
  <Link to="/objektanzeige" className="button primary">
    Zu den Angeboten
  </Link>
);

/** Leaving cannot be undone, so it takes a second tap. */
function LeaveButton({ label, isBusy, onLeave }: { label: string; isBusy: boolean; onLeave: () => void }): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <button type="button" className="button" aria-expanded={isAsking} onClick={() => setIsAsking(!isAsking)}>
        {label}
      </button>
      {isAsking && (
        <Notice tone="warning" title="Sie verlieren damit Ihren Platz">
          <button type="button" className="button" aria-busy={isBusy} onClick={() => !isBusy && onLeave()}>
            Ja, austragen
          </button>
        </Notice>
      )}
    </>
  );
}

/** Opening the link changes nothing, because mail scanners open links too. */
export function EntryPage(): ReactNode {
  const { tenantId } = useParams({ from: '/waiting-list/$tenantId' });
  const { token = '-' } = useSearch({ from: '/waiting-list/$tenantId' });
  const {
    data: entry,
    error,
    refetch,
  } = useQuery({ ...waitingEntryQuery(tenantId, token), refetchInterval: MINUTE_MS });
  const leave = useMutation({
    mutationFn: () => api('DELETE /api/{tenantId}/waiting-list/links/{token}', { params: { tenantId, token } }),
    onError: () => refetch(),
  });

  if (leave.isSuccess) {
    return (
      <MessagePage icon="check" tone="success" title="Sie sind ausgetragen">
        <p>Danke für Ihre Nachricht. Ihren Eintrag auf der Warteliste haben wir gelöscht.</p>
        {toOffers}
      </MessagePage>
    );
  }
  if (error && problemOf(error).code === 'waitingList.gone') {
    return (
      <MessagePage icon="info" title={problemOf(error).title}>
        <p>{problemOf(error).detail}</p>
        {toOffers}
      </MessagePage>
    );
  }
  if (!entry) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  const { bookableId: id, amount, name, mail, offeredUntil, position } = entry;
  return (
    <FormPage
      title={offeredUntil === null ? 'Sie stehen auf der Warteliste' : 'Für Sie frei geworden'}
      intro={`Eingetragen auf den Namen „${name}“.`}
    >
      <WishCard wish={entry}>
        {offeredUntil === null ? (
          <Notice title={`Sie sind auf Platz ${position}`}>
            <p>Was frei wird, reservieren wir für die erste Person, zu deren Wunsch es passt.</p>
          </Notice>
        ) : (
          <>
            <Notice tone="success" title={`Reserviert bis ${formatOfferEnd(offeredUntil)}`}>
              <p>Danach bieten wir es der nächsten Person an. Den Preis sehen Sie im nächsten Schritt.</p>
            </Notice>
            <Link
              to="/checkout"
              search={{ id, tenant: tenantId, amount, ...intervalOf(entry), waiting: token }}
              className="button primary large"
              onClick={() => keptContact.write({ ...keptContact.read(), name, mail })}
            >
              Weiter zur Buchung
            </Link>
          </>
        )}
        {leave.error && <ErrorNotice error={leave.error} />}
        <LeaveButton
          label={offeredUntil === null ? 'Warteliste verlassen' : 'Ablehnen'}
          isBusy={leave.isPending}
          onLeave={() => leave.mutate()}
        />
      </WishCard>
      <TenantContact tenantId={tenantId} />
    </FormPage>
  );
}
