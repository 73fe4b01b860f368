/** Each view shows a part of what passes the filter. Export and print take that part. */

import { uniq } from 'es-toolkit';
import { useState } from 'react';
import * as Type from 'typebox';
import type { BookingFilter, BookingOrder } from '#common/api/booking/bookings.ts';
import type { CalendarQuery } from '#common/api/office/calendar.ts';
import { date as dateField, flag, oneOf } from '#common/api/schema.ts';
import { narrowToCalendar } from '#common/domain/calendar-filter.ts';
import { localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { ARCHIVE, BACKLOG } from '#common/domain/workflow.ts';
import { useActiveWorkflow } from '#desktop/renderer/features/booking/bookings/use-workflow.ts';
import { useApi, useStored, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';
import { daysShown, zooms, type Zoom } from './range.ts';

const CalendarState = Type.Object({
  zoom: oneOf('Ansicht', zooms),
  date: dateField('Datum'),
  plan: flag('Belegungsplan'),
});

interface CalendarPage {
  zoom: Zoom;
  date: LocalDate;
  plan: boolean;
  days: LocalDate[];
  query: CalendarQuery;
  setView: (changes: Partial<Type.Static<typeof CalendarState>>) => void;
}

/** The days that the calendar has in view. */
export function useCalendarPage(filter: BookingFilter): CalendarPage {
  const [view, setView] = useUrlState(CalendarState);
  const [today] = useState(() => localDateOf(Date.now()));
  const { plan = false, date = filter.timeBegin ? localDateOf(filter.timeBegin) : today } = view;
  const zoom = plan && view.zoom === 'month' ? 'week' : (view.zoom ?? 'week');
  const days = daysShown(zoom, date);
  return { zoom, date, plan, days, query: { ...filter, ...wholeDays(days[0] ?? date, days.at(-1)), plan }, setView };
}

function useCalendarFilter(filter: BookingFilter, isInView: boolean): BookingFilter & BookingOrder {
  const { query } = useCalendarPage(filter);
  const { plan, ...inRange } = query;
  // In the plan, a room brings its parts and wholes along. The view asks the same, so this costs no request.
  const enabled = isInView && Boolean(plan && filter.bookable);
  const { data } = useApi('GET /api/{tenantId}/calendar', { params: { tenantId: useTenantId() }, query }, { enabled });
  const bookable = filter.bookable && uniq([...filter.bookable, ...(data?.rooms ?? []).map(({ id }) => id)]);
  return { ...narrowToCalendar({ ...inRange, bookable }), sort: 'timeBegin' };
}

function useKanbanFilter(filter: BookingFilter): BookingFilter {
  const stateIds = useActiveWorkflow()?.states.map(({ id }) => id) ?? [];
  const [hasBacklog] = useStored('kanban.backlog', false);
  const [hasArchive] = useStored('kanban.archive', false);
  return {
    ...filter,
    workflowColumn: [...(hasBacklog ? [BACKLOG] : []), ...stateIds, ...(hasArchive ? [ARCHIVE] : [])],
  };
}

/** The filter that leaves the bookings in view. Null where the view can show none, since an empty list would mean all. */
export function useShownFilter(viewId: string, filter: BookingFilter): BookingFilter | null {
  const byView: Record<string, BookingFilter> = {
    calendar: useCalendarFilter(filter, viewId === 'calendar'),
    kanban: useKanbanFilter(filter),
  };
  const shown = byView[viewId] ?? filter;
  return shown.status?.length === 0 || shown.workflowColumn?.length === 0 ? null : shown;
}
