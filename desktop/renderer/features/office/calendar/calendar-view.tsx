import { Button, ButtonGroup, Callout, SegmentedControl } from '@blueprintjs/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { Calendar } from '#common/api/office/calendar.ts';
import { formatCount, formatDateTime } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { localDateOf } from '#common/domain/time.ts';
import { useBookingActions } from '#desktop/renderer/features/booking/bookings/booking-actions.tsx';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import type { BookingViewProps } from '#desktop/renderer/features/booking/bookings/slots.ts';
import {
  DateInput,
  Empty,
  ErrorState,
  isDate,
  Loaded,
  Status,
  useActions,
  useApi,
  usePermissions,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import type { BoardProps } from './board.ts';
import { CalendarGrid } from './calendar-grid.tsx';
import { DayPlan } from './day-plan.tsx';
import { EntryPopup, type Opened } from './entry-popup.tsx';
import { Legend } from './plan-parts.tsx';
import { stepped, titleOf, zooms, type Zoom } from './range.ts';
import { useCalendarPage } from './use-calendar-page.ts';
import { useMove } from './use-move.tsx';
import { WeekPlan } from './week-plan.tsx';
import './calendar.css';

const ZOOM_LABELS: Record<Zoom, string> = { day: 'Tag', week: 'Woche', month: 'Monat' };

const create = (period: Interval, bookableId?: string): void =>
  openBookingEditor({ preset: { ...period, bookableItems: bookableId ? [{ bookableId, amount: 1 }] : [] } });

function Plan({ days, ...board }: BoardProps & { days: string[] }): ReactNode {
  const [date = ''] = days;
  if (board.calendar.rooms.length === 0) {
    const description = 'Der Plan zeigt Räume, Orte und Ressourcen, die nach Zeit gebucht werden.';
    return <Empty icon="gantt-chart" title="Keine Buchungsobjekte" description={description} />;
  }
  return (
    <>
      <section className="plan-scroll" aria-label="Belegungsplan" tabIndex={0}>
        {days.length === 1 ? <DayPlan date={date} {...board} /> : <WeekPlan days={days} {...board} />}
      </section>
      <Legend />
    </>
  );
}

/** The bookings that pass the screen's filter, as a calendar or as a plan of the rooms. */
export function CalendarView({ filter, onSelect }: BookingViewProps): ReactNode {
  const { actionsOf } = useBookingActions({ onShow: onSelect });
  const mayCreate = usePermissions().may('manageBookings', 'create');
  const { zoom, date, plan, days, query, setView } = useCalendarPage(filter);
  const source = useApi(
    'GET /api/{tenantId}/calendar',
    { params: { tenantId: useTenantId() }, query },
    { keepPrevious: true },
  );
  const { move, moving, dialog } = useMove();
  const [opened, setOpened] = useState<Opened>();

  const calendar = useMemo<Calendar | undefined>(
    () =>
      source.data && {
        ...source.data,
        entries: source.data.entries.map((entry) => moving.find(({ id }) => id === entry.id) ?? entry),
      },
    [source.data, moving],
  );

  const step = (steps: number) => (): void => setView({ date: stepped(zoom, date, steps) });
  const showToday = (): void => setView({ date: localDateOf(Date.now()) });
  useActions([
    { label: 'Heute', icon: 'calendar', shortcut: 'h', run: showToday },
    { label: 'Zurückblättern', icon: 'chevron-left', shortcut: 'pageup', run: step(-1) },
    { label: 'Weiterblättern', icon: 'chevron-right', shortcut: 'pagedown', run: step(1) },
  ]);

  const onlyRoomId = filter.bookable?.length === 1 ? filter.bookable[0] : undefined;
  const handlers = {
    onOpen: (entry, element) => setOpened({ entry, element }),
    onMove: move,
    onCreate: mayCreate ? (period, roomId = onlyRoomId) => create(period, roomId) : undefined,
    onShowDay: (day) => setView({ date: day, zoom: 'day' }),
  } satisfies Omit<BoardProps, 'calendar'>;
  // While the plan loads, the calendar's last answer has no rooms to draw.
  const isStandIn = plan && source.isPlaceholderData && calendar?.rooms.length === 0;

  return (
    <div className="calendar fill" aria-busy={source.isPlaceholderData}>
      <div className="calendar-bar">
        <Button text="Heute" onClick={showToday} />
        <ButtonGroup>
          <Button icon="chevron-left" aria-label="Zurückblättern" onClick={step(-1)} />
          <Button icon="chevron-right" aria-label="Weiterblättern" onClick={step(1)} />
        </ButtonGroup>
        <h2 className="grow ellipsis" aria-live="polite">
          {titleOf(zoom, date)}
        </h2>
        <DateJump key={date} date={date} onPick={(day) => setView({ date: day })} />
        <SegmentedControl
          aria-label="Zeitraum"
          size="small"
          options={zooms.map((value) => ({ value, label: ZOOM_LABELS[value], disabled: plan && value === 'month' }))}
          value={zoom}
          onValueChange={(value) => setView({ zoom: value as Zoom })}
        />
        <Button
          icon="gantt-chart"
          text="Belegungsplan"
          active={plan}
          aria-pressed={plan}
          onClick={() => setView({ plan: plan ? undefined : true })}
        />
      </div>
      {calendar?.completeUntil && (
        <Callout compact intent="warning">
          Ab dem {formatDateTime(calendar.completeUntil)} Uhr fehlen Buchungen, weil es zu viele für eine Ansicht sind.
          Bitte filtern Sie, oder wählen Sie einen kürzeren Zeitraum.
        </Callout>
      )}
      {source.error ? (
        // An outdated calendar would read as a free hall.
        <ErrorState error={source.error} retry={source.refetch} />
      ) : (
        <Loaded source={{ ...source, data: isStandIn ? undefined : calendar }}>
          {(loaded) =>
            plan ? (
              <Plan days={days} calendar={loaded} {...handlers} />
            ) : (
              <CalendarGrid zoom={zoom} date={date} calendar={loaded} {...handlers} />
            )
          }
        </Loaded>
      )}
      {calendar && <Status>{formatCount(calendar.entries.length, 'Buchung', 'Buchungen')} in diesem Zeitraum</Status>}
      {opened && <EntryPopup {...opened} actionsOf={actionsOf} onClose={() => setOpened(undefined)} />}
      {dialog}
    </div>
  );
}

/** Keeps half-typed text to itself. */
function DateJump({ date, onPick }: { date: string; onPick: (date: string) => void }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const pick = (day: string | null): void => {
    if (isDate(day) && day !== date) onPick(day);
  };
  const isTyping = (): boolean => document.activeElement instanceof HTMLInputElement;
  return (
    <DateInput
      aria-label="Zu einem Datum springen"
      value={typed ?? date}
      onChange={(day) => (isTyping() ? setTyped(day ?? '') : pick(day))}
      onKeyDown={({ key }) => key === 'Enter' && pick(typed)}
    />
  );
}
