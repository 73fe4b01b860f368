import type { IconName } from '@blueprintjs/core';
import { lazy, type ComponentType } from 'react';
import { ListView } from './list-view.tsx';
import { useActiveWorkflow } from './use-workflow.ts';
import type { BookingViewProps } from './view-props.ts';

export interface BookingView {
  /** Its name in the URL's `view`. */
  id: string;
  label: string;
  icon: IconName;
  /** It fills its parent, and may be `lazy`. What else it wants to remember goes into its own `useUrlState`. */
  View: ComponentType<BookingViewProps>;
}

export const listView: BookingView = { id: 'list', label: 'Liste', icon: 'th', View: ListView };

const calendarView: BookingView = {
  id: 'calendar',
  label: 'Kalender',
  icon: 'calendar',
  View: lazy(async () => ({
    default: (await import('#desktop/renderer/features/office/calendar/calendar-view.tsx')).CalendarView,
  })),
};

const kanbanView: BookingView = {
  id: 'kanban',
  label: 'Kanban',
  icon: 'column-layout',
  View: lazy(async () => ({ default: (await import('../workflow/kanban-view.tsx')).KanbanView })),
};

/** The views of the bookings screen that this tenant has. */
export function useBookingViews(): BookingView[] {
  return useActiveWorkflow() ? [listView, calendarView, kanbanView] : [listView, calendarView];
}
