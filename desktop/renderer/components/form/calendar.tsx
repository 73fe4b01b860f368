import { DatePicker3 } from '@blueprintjs/datetime2';
import { de } from 'date-fns/locale';
import type { ReactNode } from 'react';

interface CalendarProps {
  value: string | null;
  min?: string;
  max?: string;
  onPick: (day: string) => void;
}

/** The picker thinks in the computer's zone, so days go in and out at its noon and never as instants. */
const noonOf = (day: string): Date => new Date(`${day}T12:00`);
const dayOf = (date: Date): string => date.toLocaleDateString('sv');

const labels = {
  labelMonthDropdown: () => 'Monat',
  labelYearDropdown: () => 'Jahr',
  labelNext: () => 'Nächster Monat',
  labelPrevious: () => 'Voriger Monat',
};

export function Calendar({ value, min = '2000-01-01', max = '2060-12-31', onPick }: CalendarProps): ReactNode {
  return (
    <DatePicker3
      locale={de}
      highlightCurrentDay
      canClearSelection={false}
      minDate={noonOf(min)}
      maxDate={noonOf(max)}
      defaultValue={value && value >= min && value <= max ? noonOf(value) : undefined}
      dayPickerProps={{ labels, onDayClick: (date, { disabled }) => disabled || onPick(dayOf(date)) }}
    />
  );
}
