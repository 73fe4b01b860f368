import type { ReactNode } from 'react';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { CalendarPicker } from './calendar-picker.tsx';
import { LongRangePicker } from './long-range-picker.tsx';
import { PeriodPicker } from './period-picker.tsx';
import type { PickerProps } from './picker.ts';
import './availability.css';

/** The picker that is made for the offer's time mode. Stock needs none. */
export function TimePicker(props: PickerProps): ReactNode {
  const mode = timeModeOf(props.offer);
  if (mode === 'stock') return null;
  if (mode === 'calendar') return <CalendarPicker {...props} />;
  return mode === 'periods' ? <PeriodPicker {...props} /> : <LongRangePicker unit={mode} {...props} />;
}
