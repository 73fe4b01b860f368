import { Callout } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import { findSchedule } from '#common/domain/fee-rates.ts';
import { formatDate } from '#common/domain/format.ts';
import { NumberField, useToday } from '#desktop/renderer/kit.ts';
import { schedulePath } from './paths.ts';
import { useSchedules } from './schedule-state.tsx';

/** The schedule that prices an offer on a day, by default today. */
export function useScheduleInForce(bookableId: string, day?: string): FeeSchedule | undefined {
  const today = useToday();
  return findSchedule(useSchedules(), bookableId, day ?? today);
}

/** Tells an offer's form that its own prices do not apply, or soon will not. */
export function ScheduleNotice({ bookableId }: { bookableId: string }): ReactNode {
  const listing = useSchedules().filter(({ bookableIds }) => bookableIds.includes(bookableId));
  const current = useScheduleInForce(bookableId);
  const schedule = current ?? listing.findLast(({ isDraft }) => !isDraft);
  return (
    <>
      {schedule && (
        <Callout compact intent="primary">
          {current ? 'Den Preis bestimmt' : `Für Buchungen ab dem ${formatDate(schedule.validFrom)} bestimmt den Preis`}{' '}
          die Entgeltordnung <Link to={schedulePath(schedule.id)}>{schedule.name}</Link>. Die Preise hier gelten{' '}
          {current ? 'deshalb nicht' : 'nur bis dahin'}.
        </Callout>
      )}
      {listing.some(({ components }) => components.some(({ countsHallUnits }) => countsHallUnits)) && (
        <NumberField
          name="hallUnits"
          hint="Für Entgelte je Halleneinheit. Leer zählen die kleinsten Teile, ohne Teile 1."
        />
      )}
    </>
  );
}
