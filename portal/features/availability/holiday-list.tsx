import type { ReactNode } from 'react';
import type { Holiday } from '#common/api/offers/holidays.ts';
import { formatDayOfMonth } from './picker.ts';

/** Names what the month's grid marks with a dot. */
export function HolidayList({ holidays }: { holidays: Holiday[] }): ReactNode {
  if (holidays.length === 0) return null;
  return (
    <ul className="holiday-list muted" aria-label="Feiertage und Ferien">
      {holidays.map(({ name, startDate, endDate }, index) => (
        <li key={index}>
          {name}: {formatDayOfMonth(startDate)}
          {endDate > startDate && ` bis ${formatDayOfMonth(endDate)}`}
        </li>
      ))}
    </ul>
  );
}
