import * as Type from 'typebox';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { CalendarQuery } from '#common/api/office/calendar.ts';
import type { PlanView } from '#common/api/office/plan-views.ts';
import { date as dateField, flag, id, oneOf } from '#common/api/schema.ts';
import { addDays, addMonths, localDateOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { useApi, useStored, useTenantId, useToday, useUrlState } from '#desktop/renderer/kit.ts';
import { daysShown, zooms, type Zoom } from './range.ts';

const CalendarState = Type.Object({
  zoom: oneOf('Ansicht', [...zooms, 'typical']),
  date: dateField('Datum'),
  lastDay: dateField('Letzter Tag'),
  plan: flag('Belegungsplan'),
  planViewId: id('Gespeicherte Ansicht'),
});

/** What this computer remembers for a tenant. The address wins over it. */
interface Choices {
  plan?: boolean;
  /** Empty for all halls. */
  planViewId?: string;
  isRoomy?: boolean;
}

export interface CalendarPage {
  zoom: Zoom;
  date: LocalDate;
  days: LocalDate[];
  plan: boolean;
  /** Neither the address nor the clerk has chosen between calendar and plan. */
  isUndecided: boolean;
  /** The plan shows the typical week of the days from `date` to `lastDay`. */
  isTypical: boolean;
  lastDay: LocalDate;
  isRoomy: boolean;
  planViews: PlanView[];
  planView: PlanView | undefined;
  query: CalendarQuery;
  setView: (changes: Partial<Type.Static<typeof CalendarState>>) => void;
  choose: (choices: Choices) => void;
}

const TYPICAL_MONTHS = 3;

/** What the calendar has in view. */
export function useCalendarPage(filter: BookingFilter, isInView = true): CalendarPage {
  const tenantId = useTenantId();
  const [view, setView] = useUrlState(CalendarState);
  const [stored, store] = useStored<Record<string, Choices>>('calendar.choices', {});
  const today = useToday();
  const chosen = stored[tenantId] ?? {};
  const { date = filter.timeBegin ? localDateOf(filter.timeBegin) : today } = view;
  const plan = view.plan ?? (view.zoom === 'typical' || (view.zoom !== 'month' && Boolean(chosen.plan)));
  const isTypical = plan && view.zoom === 'typical';
  const zoom = view.zoom === 'typical' || (plan && view.zoom === 'month') ? 'week' : (view.zoom ?? 'week');
  const days = daysShown(zoom, date);
  const lastDay = view.lastDay && view.lastDay >= date ? view.lastDay : addDays(addMonths(date, TYPICAL_MONTHS), -1);

  const views = useApi('GET /api/{tenantId}/plan-views', { params: { tenantId } }, { enabled: isInView && plan });
  const wantedId = (plan && (view.planViewId ?? chosen.planViewId)) || undefined;
  const planView = views.data?.find((one) => one.id === wantedId);
  // A view that a colleague has deleted gives way to all halls.
  const planViewId = views.data ? planView?.id : wantedId;
  const range = isTypical ? wholeDays(date, lastDay) : wholeDays(days[0] ?? date, days.at(-1));

  function choose(choices: Choices): void {
    store({ ...stored, [tenantId]: { ...chosen, ...choices } });
    if (choices.plan !== undefined) setView({ plan: choices.plan });
    if (choices.planViewId !== undefined) setView({ planViewId: choices.planViewId || undefined });
  }

  return {
    zoom,
    date,
    days,
    plan,
    isTypical,
    lastDay,
    planView,
    setView,
    choose,
    isUndecided: view.plan === undefined && chosen.plan === undefined,
    isRoomy: chosen.isRoomy ?? false,
    planViews: views.data ?? [],
    query: { ...filter, ...range, plan, planViewId },
  };
}
