import { useState, type ReactNode } from 'react';
import type { DayRange } from '#common/api/documents.ts';
import { DateInput, isDate } from '../../kit.ts';
import './documents.css';

interface DayInputProps {
  label: string;
  day: string | undefined;
  onChange: (day: string | undefined) => void;
}

/** Text that is no date stays in view, marked, while the last date still holds. */
function DayInput({ label, day, onChange }: DayInputProps): ReactNode {
  const [unreadable, setUnreadable] = useState<string>();
  function change(typed: string | null): void {
    const isReadable = typed === null || isDate(typed);
    setUnreadable(isReadable ? undefined : typed);
    if (isReadable) onChange(typed ?? undefined);
  }
  return (
    <DateInput
      aria-label={label}
      placeholder={label}
      intent={unreadable ? 'danger' : 'none'}
      value={unreadable ?? day}
      onChange={change}
    />
  );
}

/** The period of a list, for a toolbar. */
export function DayRangeInputs({
  range,
  onChange,
}: {
  range: DayRange;
  onChange: (change: DayRange) => void;
}): ReactNode {
  return (
    <div role="group" aria-label="Zeitraum" className="row day-range">
      <DayInput label="Von" day={range.from} onChange={(from) => onChange({ from })} />
      <DayInput label="Bis" day={range.until} onChange={(until) => onChange({ until })} />
    </div>
  );
}
