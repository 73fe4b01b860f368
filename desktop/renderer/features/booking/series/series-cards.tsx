import type { ReactNode } from 'react';
import type { Series } from '#common/api/booking/series.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatDate, formatDay, formatEuros } from '#common/domain/format.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Facts } from '#desktop/renderer/kit.ts';
import { totalOf } from './dates-preview.tsx';

export function SeriesCards({ series: { recurringBookingDetails: details, bookings } }: { series: Series }): ReactNode {
  const booked = bookings.filter(({ state }) => occupies(state));
  const last = bookings.at(-1);
  const cards = [
    ['ID', details.id],
    ['Wiederholung', describeRecurrence(details, localDateOf(details.firstTimeBegin))],
    ['Gültig bis', formatDate(details.repeatUntil)],
    ['Gebucht von', last?.company || last?.name],
    ['Umfang', `${formatCount(booked.length, 'Termin', 'Termine')}, ${formatEuros(totalOf(booked))}`],
  ];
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
      {details.skippedDates.length > 0 && (
        <details>
          <summary>{formatCount(details.skippedDates.length, 'Tag wurde', 'Tage wurden')} ausgelassen</summary>
          <Facts facts={details.skippedDates.map(({ date, reason }) => [formatDay(date), reason])} />
        </details>
      )}
    </div>
  );
}
