import { range, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { asDate } from '#portal/search-params.ts';
import { NO_TIME, type CatalogueFilter } from './filter.ts';

const TIMES = range(6 * 4, 24 * 4 + 1).map(
  (quarters) => `${String(Math.floor(quarters / 4)).padStart(2, '0')}:${['00', '15', '30', '45'][quarters % 4]}`,
);

const USUAL_QUARTERS = 8;

/** A link may name a time that is not among the choices. */
const listOptions = (times: string[], chosen: string | undefined): ReactNode =>
  uniq([...times, ...(chosen ? [chosen] : [])])
    .toSorted()
    .map((time) => <option key={time}>{time}</option>);

interface Props {
  filter: CatalogueFilter;
  today: string;
  onChange: (change: CatalogueFilter) => void;
}

export function TimeFilter({ filter: { date, startTime, endTime, endDate }, today, onChange }: Props): ReactNode {
  // A year that is half typed is no date yet, and must stay in the field.
  const [typed, setTyped] = useState<string>();

  function start(time: string): void {
    if (!time) return onChange(NO_TIME);
    const usualEnd = TIMES[TIMES.indexOf(time) + USUAL_QUARTERS] ?? '24:00';
    onChange({ date: date ?? today, startTime: time, endTime: endTime && endTime > time ? endTime : usualEnd });
  }

  function repeat(day: string): void {
    setTyped(day);
    onChange({ endDate: asDate(day) });
  }

  return (
    <>
      <div className="day-filter">
        <label className="field">
          <strong>Von</strong>
          <select className="input" value={startTime ?? ''} onChange={({ target }) => start(target.value)}>
            <option value="">Jede Uhrzeit</option>
            {listOptions(TIMES.slice(0, -1), startTime)}
          </select>
        </label>
        {startTime && (
          <label className="field">
            <strong>Bis</strong>
            <select className="input" value={endTime} onChange={({ target }) => onChange({ endTime: target.value })}>
              {listOptions(
                TIMES.filter((time) => time > startTime),
                endTime,
              )}
            </select>
          </label>
        )}
      </div>
      {startTime && (
        <label className="field">
          <strong>Jede Woche bis (optional)</strong>
          <input
            type="date"
            className="input"
            min={asDate(date)}
            value={typed ?? asDate(endDate) ?? ''}
            onChange={({ target }) => repeat(target.value)}
            onBlur={() => setTyped(undefined)}
          />
        </label>
      )}
    </>
  );
}
