import { lazy } from 'react';
import type { BookingFilter, BookingOrder } from '#common/api/booking/bookings.ts';
import { narrowToCalendar } from '#common/domain/calendar-filter.ts';
import type { BookingView } from '#desktop/renderer/features/booking/bookings/slots.ts';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { useCalendarPage } from './use-calendar-page.ts';

function useCalendarFilter(filter: BookingFilter, isInView: boolean): BookingFilter & BookingOrder {
  const { query, isTypical } = useCalendarPage(filter, isInView);
  const { plan, planViewId, ...inRange } = query;
  // In the plan, a room brings the rest of its hall along. The view asks the same, so this costs no request.
  const enabled = isInView && Boolean(plan && (filter.bookable ?? planViewId));
  const input = { params: { tenantId: useTenantId() }, query };
  const days = useApi('GET /api/{tenantId}/calendar', input, { enabled: enabled && !isTypical });
  const typical = useApi('GET /api/{tenantId}/typical-week', input, { enabled: enabled && isTypical });
  const rooms = enabled ? (isTypical ? typical : days).data?.rooms : undefined;
  const bookable = rooms?.map(({ id }) => id) ?? filter.bookable;
  return { ...narrowToCalendar({ ...inRange, bookable }), sort: 'timeBegin' };
}

export const calendarView: BookingView = {
  id: 'calendar',
  label: 'Kalender',
  icon: 'calendar',
  View: lazy(async () => ({ default: (await import('./calendar-view.tsx')).CalendarView })),
  useShownFilter: useCalendarFilter,
};
