import { useId, type ReactNode } from 'react';
import type { Interval } from '#common/domain/intervals.ts';
import { Choice } from '#portal/components/fields.tsx';
import { isFree, type FreeTimes } from './free-times.ts';
import type { PickerProps } from './picker.ts';

interface Props extends Pick<PickerProps, 'value' | 'onChange'> {
  label: string;
  periods: Interval[];
  times: FreeTimes;
  nameOf: (period: Interval) => ReactNode;
}

/** Periods to choose one from. Those that are taken stay in the list, so that a gap explains itself. */
export function PeriodList({ label, periods, times, nameOf, value, onChange }: Props): ReactNode {
  const name = useId();
  return (
    <fieldset className="stack-small" aria-label={label}>
      {periods.map((period) => {
        const isAvailable = isFree(times, period);
        const isChosen = value?.timeBegin === period.timeBegin && value.timeEnd === period.timeEnd;
        return (
          <Choice
            key={`${period.timeBegin}-${period.timeEnd}`}
            type="radio"
            name={name}
            isBoxed
            checked={isChosen && isAvailable}
            disabled={!isAvailable}
            onChange={() => onChange(period)}
          >
            <span className="period-name">
              <span>{nameOf(period)}</span>{' '}
              <span className="badge" data-tone={isAvailable ? 'success' : undefined}>
                {isAvailable ? 'frei' : 'nicht frei'}
              </span>
            </span>
          </Choice>
        );
      })}
    </fieldset>
  );
}
