import { useState, type ReactNode } from 'react';
import { formatMonth } from '#common/domain/format.ts';
import {
  addDays,
  addMonths,
  datesFrom,
  firstOfMonth,
  instantAt,
  localDateOf,
  type LocalDate,
} from '#common/domain/time.ts';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import type { FreeTimes } from './free-times.ts';
import { HolidayList } from './holiday-list.tsx';
import { MonthGrid } from './month-grid.tsx';
import { Pager } from './pager.tsx';
import { formatLongDay, type PickerProps } from './picker.ts';
import { useBookingWindow, useFreeTimes } from './use-free-times.ts';
import { useHolidays } from './use-holidays.ts';

/** A booking that begins on the month's last day may run this much longer. */
const DAYS_LOADED_BEYOND = 62;

interface Props extends PickerProps {
  hasRoomOn: (times: FreeTimes, date: LocalDate) => boolean;
  /** What is chosen after a tap on a day. */
  choiceOn: (times: FreeTimes, date: LocalDate) => PickerProps['value'];
  renderDay: (times: FreeTimes, date: LocalDate) => ReactNode;
}

/** A month with its free days, and below it the times of the chosen day, at first those of the earliest free one. */
export function DayPicker({ offer, basket, value, onChange, hasRoomOn, choiceOn, renderDay }: Props): ReactNode {
  const window = useBookingWindow(offer.tenantId);
  const today = localDateOf(window.timeBegin);
  const chosenDay = value && value.timeBegin >= window.timeBegin ? localDateOf(value.timeBegin) : undefined;
  const [first, setFirst] = useState(firstOfMonth(chosenDay ?? today));
  const [tappedDay, setTappedDay] = useState<LocalDate>();
  const last = addDays(addMonths(first, 1), -1);
  const { times, error, refetch } = useFreeTimes(offer.tenantId, basket, first, addDays(last, DAYS_LOADED_BEYOND));
  const holidays = useHolidays(offer.tenantId, first, last);
  const freeDays = times && datesFrom(first, last).filter((date) => hasRoomOn(times, date));
  const day = [chosenDay, tappedDay].find((date) => date && freeDays?.includes(date)) ?? freeDays?.[0];
  const canGoForward = instantAt(addDays(last, 1)) < window.timeEnd;

  function selectDay(date: LocalDate): void {
    setTappedDay(date);
    if (times) onChange(choiceOn(times, date));
  }

  return (
    <div className="day-picker">
      <div>
        <Pager
          title={formatMonth(first)}
          labels={['Voriger Monat', 'Nächster Monat']}
          canGoBack={first > today}
          canGoForward={canGoForward}
          onTurn={(direction) => setFirst(addMonths(first, direction))}
        />
        {!error && (
          <MonthGrid
            label={formatMonth(first)}
            {...{ first, last, today, freeDays, holidays }}
            selected={day}
            onSelect={selectDay}
          />
        )}
        {!error && <HolidayList holidays={holidays} />}
      </div>
      <div className="day-times stack-small">
        {error && <ErrorNotice error={error} onRetry={refetch} />}
        {times && day && (
          <>
            <h3>{formatLongDay(day)}</h3>
            {renderDay(times, day)}
          </>
        )}
        {times && !day && (
          <Notice>
            <p>Im {formatMonth(first)} ist kein Termin mehr frei.</p>
            {canGoForward && (
              <button type="button" className="link-button" onClick={() => setFirst(addMonths(first, 1))}>
                {formatMonth(addMonths(first, 1))} anzeigen
              </button>
            )}
          </Notice>
        )}
      </div>
    </div>
  );
}
