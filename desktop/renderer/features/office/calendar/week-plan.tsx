import { useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import type { CalendarEntry } from '#common/api/office/calendar.ts';
import { formatTimesWithin } from '#common/domain/day-times.ts';
import { formatDay } from '#common/domain/format.ts';
import { contains } from '#common/domain/intervals.ts';
import { periodOn } from '#common/domain/recurrence.ts';
import { addDays, daysBetween, instantAt, localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { isBlock, USUAL_HOURS, withRoomReplaced, type BoardProps } from './board.ts';
import { dayAxisOf, firstHourOf } from './day-axis.ts';
import { EntryLabel } from './entry-label.tsx';
import { DayNotes, RoomHeader, rowsOf, Spans, within } from './plan-parts.tsx';
import { cellAt, followPointer } from './pointer.ts';

interface Cell {
  room: string;
  date: LocalDate;
}

/** The rooms below each other and the days side by side. The bar on top of a cell is that day's hours. */
export function WeekPlan({ days, ...board }: BoardProps & { days: LocalDate[] }): ReactNode {
  const { calendar, onOpen, onMove, onCreate, onShowDay } = board;
  const [target, setTarget] = useState<Cell | null>(null);
  const [today] = useState(() => localDateOf(Date.now()));
  const rows = useMemo(() => rowsOf(calendar), [calendar]);
  const firstHour = firstHourOf(calendar.entries);
  const columns = days.map((date) => ({ date, day: wholeDays(date), axis: dayAxisOf(date, firstHour) }));

  function startMoving(press: PointerEvent, entry: CalendarEntry, from: Cell): void {
    followPointer<Cell>(press, {
      at(point) {
        const { room, date } = cellAt(point) ?? {};
        return room && date ? { room, date } : null;
      },
      onPreview: setTarget,
      onDrop: ({ room, date }) =>
        onMove(entry, {
          ...periodOn(entry, addDays(localDateOf(entry.timeBegin), daysBetween(from.date, date))),
          items: withRoomReplaced(entry, from.room, room),
        }),
    });
  }

  const create = ({ room, date }: Cell): void =>
    onCreate?.({ timeBegin: instantAt(date, USUAL_HOURS[0]), timeEnd: instantAt(date, USUAL_HOURS[1]) }, room);

  return (
    <table className="plan week-plan" aria-label="Belegungsplan">
      <thead>
        <tr>
          <th scope="col">Buchungsobjekt</th>
          {columns.map(({ date, day }) => (
            <th key={date} scope="col" aria-current={date === today ? 'date' : undefined}>
              <button type="button" onClick={() => onShowDay(date)}>
                {formatDay(date).slice(0, -4)}
              </button>
              <DayNotes spans={calendar.spans} day={day} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ room, entries, spans }) => (
          <tr key={room.id}>
            <RoomHeader room={room} />
            {columns.map(({ date, day, axis }) => (
              <td
                key={date}
                data-room={room.id}
                data-date={date}
                data-target={target?.room === room.id && target.date === date}
                onDoubleClick={(click) =>
                  !(click.target as Element).closest('button') && create({ room: room.id, date })
                }
              >
                <div className="plan-bar">
                  <Spans spans={spans} axis={axis} />
                </div>
                {within(spans.filter(isBlock), day).map((span, index) => (
                  <div key={index} className={`calendar-note plan-block span-${span.kind}`}>
                    {!contains(span, day) && `${formatTimesWithin(day, span)} `}
                    {span.label}
                  </div>
                ))}
                {within(entries, day).map((entry) => (
                  <button
                    key={entry.id}
                    type="button"
                    className="plan-entry"
                    onPointerDown={(press) => entry.isMovable && startMoving(press, entry, { room: room.id, date })}
                    onClick={(click) => onOpen(entry, click.currentTarget)}
                  >
                    <EntryLabel entry={entry} />
                  </button>
                ))}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
