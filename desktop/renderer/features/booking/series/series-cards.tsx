import { Button } from '@blueprintjs/core';
import { partition } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { ShownAnswer } from '#common/api/booking/answers.ts';
import type { SeriesSummary } from '#common/api/booking/series-desk.ts';
import type { SeriesDetails } from '#common/api/booking/series.ts';
import { formatCount, formatDate, formatDay, formatEuros } from '#common/domain/format.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { Facts, useToday } from '#desktop/renderer/kit.ts';
import { SeriesLink } from '../bookings/series-link.tsx';
import { describeHalls, describeHolder, describeWeeklyTime } from './summary.tsx';

interface Props {
  summary: SeriesSummary;
  /** Those of its next date. */
  answers: ShownAnswer[];
  skippedDates: SeriesDetails['skippedDates'];
  /** Left out where the clerk may not add a date. */
  onAdd?: (day: LocalDate) => void;
}

export function SeriesCards({ summary, answers, skippedDates, onAdd }: Props): ReactNode {
  const today = useToday();
  const [ahead, past] = partition(skippedDates, ({ date }) => date >= today);
  const cards: [string, ReactNode][] = [
    [
      'ID',
      <span key="id" className="code">
        {summary.id}
      </span>,
    ],
    ['Wiederholung', describeWeeklyTime(summary)],
    ['Gültig bis', formatDate(summary.repeatUntil)],
    ['Gebucht von', describeHolder(summary)],
    ['Umfang', `${formatCount(summary.bookedDates, 'Termin', 'Termine')}, ${formatEuros(summary.priceEur)}`],
    ['Ort', describeHalls(summary)],
  ];
  if (summary.sequelId) cards.push(['Fortgeführt als', <SeriesLink key="sequel" id={summary.sequelId} />]);
  return (
    <div className="series-head">
      <dl className="series-cards">
        {cards.map(([label, value]) => (
          <div key={label} className="panel">
            <dt className="muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {answers.length > 0 && <div>{answers.map(({ label, text }) => `${label}: ${text}`).join(' · ')}</div>}
      {skippedDates.length > 0 && (
        <details>
          <summary>{formatCount(skippedDates.length, 'Tag wurde', 'Tage wurden')} ausgelassen</summary>
          <Facts
            facts={[...ahead, ...past].map(({ date, reason }) => [
              formatDay(date),
              <span key={date} className="skipped-day">
                {reason}
                {onAdd && date >= today && (
                  <Button
                    size="small"
                    variant="minimal"
                    intent="primary"
                    text="Nachbuchen"
                    aria-label={`${formatDay(date)} nachbuchen`}
                    onClick={() => onAdd(date)}
                  />
                )}
              </span>,
            ])}
          />
        </details>
      )}
    </div>
  );
}
