import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
/** What the day's and the week's plan have in common. */
import type { ReactNode } from 'react';
import type { Calendar, CalendarEntry, CalendarSpan, PlanRoom } from '#common/api/office/calendar.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { overlaps, type Interval } from '#common/domain/intervals.ts';
import type { DayAxis } from './day-axis.ts';

export interface PlanRow {
  room: PlanRoom;
  entries: CalendarEntry[];
  spans: CalendarSpan[];
}

export function rowsOf({ rooms, entries, spans }: Calendar): PlanRow[] {
  const uses = entries
    .toSorted((a, b) => a.timeBegin - b.timeBegin)
    .flatMap((entry) => uniq(entry.items.map((item) => item.bookableId)).map((roomId) => ({ roomId, entry })));
  const usesOf = groupBy(uses, (use) => use.roomId);
  const spansOf = groupBy(spans, (span) => span.bookableId);
  return rooms.map((room) => ({
    room,
    entries: usesOf.get(room.id)?.map((use) => use.entry) ?? [],
    spans: spansOf.get(room.id) ?? [],
  }));
}

export const within = <T extends Interval>(items: readonly T[], range: Interval): T[] =>
  items.filter((item) => overlaps(item, range));

export function RoomHeader({ room: { title, depth } }: { room: PlanRoom }): ReactNode {
  return (
    <th scope="row" data-part={depth > 0} style={{ paddingLeft: 12 + depth * 14 }}>
      {title}
    </th>
  );
}

export function Spans({ spans, axis }: { spans: readonly CalendarSpan[]; axis: DayAxis }): ReactNode {
  return within(spans, axis.range).map((span, index) => (
    <div
      key={index}
      className={`plan-span span-${span.kind}`}
      style={axis.styleOf(span)}
      title={`${span.label}: ${formatPeriod(span)}`}
    >
      <span>{span.label}</span>
    </div>
  ));
}

/** What concerns the whole tenant on a day, such as a holiday or an event. */
export function DayNotes({ spans, day }: { spans: readonly CalendarSpan[]; day: Interval }): ReactNode {
  return within(spans, day)
    .filter(({ bookableId }) => bookableId === null)
    .map((span, index) => (
      <div key={index} className={`calendar-note span-${span.kind} ellipsis`} title={span.label}>
        {span.label}
      </div>
    ));
}

export function Legend(): ReactNode {
  return (
    <ul className="plan-legend muted" aria-label="Legende">
      <li>
        <span className="entry-label" data-state="confirmed" /> freigegeben
      </li>
      <li>
        <span className="entry-label" data-state="requested" /> ausstehend
      </li>
      <li>
        <span className="span-taken" /> belegt, auch durch einen Teil oder das Ganze
      </li>
      <li>
        <span className="span-buffer" /> Puffer
      </li>
      <li>
        <span className="span-closed" /> geschlossen
      </li>
      <li>
        <span className="span-closure" /> gesperrt
      </li>
      <li>
        <span className="span-hostedEvent" /> Veranstaltung
      </li>
    </ul>
  );
}
