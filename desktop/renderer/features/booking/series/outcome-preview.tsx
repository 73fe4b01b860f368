import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { SeriesOutcome } from '#common/api/booking/series.ts';
import { problemOf } from '#common/errors.ts';
import { Loading, type Source } from '#desktop/renderer/kit.ts';
import { DatesPreview } from './dates-preview.tsx';

/** What the server says that a change would do. `source` is null while the form is incomplete. */
export function OutcomePreview({ source }: { source: Source<SeriesOutcome> | null }): ReactNode {
  if (!source) return <p className="muted">Die Vorschau erscheint, sobald die Angaben vollständig sind.</p>;
  if (source.error) {
    return (
      <Callout compact intent="danger" role="alert">
        {problemOf(source.error).detail}
      </Callout>
    );
  }
  if (!source.data) return <Loading />;
  const { dates, skippedDates, warnings } = source.data;
  if (dates.length + skippedDates.length === 0) return <p className="muted">Bisher ändert sich kein Termin.</p>;
  return (
    <>
      <DatesPreview dates={dates} skippedDates={skippedDates} />
      {warnings.length > 0 && (
        <Callout compact intent="warning">
          {warnings.join(' ')} Sie können trotzdem speichern.
        </Callout>
      )}
    </>
  );
}
