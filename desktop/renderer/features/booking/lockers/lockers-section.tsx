import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Booking, LockerRental } from '#common/api/booking/bookings.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { needsStaff } from '#common/domain/lockers.ts';
import { Chip, DetailsSection, useApiMutation, useConfirm, type Tone } from '#desktop/renderer/kit.ts';

function markOf({ state, isEnding }: LockerRental): [Tone, string] {
  if (state === 'uncertain') return ['danger', isEnding ? 'in Pareva beenden' : 'Ausgang unklar'];
  if (state === 'failed') return ['danger', isEnding ? 'nicht beendet' : 'nicht gemietet'];
  if (isEnding) return ['info', 'wird beendet'];
  if (state === 'manual') return ['success', 'von Hand gemietet'];
  return state === 'active' ? ['success', 'gemietet'] : ['info', 'wird gemietet'];
}

function Rental({ booking, rental }: { booking: Booking; rental: LockerRental }): ReactNode {
  const { key, bookableId, state, isEnding, processId, error } = rental;
  const params = { tenantId: booking.tenantId, id: booking.id, key };
  const retry = useApiMutation('POST /api/{tenantId}/bookings/{id}/lockers/{key}/retry');
  const done = useApiMutation('POST /api/{tenantId}/bookings/{id}/lockers/{key}/done');
  const confirm = useConfirm();
  const [tone, mark] = markOf(rental);

  async function tryAgain(): Promise<void> {
    const question = {
      title: 'Noch einmal mieten?',
      message:
        'Der erste Versuch kann gelungen sein. Sehen Sie zuerst in Pareva nach, sonst wird ein zweites Fach gemietet.',
      confirm: 'Noch einmal mieten',
      intent: 'danger',
    } as const;
    if (state !== 'uncertain' || (await confirm(question))) retry.mutate({ params });
  }

  return (
    <li>
      {booking.bookableItems.find((item) => item.bookableId === bookableId)?.bookable.title ?? 'Schließfach'}{' '}
      <Chip tone={tone}>{mark}</Chip>
      <div className="muted">
        {[formatPeriod(rental), processId && `Vorgang ${processId}`].filter(Boolean).join(' · ')}
      </div>
      {error && (
        <div>
          {error} {(state === 'waiting' || state === 'active') && 'Es wird weiter versucht.'}
        </div>
      )}
      {needsStaff(rental) && booking.can.update && (
        <div className="row no-print">
          {(!isEnding || processId) && (
            <Button size="small" icon="refresh" text="Erneut versuchen" onClick={() => void tryAgain()} />
          )}
          <Button
            size="small"
            icon="tick"
            text={isEnding ? 'In Pareva beendet' : 'In Pareva gemietet'}
            onClick={() => done.mutate({ params })}
          />
        </div>
      )}
    </li>
  );
}

export function LockersSection({ booking }: { booking: Booking }): ReactNode {
  if (booking.lockerInfo.length === 0) return null;
  return (
    <DetailsSection title="Schließfächer">
      <ul className="booking-entries">
        {booking.lockerInfo.map((rental) => (
          <Rental key={rental.key} {...{ booking, rental }} />
        ))}
      </ul>
    </DetailsSection>
  );
}
