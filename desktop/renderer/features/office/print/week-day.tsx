import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { CalendarSpan } from '#common/api/office/calendar.ts';
import { ALL_DAY, formatTimesWithin } from '#common/domain/day-times.ts';
import { formatDay } from '#common/domain/format.ts';
import { intervalOf, overlaps, type Interval } from '#common/domain/intervals.ts';
import { wholeDays, type LocalDate } from '#common/domain/time.ts';

/** Anyone can read a door, so a private person is named only on request. */
export const NAMINGS = {
  companies: 'Nur Vereine und Firmen nennen',
  all: 'Alle Namen nennen',
  none: 'Keine Namen nennen',
};

export type Naming = keyof typeof NAMINGS;

function bookerOn({ company, name }: Booking, naming: Naming): string {
  if (naming === 'none') return 'Belegt';
  return company || (naming === 'all' ? name : 'Belegt');
}

/** The bookings say these themselves, or they concern another place. */
const UNTOLD_KINDS = ['taken', 'buffer', 'event'];

/** Why the room is shut. The hours of an ordinary night are no news. */
const notesOn = (day: Interval, spans: CalendarSpan[]): string[] =>
  spans
    .filter((span) => overlaps(span, day) && !UNTOLD_KINDS.includes(span.kind))
    .flatMap((span) => {
      const times = formatTimesWithin(day, span);
      if (times === ALL_DAY) return span.label;
      return span.kind === 'closed' ? [] : `${times} ${span.label}`;
    });

interface DayProps {
  day: LocalDate;
  bookings: Booking[];
  spans: CalendarSpan[];
  /** The room's parts and wholes, which are named where they are what is booked. */
  otherIds: string[];
  naming: Naming;
}

export function Day({ day, bookings, spans, otherIds, naming }: DayProps): ReactNode {
  const whole = wholeDays(day);
  const notes = notesOn(whole, spans);
  const entries = bookings.flatMap((booking) => {
    const period = intervalOf(booking);
    return period && overlaps(period, whole) ? { booking, times: formatTimesWithin(whole, period) } : [];
  });
  return (
    <div>
      <h3>{formatDay(day)}</h3>
      {notes.map((note, index) => (
        <p key={index}>{note}</p>
      ))}
      {entries.length + notes.length === 0 && <p className="muted">Keine Belegung</p>}
      {entries.map(({ booking, times }) => (
        <div key={booking.id} className={`paper-entry is-${booking.state}`}>
          <strong>{times}</strong>
          <div>{booking.state === 'requested' ? 'Vorgemerkt' : bookerOn(booking, naming)}</div>
          <small className="muted">
            {booking.bookableItems
              .filter(({ bookableId }) => otherIds.includes(bookableId))
              .map(({ bookable }) => bookable.title)
              .join(', ')}
          </small>
        </div>
      ))}
    </div>
  );
}
