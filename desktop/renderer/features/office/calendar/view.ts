import { uniq } from 'es-toolkit';
import { lazy } from 'react';
import type { BookingFilter, BookingOrder } from '#common/api/booking/bookings.ts';
import { narrowToCalendar } from '#common/domain/calendar-filter.ts';
import type { BookingView } from '#desktop/renderer/features/booking/bookings/slots.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { useCalendarPage } from './use-calendar-page.ts';

function useCalendarFilter(filter: BookingFilter, isInView: boolean): BookingFilter & BookingOrder {
  const { query } = useCalendarPage(filter);
  const { plan, ...inRange } = query;
  // In the plan, a room brings its parts and wholes along. The view asks the same, so this costs no request.
  const enabled = isInView && Boolean(plan && filter.bookable);
  const { data } = useApi('GET /api/{tenantId}/calendar', { params: { tenantId: useTenantId() }, query }, { enabled });
  const bookable = filter.bookable && uniq([...filter.bookable, ...(data?.rooms ?? []).map(({ id }) => id)]);
  return { ...narrowToCalendar({ ...inRange, bookable }), sort: 'timeBegin' };
}

export const calendarView: BookingView = {
  id: 'calendar',
  label: 'Kalender',
  icon: 'calendar',
  View: lazy(async () => ({ default: (await import('./calendar-view.tsx')).CalendarView })),
  useShownFilter: useCalendarFilter,
};
