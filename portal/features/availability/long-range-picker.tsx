import { useState, type ReactNode } from 'react';
import { formatMonth } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import {
  addDays,
  addMonths,
  daysBetween,
  firstOfMonth,
  instantAt,
  localDateOf,
  mondayOf,
  wholeDays,
  type LocalDate,
} from '#common/domain/time.ts';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { periodsBeginningIn } from './free-times.ts';
import { Pager } from './pager.tsx';
import { PeriodList } from './period-list.tsx';
import { formatDayOfMonth, type PickerProps } from './picker.ts';
import { useBookingWindow, useFreeTimes } from './use-free-times.ts';

const PER_PAGE = 6;

/** A week belongs to the year of its Thursday. */
function calendarWeekOf(monday: LocalDate): number {
  const thursday = addDays(monday, 3);
  return Math.floor(daysBetween(`${thursday.slice(0, 4)}-01-01`, thursday) / 7) + 1;
}

function weekName({ timeBegin, timeEnd }: Interval): ReactNode {
  const monday = localDateOf(timeBegin);
  return (
    <>
      <strong>KW {calendarWeekOf(monday)}</strong>{' '}
      <span className="small period-dates">
        {formatDayOfMonth(monday)} bis {formatDayOfMonth(localDateOf(timeEnd - 1))}
      </span>
    </>
  );
}

const UNITS = {
  week: {
    label: 'Kalenderwoche, Montag bis Freitag',
    plural: 'Wochen',
    startOf: mondayOf,
    add: (date: LocalDate, weeks: number) => addDays(date, 7 * weeks),
    nameOf: weekName,
  },
  month: {
    label: 'Kalendermonat',
    plural: 'Monate',
    startOf: firstOfMonth,
    add: addMonths,
    nameOf: ({ timeBegin }: Interval) => <strong>{formatMonth(localDateOf(timeBegin))}</strong>,
  },
};

/** Whole weeks or months, from the next one that has not begun. */
export function LongRangePicker({
  unit,
  offer,
  basket,
  value,
  onChange,
}: PickerProps & { unit: keyof typeof UNITS }): ReactNode {
  const { label, plural, startOf, add, nameOf } = UNITS[unit];
  const window = useBookingWindow(offer.tenantId);
  const earliest = add(startOf(localDateOf(window.timeBegin)), 1);
  const [first, setFirst] = useState(() => {
    let page = earliest;
    while (value && instantAt(add(page, PER_PAGE)) <= value.timeBegin) page = add(page, PER_PAGE);
    return page;
  });
  const last = addDays(add(first, PER_PAGE), -1);
  const { times, error, refetch } = useFreeTimes(offer.tenantId, basket, first, last);
  const periods = periodsBeginningIn(offer, wholeDays(first, last)).filter(
    ({ timeBegin }) => timeBegin < window.timeEnd,
  );

  return (
    <div className="stack-small">
      <Pager
        title={`Ab ${formatMonth(first)}`}
        labels={[`Frühere ${plural}`, `Spätere ${plural}`]}
        canGoBack={first > earliest}
        canGoForward={instantAt(addDays(last, 1)) < window.timeEnd}
        onTurn={(direction) => setFirst(add(first, direction * PER_PAGE))}
      />
      {error && <ErrorNotice error={error} onRetry={refetch} />}
      {!error && !times && <Skeleton shape="tall" />}
      {times && <PeriodList {...{ label, periods, times, nameOf, value, onChange }} />}
      {periods.length === 0 && <Notice>So weit im Voraus kann noch nicht gebucht werden.</Notice>}
      {unit === 'week' && <p className="muted small">Eine Woche gilt von Montag bis Freitag.</p>}
    </div>
  );
}
