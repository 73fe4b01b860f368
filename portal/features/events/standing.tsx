import type { ReactNode } from 'react';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatDate } from '#common/domain/format.ts';
import { Notice } from '#portal/components/states.tsx';

export function StandingBadge({ event: { status } }: { event: PublicEvent }): ReactNode {
  if (status === 'scheduled') return null;
  return (
    <span className="badge" data-tone={status === 'calledOff' ? 'danger' : 'warning'}>
      {status === 'calledOff' ? 'abgesagt' : 'neuer Termin'}
    </span>
  );
}

export function StandingNotice({ event }: { event: PublicEvent }): ReactNode {
  const { status, statusReason, formerTimeBegin } = event;
  if (status === 'calledOff') {
    return (
      <Notice tone="danger" title="Abgesagt">
        {statusReason}
      </Notice>
    );
  }
  if (formerTimeBegin === null) return null;
  return (
    <Notice title="Neuer Termin">
      Verlegt vom {formatDate(formerTimeBegin)}. {statusReason}
    </Notice>
  );
}
