import { chunk } from 'es-toolkit';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Holiday } from '#common/api/offers/holidays.ts';
import { holidaysBetween } from '#common/domain/holidays.ts';
import { addDays, datesFrom, mondayOf, type LocalDate } from '#common/domain/time.ts';
import { mondayFirst, weekdayAbbreviation } from '#common/domain/weekdays.ts';
import { formatLongDay } from './picker.ts';

const DAYS_BY_KEY: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

interface Props {
  label: string;
  first: LocalDate;
  last: LocalDate;
  today: LocalDate;
  /** Undefined while loading. */
  freeDays: LocalDate[] | undefined;
  holidays: Holiday[];
  selected: LocalDate | undefined;
  onSelect: (date: LocalDate) => void;
}

/** The days of one month. It is one tab stop; the arrow keys move within it. */
export function MonthGrid({ label, first, last, today, freeDays, holidays, selected, onSelect }: Props): ReactNode {
  const [focused, setFocused] = useState<LocalDate>();
  const isShown = (date: LocalDate | undefined): boolean => date !== undefined && date >= first && date <= last;
  const tabStop = [focused, selected, first].find(isShown);

  function moveFocus(event: KeyboardEvent<HTMLElement>, date: LocalDate): void {
    const days = DAYS_BY_KEY[event.key];
    if (!days) return;
    event.preventDefault();
    event.currentTarget
      .closest('table')
      ?.querySelector<HTMLElement>(`[data-date="${addDays(date, days)}"]`)
      ?.focus();
  }

  function dayButton(date: LocalDate): ReactNode {
    const isFree = freeDays?.includes(date) ?? false;
    const names = holidaysBetween(holidays, date).map(({ name }) => name);
    return (
      <button
        type="button"
        data-date={date}
        data-holiday={names.length > 0}
        title={names.join(', ') || undefined}
        tabIndex={date === tabStop ? 0 : -1}
        aria-label={`${[formatLongDay(date), ...names].join(', ')}${freeDays && !isFree ? ', nicht verfügbar' : ''}`}
        aria-current={date === today ? 'date' : undefined}
        aria-pressed={date === selected}
        aria-disabled={!isFree}
        onClick={() => isFree && onSelect(date)}
        onFocus={() => setFocused(date)}
        onKeyDown={(event) => moveFocus(event, date)}
      >
        {Number(date.slice(8))}
      </button>
    );
  }

  return (
    <table className="month-grid" aria-label={label} aria-busy={!freeDays}>
      <thead>
        <tr>
          {mondayFirst.map((weekday) => (
            <th key={weekday} scope="col">
              {weekdayAbbreviation(weekday)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {chunk(datesFrom(mondayOf(first), addDays(mondayOf(last), 6)), 7).map((week) => (
          <tr key={week[0]}>
            {week.map((date) => (
              <td key={date}>{isShown(date) && dayButton(date)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
