import { group } from 'd3-array';
import type { ReactNode } from 'react';
import type { ImportSeries } from '#common/api/office/imports.ts';
import { formatCount, formatDate, formatNumber } from '#common/domain/format.ts';
import { mondayFirst, weekdayNames } from '#common/domain/weekdays.ts';
import { compareTexts } from '#common/domain/words.ts';
import { Status } from '#desktop/renderer/kit.ts';

interface Props {
  series: ImportSeries[];
  onOpen: (series: ImportSeries) => void;
}

function Entry({ entry, onOpen }: { entry: ImportSeries; onOpen: Props['onOpen'] }): ReactNode {
  const { name, from, until, repeatEvery, firstDay, lastDay, dateCount, badCount, holidayCount } = entry;
  const facts = [
    name,
    `${formatDate(firstDay)} bis ${formatDate(lastDay)}`,
    formatCount(dateCount, 'Termin', 'Termine'),
    holidayCount > 0 && `${formatNumber(holidayCount)} an Feiertagen oder in den Ferien ausgelassen`,
  ];
  return (
    <button
      type="button"
      className={badCount > 0 ? 'import-entry is-bad' : 'import-entry'}
      title={facts.filter(Boolean).join('\n')}
      onClick={() => onOpen(entry)}
    >
      <span className="import-entry-time">
        <span>
          {from}–{until}
        </span>
        <span>{formatNumber(dateCount)}×</span>
      </span>
      <strong>{name}</strong>
      {repeatEvery > 1 && <span>alle {repeatEvery} Wochen</span>}
      {badCount > 0 && <span className="import-fault">{formatNumber(badCount)} fehlerhaft</span>}
    </button>
  );
}

/** The series of a file as the office knows them: a row for each room, and a column for each weekday. */
export function WeekPlan({ series, onOpen }: Props): ReactNode {
  const ordered = series.toSorted((a, b) => compareTexts(a.bookable, b.bookable) || a.from.localeCompare(b.from));
  const days = mondayFirst.filter((day, index) => index < 5 || series.some(({ weekdays }) => weekdays.includes(day)));
  return (
    <div className="import-week">
      <Status>{formatCount(series.length, 'Serie', 'Serien')}</Status>
      <table aria-label="Wochenplan">
        <thead>
          <tr>
            <th>Objekt</th>
            {days.map((day) => (
              <th key={day}>{weekdayNames[day]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...group(ordered, ({ bookable }) => bookable)].map(([bookable, entries]) => (
            <tr key={bookable}>
              <th scope="row">{bookable || 'Ohne Objekt'}</th>
              {days.map((day) => (
                <td key={day}>
                  {entries.map(
                    (entry, index) => entry.weekdays.includes(day) && <Entry key={index} {...{ entry, onOpen }} />,
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
