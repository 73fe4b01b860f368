import type { ReactNode } from 'react';
import type { DayRange } from '#common/api/accounting/documents.ts';
import { DayFilterInput } from '#desktop/renderer/kit.ts';
import './documents.css';

/** The period of a list, for a toolbar. */
export function DayRangeInputs({
  range,
  onChange,
}: {
  range: DayRange;
  onChange: (change: DayRange) => void;
}): ReactNode {
  const input = (name: keyof DayRange, label: string): ReactNode => (
    <DayFilterInput
      name={name}
      aria-label={label}
      placeholder={label}
      day={range[name]}
      onChange={(day) => onChange({ [name]: day })}
    />
  );
  return (
    <div role="group" aria-label="Zeitraum" className="row day-range">
      {input('from', 'Von')}
      {input('until', 'Bis')}
    </div>
  );
}
