import { useMemo, useState, type CSSProperties, type PointerEvent, type ReactNode } from 'react';
import type { CalendarEntry } from '#common/api/office/calendar.ts';
import { defined } from '#common/defined.ts';
import { movePeriod } from '#common/domain/durations.ts';
import { formatTime } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { HOUR_MS, MINUTE_MS, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { SNAP_MINUTES, withRoomReplaced, type BoardProps } from './board.ts';
import { dayAxisOf, firstHourOf, lanesOf } from './day-axis.ts';
import { EntryLabel } from './entry-label.tsx';
import { DayNotes, RoomHeader, rowsOf, Spans, within, type PlanRow } from './plan-parts.tsx';
import { cellAt, followPointer } from './pointer.ts';

type Target = Interval & { roomId: string };
type Grip = 'whole' | 'begin' | 'end';

const SHORTEST_MS = SNAP_MINUTES * MINUTE_MS;

function dragged({ timeBegin, timeEnd }: Interval, grip: Grip, shift: number): Interval {
  if (grip === 'begin') return { timeBegin: Math.min(timeBegin + shift, timeEnd - SHORTEST_MS), timeEnd };
  if (grip === 'end') return { timeBegin, timeEnd: Math.max(timeEnd + shift, timeBegin + SHORTEST_MS) };
  return movePeriod({ timeBegin, timeEnd }, timeBegin + shift);
}

/** The rooms below each other, over the hours of one day. */
export function DayPlan({ date, calendar, onOpen, onMove, onCreate }: BoardProps & { date: LocalDate }): ReactNode {
  const [preview, setPreview] = useState<Target | null>(null);
  const rows = useMemo(() => rowsOf(calendar), [calendar]);
  const axis = dayAxisOf(date, firstHourOf(within(calendar.entries, wholeDays(date))));

  /** Reads the time under the pointer, on the track that holds `element`. */
  function clockOn(element: Element): (point: { clientX: number }) => number {
    const track = defined(element.closest('.plan-track'));
    return ({ clientX }) => {
      const { left, width } = track.getBoundingClientRect();
      return axis.instantAt((clientX - left) / width);
    };
  }

  function startCreating(press: PointerEvent, roomId: string): void {
    const timeAt = clockOn(press.currentTarget);
    const from = timeAt(press);
    followPointer<Target>(press, {
      at(point) {
        const until = timeAt(point);
        return until === from ? null : { roomId, timeBegin: Math.min(from, until), timeEnd: Math.max(from, until) };
      },
      onPreview: setPreview,
      onDrop: ({ timeBegin, timeEnd }) => onCreate?.({ timeBegin, timeEnd }, roomId),
    });
  }

  function startMoving(press: PointerEvent, entry: CalendarEntry, fromId: string): void {
    const timeAt = clockOn(press.currentTarget);
    const grip = ((press.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
    const from = timeAt(press);
    followPointer<Target>(press, {
      at: (point) => ({
        ...dragged(entry, grip, timeAt(point) - from),
        roomId: (grip === 'whole' && cellAt(point)?.room) || fromId,
      }),
      onPreview: setPreview,
      onDrop: ({ roomId, ...period }) => onMove(entry, { ...period, items: withRoomReplaced(entry, fromId, roomId) }),
    });
  }

  function trackOf({ room, spans, ...row }: PlanRow): ReactNode {
    const entries = within(row.entries, axis.range);
    const lanes = lanesOf(entries);
    return (
      <div
        className="plan-track"
        role="presentation"
        style={{ '--lanes': Math.max(0, ...lanes) + 1 } as CSSProperties}
        onPointerDown={onCreate && ((press) => startCreating(press, room.id))}
        onDoubleClick={(click) => {
          const timeBegin = clockOn(click.currentTarget)(click);
          if (!(click.target as Element).closest('button'))
            onCreate?.({ timeBegin, timeEnd: timeBegin + HOUR_MS }, room.id);
        }}
      >
        <Spans spans={spans} axis={axis} />
        {entries.map((entry, index) => (
          <button
            key={entry.id}
            type="button"
            className="plan-entry"
            style={{ ...axis.styleOf(entry), '--lane': lanes[index] } as CSSProperties}
            onPointerDown={(press) => (entry.isMovable ? startMoving(press, entry, room.id) : press.stopPropagation())}
            onClick={(click) => onOpen(entry, click.currentTarget)}
          >
            <EntryLabel entry={entry} />
            {entry.isMovable && entry.timeBegin >= axis.range.timeBegin && <span data-grip="begin" />}
            {entry.isMovable && entry.timeEnd <= axis.range.timeEnd && <span data-grip="end" />}
          </button>
        ))}
        {preview?.roomId === room.id && (
          <div className="plan-preview" style={axis.styleOf(preview)}>
            {formatTime(preview.timeBegin)}–{formatTime(preview.timeEnd)}
          </div>
        )}
      </div>
    );
  }

  return (
    <table
      className="plan day-plan"
      aria-label="Belegungsplan"
      style={{ '--hours': axis.hours.length } as CSSProperties}
    >
      <thead>
        <tr>
          <th scope="col">Buchungsobjekt</th>
          <th scope="col">
            <DayNotes spans={calendar.spans} day={wholeDays(date)} />
            <div className="plan-hours">
              {axis.hours.map((hour) => (
                <span key={hour}>{String(hour).padStart(2, '0')}:00</span>
              ))}
            </div>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.room.id}>
            <RoomHeader room={row.room} />
            <td data-room={row.room.id}>{trackOf(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
