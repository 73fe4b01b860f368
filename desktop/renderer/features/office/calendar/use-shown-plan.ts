import * as Type from 'typebox';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { useUrlState } from '#desktop/renderer/kit.ts';
import { useCalendarPage, type CalendarPage } from './use-calendar-page.ts';

const Screen = Type.Object({ view: Type.String() });

/** For a dialog: the plan on the screen behind it, if that is what the screen shows. */
export function useShownPlan(): CalendarPage | undefined {
  const isInView = useUrlState(Screen)[0].view === 'calendar';
  const page = useCalendarPage(useUrlState(BookingFilter)[0], isInView);
  return isInView && page.plan ? page : undefined;
}
