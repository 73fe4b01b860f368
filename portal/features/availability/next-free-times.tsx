import type { ReactNode } from 'react';
import { formatPeriod } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { addDays, localDateOf, wholeDays } from '#common/domain/time.ts';
import { alternativesTo } from './free-times.ts';
import type { PickerProps } from './picker.ts';
import { useFreeTimes } from './use-free-times.ts';

const SHOWN = 3;
const DAYS_SEARCHED = { calendar: 42, periods: 90, week: 180, month: 365, stock: 0 };

export function NextFreeTimes({
  offer,
  basket,
  taken,
  onChange,
}: Omit<PickerProps, 'value'> & { taken: Interval }): ReactNode {
  const first = localDateOf(taken.timeBegin);
  const last = addDays(first, DAYS_SEARCHED[timeModeOf(offer)]);
  const { times } = useFreeTimes(offer.tenantId, basket, first, last);
  const alternatives = times ? alternativesTo(offer, times, taken, wholeDays(first, last)).slice(0, SHOWN) : [];
  if (alternatives.length === 0) return null;
  return (
    <fieldset className="stack-small" aria-label="Nächste freie Termine">
      <p>Diese Termine sind noch frei:</p>
      {alternatives.map((period) => (
        <button
          key={`${period.timeBegin}-${period.timeEnd}`}
          type="button"
          className="button"
          onClick={() => onChange(period)}
        >
          {formatPeriod(period)}
        </button>
      ))}
    </fieldset>
  );
}
