import type { CSSProperties, ReactNode } from 'react';
import type { Interval } from '#common/domain/intervals.ts';
import { wholeDays, type LocalDate } from '#common/domain/time.ts';

/** One day at a glance. The same times follow as text, so screen readers skip it. */
export function DayBar({
  date,
  free,
  chosen,
}: {
  date: LocalDate;
  free: Interval[];
  chosen: Interval | null;
}): ReactNode {
  const day = wholeDays(date);
  const percentOf = (instant: number): number =>
    Math.min(100, (100 * (instant - day.timeBegin)) / (day.timeEnd - day.timeBegin));
  const placeOf = ({ timeBegin, timeEnd }: Interval): CSSProperties => ({
    left: `${percentOf(timeBegin)}%`,
    right: `${100 - percentOf(timeEnd)}%`,
  });
  return (
    <div aria-hidden="true">
      <div className="day-bar">
        {free.map((stretch) => (
          <span key={stretch.timeBegin} style={placeOf(stretch)} />
        ))}
        {chosen && <span className="chosen" style={placeOf(chosen)} />}
      </div>
      <div className="day-scale">
        {[0, 6, 12, 18, 24].map((hour) => (
          <span key={hour}>{hour}</span>
        ))}
      </div>
    </div>
  );
}
