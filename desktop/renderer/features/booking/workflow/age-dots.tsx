import { useState, type ReactNode } from 'react';
import { formatCount } from '#common/domain/format.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { urgencyOf } from '#common/domain/workflow.ts';

const DOTS = [1, 2, 3, 4];

/** One dot for each day in the present state; the first is lit from the start. */
export function AgeDots({ since }: { since: number }): ReactNode {
  const [now] = useState(Date.now);
  const days = Math.max(0, Math.floor((now - since) / DAY_MS));
  const text = `Die Buchung befindet sich seit ${formatCount(days, 'Tag', 'Tagen')} in diesem Status`;
  return (
    <span className="age-dots" role="img" aria-label={text} title={text} data-urgency={urgencyOf(days)}>
      {DOTS.map((dot) => (
        <span key={dot} data-lit={dot <= Math.max(1, days)} />
      ))}
    </span>
  );
}
