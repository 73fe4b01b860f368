import FullCalendar, {
  type CalendarRef,
  type DateSelectInfo,
  type EventChangeInfo,
  type EventDisplayInfo,
  type EventInput,
} from '@fullcalendar/react';
import dayGridPlugin from '@fullcalendar/react/daygrid';
import interactionPlugin from '@fullcalendar/react/interaction';
import german from '@fullcalendar/react/locales/de';
import classicTheme from '@fullcalendar/react/themes/classic';
import timeGridPlugin from '@fullcalendar/react/timegrid';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Calendar, CalendarEntry, CalendarSpan } from '#common/api/office/calendar.ts';
import { TIME_ZONE } from '#common/domain/format.ts';
import { addDays, DAY_MS, HOUR_MS, instantAt, localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { isBlock, SNAP_MINUTES, USUAL_HOURS, type BoardProps } from './board.ts';
import { MOST_SIDE_BY_SIDE } from './crowding.ts';
import { EntryLabel } from './entry-label.tsx';
import type { Zoom } from './range.ts';
import '@fullcalendar/react/skeleton.css';
import '@fullcalendar/react/themes/classic/theme.css';

const PLUGINS = [classicTheme, dayGridPlugin, timeGridPlugin, interactionPlugin];
const VIEWS = { day: 'timeGridDay', week: 'timeGridWeek', month: 'dayGridMonth' } as const;
const CLOCK = { hour: '2-digit', minute: '2-digit', hour12: false } as const;
const SNAP = { minutes: SNAP_MINUTES };

const withinHourClassOf = ({ isMinor }: { isMinor: boolean }): string => (isMinor ? 'within-hour' : '');

/** Longer than this, an entry stands above the hours and no longer fills whole days of them. */
const LONG_MS = 2 * DAY_MS;

const wholeDaysOf = ({ timeBegin, timeEnd }: CalendarSpan | CalendarEntry): EventInput => ({
  allDay: true,
  start: localDateOf(timeBegin),
  end: addDays(localDateOf(timeEnd - 1), 1),
  editable: false,
});

function eventOfSpan(span: CalendarSpan): EventInput {
  const className = `span-${span.kind}`;
  if (span.bookableId) return { start: span.timeBegin, end: span.timeEnd, display: 'background', className };
  return { ...wholeDaysOf(span), title: span.label, interactive: false, className: `calendar-note ${className}` };
}

const eventOfEntry = (entry: CalendarEntry, zoom: Zoom): EventInput => ({
  id: entry.id,
  className: 'calendar-entry',
  extendedProps: { entry },
  ...(zoom !== 'month' && entry.timeEnd - entry.timeBegin > LONG_MS
    ? wholeDaysOf(entry)
    : { start: entry.timeBegin, end: entry.timeEnd, editable: entry.isMovable }),
});

const eventsOf = ({ entries, spans }: Calendar, zoom: Zoom): EventInput[] => [
  ...spans.filter(({ kind }) => kind !== 'buffer').map(eventOfSpan),
  ...spans.filter((span) => isBlock(span) && span.bookableId).map((span) => eventOfSpan({ ...span, bookableId: null })),
  ...entries.map((entry) => eventOfEntry(entry, zoom)),
];

const entryOf = ({ event }: Pick<EventChangeInfo, 'event'>): CalendarEntry | undefined =>
  event.extendedProps.entry as CalendarEntry | undefined;

/** Above and below an entry, measured against the part of it that lies on that day. */
function Buffers({
  entry,
  isStart,
  isEnd,
}: { entry: CalendarEntry } & Pick<EventDisplayInfo, 'isStart' | 'isEnd'>): ReactNode {
  const { timeBegin, timeEnd, bufferMs } = entry;
  const day = wholeDays(localDateOf(isStart ? timeBegin : timeEnd - 1));
  const [from, until] = [Math.max(timeBegin, day.timeBegin), Math.min(timeEnd, day.timeEnd)];
  const lengths = {
    before: isStart ? Math.min(bufferMs.before, from - day.timeBegin) : 0,
    after: isEnd ? Math.min(bufferMs.after, day.timeEnd - until) : 0,
  };
  return Object.entries(lengths)
    .filter(([, length]) => length > 0)
    .map(([side, length]) => (
      <span
        key={side}
        className="entry-buffer span-buffer"
        data-side={side}
        style={{ height: `${(length / (until - from)) * 100}%` }}
      />
    ));
}

function contentOf(info: EventDisplayInfo): ReactNode {
  const entry = entryOf(info);
  if (!entry) return <span className="ellipsis">{info.event.title || info.timeText}</span>;
  const isOwnTime = info.isMirror || info.view.type === VIEWS.month;
  return (
    <>
      {info.view.type !== VIEWS.month && !info.event.allDay && !info.isMirror && (
        <Buffers entry={entry} isStart={info.isStart} isEnd={info.isEnd} />
      )}
      <EntryLabel
        hasTitle={info.view.type !== VIEWS.month}
        entry={entry}
        time={isOwnTime ? info.timeText : undefined}
      />
    </>
  );
}

/** The day, week and month views, in the town's zone whatever the computer's. */
export function CalendarGrid({ zoom, date, ...board }: BoardProps & { zoom: Zoom; date: LocalDate }): ReactNode {
  const { calendar, onOpen, onMove, onCreate, onShowDay } = board;
  const grid = useRef<CalendarRef>(null);
  const events = useMemo(() => eventsOf(calendar, zoom), [calendar, zoom]);
  // Drawn anew during a drag, the grid takes the drop for one in another calendar, and reports no move.
  const [held, hold] = useState<ReactNode>();
  useEffect(() => grid.current?.getApi().gotoDate(date), [date]);

  function move(change: EventChangeInfo): void {
    const entry = entryOf(change);
    const { start, end } = change.event;
    // The entries come from outside, and so does every change to them.
    change.revert();
    if (entry && start && end) onMove(entry, { items: entry.items, timeBegin: +start, timeEnd: +end });
  }

  function create({ start, end, allDay }: DateSelectInfo): void {
    grid.current?.getApi().unselect();
    const day = localDateOf(+start);
    if (allDay && day === localDateOf(+end - 1))
      onCreate?.({ timeBegin: instantAt(day, USUAL_HOURS[0]), timeEnd: instantAt(day, USUAL_HOURS[1]) });
    else onCreate?.({ timeBegin: +start, timeEnd: +end - +start > SNAP_MINUTES * 60_000 ? +end : +start + HOUR_MS });
  }

  const current = (
    <div className="calendar-grid" data-zoom={zoom}>
      <FullCalendar
        key={zoom}
        ref={grid}
        plugins={PLUGINS}
        locale={german}
        timeZone={TIME_ZONE}
        initialView={VIEWS[zoom]}
        initialDate={date}
        height="100%"
        borderless
        headerToolbar={false}
        fixedWeekCount={false}
        nowIndicator
        navLinks={zoom !== 'day'}
        navLinkDayClick={(day) => onShowDay(localDateOf(+day))}
        allDayText=""
        scrollTime="08:00"
        scrollTimeReset={false}
        // A drag counts from the middle of the slot under the pointer, so a slot longer than a step would shift the time.
        slotDuration={SNAP}
        slotMinHeight={9}
        slotHeaderInterval="01:00"
        slotHeaderInnerClass="hour-label"
        slotHeaderClass={withinHourClassOf}
        slotLaneClass={withinHourClassOf}
        slotHeaderFormat={CLOCK}
        eventTimeFormat={CLOCK}
        events={events}
        eventDisplay="block"
        eventInteractive
        eventContent={contentOf}
        eventResizableFromStart
        eventAllow={(target, moved) => target.allDay === moved?.allDay || zoom === 'month'}
        slotEventOverlap={false}
        eventMaxStack={zoom === 'day' ? 12 : MOST_SIDE_BY_SIDE}
        dayMaxEvents={zoom === 'month' ? true : 4}
        moreLinkClick={zoom === 'day' ? 'popover' : ({ date: day }) => onShowDay(localDateOf(+day))}
        eventClick={(click) => {
          const entry = entryOf(click);
          if (entry) onOpen(entry, click.el);
        }}
        eventDragStart={() => hold(current)}
        eventDragStop={() => hold(undefined)}
        eventResizeStart={() => hold(current)}
        eventResizeStop={() => hold(undefined)}
        eventDrop={move}
        eventResize={move}
        selectable={onCreate !== undefined}
        select={create}
      />
    </div>
  );
  return held ?? current;
}
