import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Closure, ClosureOutcome } from '#common/api/office/closures.ts';
import { formatDateTime, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import {
  ActionButtons,
  Details,
  DetailsSection,
  Facts,
  Loaded,
  useApi,
  useTenantId,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { ClosureStatus, describeRest, roomsOf } from './status.tsx';

function describeFate(outcome: ClosureOutcome): string {
  const { target, droppedTitles, rest } = outcome;
  if (rest) return `behält ${describeRest(rest, outcome)}`;
  const parts = [target && `verlegt: ${target.title}`, droppedTitles.length > 0 && `ohne ${droppedTitles.join(', ')}`];
  return parts.filter(Boolean).join(', ') || 'abgesagt';
}

function Outcomes({ outcomes }: { outcomes: ClosureOutcome[] }): ReactNode {
  if (outcomes.length === 0) return <p className="muted">Es war nichts gebucht.</p>;
  return (
    <ul className="closure-outcomes">
      {outcomes.map((outcome) => (
        <li key={outcome.id}>
          {outcome.isEvent ? <strong>{outcome.eventName}</strong> : <BookingLink id={outcome.id} />}{' '}
          {describeFate(outcome)}
          {outcome.refundEur > 0 && `, ${formatEuros(outcome.refundEur)} zu erstatten`}
          <div className="muted">{formatPeriod(outcome)}</div>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  closure: Closure;
  actions: Actions;
  onClose: () => void;
}

export function ClosureDetails({ closure, actions, onClose }: Props): ReactNode {
  const { id, reason, refundEur, timeCreated, timeLifted } = closure;
  const outcomes = useApi('GET /api/{tenantId}/closures/{id}/outcomes', { params: { tenantId: useTenantId(), id } });
  const head = (
    <div className="row">
      <ClosureStatus closure={closure} />
      <span className="grow" />
      <ActionButtons actions={actions} />
    </div>
  );
  const refunds = refundEur > 0 && (
    <Link to="/admin/offene-posten" search={{ status: 'refund' }}>
      {formatEuros(refundEur)} in den offenen Posten vermerkt
    </Link>
  );
  return (
    <Details title={reason} {...{ head, onClose }}>
      <DetailsSection title="Sperrung">
        <Facts
          facts={[
            ['Räume', roomsOf(closure)],
            ['Zeitraum', formatPeriod(closure)],
            ['Angelegt', formatDateTime(timeCreated)],
            ['Aufgehoben', timeLifted !== null && formatDateTime(timeLifted)],
            ['Erstattungen', refunds],
          ]}
        />
      </DetailsSection>
      <DetailsSection title="Betroffen">
        <Loaded source={outcomes}>{(loaded) => <Outcomes outcomes={loaded} />}</Loaded>
      </DetailsSection>
    </Details>
  );
}
