import { Callout } from '@blueprintjs/core';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import type { Calendar } from '#common/api/office/calendar.ts';
import { formatCount, formatDateTime } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { useBookingActions } from '#desktop/renderer/features/booking/bookings/booking-actions.tsx';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import type { BookingViewProps } from '#desktop/renderer/features/booking/bookings/slots.ts';
import { ErrorState, Loaded, Status, useApi, usePermissions, useTenantId } from '#desktop/renderer/kit.ts';
import type { BoardProps } from './board.ts';
import { CalendarBar } from './calendar-bar.tsx';
import { CalendarGrid } from './calendar-grid.tsx';
import { isCrowded } from './crowding.ts';
import { DayPlan } from './day-plan.tsx';
import { EntryPopup, type Opened } from './entry-popup.tsx';
import { Legend } from './plan-parts.tsx';
import { TypicalWeek } from './typical-week.tsx';
import { useCalendarPage, type CalendarPage } from './use-calendar-page.ts';
import { useMove } from './use-move.tsx';
import './calendar.css';

const create = (period: Interval, bookableId?: string): void =>
  openBookingEditor({ preset: { ...period, bookableItems: bookableId ? [{ bookableId, amount: 1 }] : [] } });

function Days({ page, filter, selectedId, onSelect }: BookingViewProps & { page: CalendarPage }): ReactNode {
  const { zoom, date, plan, days, query, setView } = page;
  const { actionsOf } = useBookingActions({ onShow: onSelect });
  const mayCreate = usePermissions().may('manageBookings', 'create');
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

  // It is then remembered as the clerk's choice, so that an empty week in the holidays does not bring the calendar back.
  const needsPlan = page.isUndecided && zoom === 'week' && isCrowded(calendar?.entries ?? []);
  const choosePlan = useEffectEvent(() => page.choose({ plan: true }));
  useEffect(() => {
    if (needsPlan) choosePlan();
  }, [needsPlan]);

  const onlyRoomId = filter.bookable?.length === 1 ? filter.bookable[0] : undefined;
  const handlers = {
    onOpen: (entry, element) => setOpened({ entry, element }),
    onMove: move,
    onCreate: mayCreate ? (period, roomId = onlyRoomId) => create(period, roomId) : undefined,
    onShowDay: (day) => setView({ date: day, zoom: 'day', plan }),
  } satisfies Omit<BoardProps, 'calendar'>;
  // While the plan loads, the calendar's last answer has no rooms to draw.
  const isStandIn = needsPlan || (plan && source.isPlaceholderData && calendar?.rooms.length === 0);

  return (
    <div className="calendar-body fill" aria-busy={source.isPlaceholderData}>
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
              <DayPlan days={days} selectedId={selectedId} isRoomy={page.isRoomy} calendar={loaded} {...handlers} />
            ) : (
              <CalendarGrid zoom={zoom} date={date} calendar={loaded} {...handlers} />
            )
          }
        </Loaded>
      )}
      {calendar && (
        <Status>
          {formatCount(calendar.entries.length, 'Buchung', 'Buchungen')} in diesem Zeitraum
          {plan && <Legend isTypical={false} />}
        </Status>
      )}
      {opened && <EntryPopup {...opened} actionsOf={actionsOf} onClose={() => setOpened(undefined)} />}
      {dialog}
    </div>
  );
}

/** The bookings that pass the screen's filter, as a calendar or as a plan of the halls. */
export function CalendarView(props: BookingViewProps): ReactNode {
  const page = useCalendarPage(props.filter);
  return (
    <div className="calendar fill">
      <CalendarBar page={page} />
      {page.isTypical ? <TypicalWeek page={page} /> : <Days page={page} {...props} />}
    </div>
  );
}
