import { Callout } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import { useEffect, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import { HOUR_MS, instantOfWallClock, wallClockOf } from '#common/domain/time.ts';
import type { ProblemDocument } from '#common/errors.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { FieldRow, InstantField } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';

/** A new start takes the end along, as in any calendar, so that moving a booking is one entry. */
export function useEndFollowingStart(): void {
  const { subscribe, getValues, setValue } = useFormContext<BookingInput>();
  useEffect(() => {
    let lastStart = getValues('timeBegin');
    return subscribe({
      formState: { values: true },
      callback({ name, values: { timeBegin, timeEnd } }) {
        if (typeof timeBegin !== 'number' || timeBegin === lastStart) return;
        const previous = lastStart;
        lastStart = timeBegin;
        if (name !== 'timeBegin') return;
        if (timeEnd == null) return setValue('timeEnd', timeBegin + HOUR_MS, { shouldDirty: true });
        if (typeof previous !== 'number' || typeof timeEnd !== 'number') return;
        const shift = wallClockOf(timeBegin) - wallClockOf(previous);
        if (timeEnd > previous)
          setValue('timeEnd', instantOfWallClock(wallClockOf(timeEnd) + shift), { shouldDirty: true });
      },
    });
  }, [subscribe, getValues, setValue]);
}

function Refusal({ problem: { title, detail, conflicts } }: { problem: ProblemDocument }): ReactNode {
  if (!conflicts) return <div className="muted">{detail}</div>;
  const readableIds = uniq(conflicts.flatMap(({ bookingId, name }) => (name && bookingId ? bookingId : [])));
  return (
    <Callout compact intent="danger">
      <strong>{title}:</strong> {detail}
      <div className="row">
        {readableIds.slice(0, 3).map((id) => (
          <BookingLink key={id} id={id}>
            {id} ansehen
          </BookingLink>
        ))}
      </div>
    </Callout>
  );
}

export function TimeSection({ quote: { booking, problem } }: EditorSectionProps): ReactNode {
  useEndFollowingStart();
  return (
    <section className="stack">
      <FieldRow>
        <InstantField name="timeBegin" />
        <InstantField name="timeEnd" defaultTime="24:00" />
      </FieldRow>
      <div aria-live="polite" className="editor-verdict">
        {problem && !problem.errors?.couponCode && <Refusal problem={problem} />}
        {booking && booking.warnings.length > 0 && (
          <Callout compact intent="warning">
            {booking.warnings.join(' ')} Sie können trotzdem speichern.
          </Callout>
        )}
      </div>
    </section>
  );
}
