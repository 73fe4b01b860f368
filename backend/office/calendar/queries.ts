import { findVisibleBookables } from '#backend/booking/bookings/visible-offers.ts';
import { catalogueOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Calendar, CalendarQuery, PlanRoom } from '#common/api/office/calendar.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { findHallGroups } from '../plan-views/queries.ts';
import { entriesIn } from './entries.ts';
import { roomsOf } from './rooms.ts';
import { spansOf } from './spans.ts';

/** The six weeks of a month view. */
const MOST_DAYS = 42;

/** It allows for the hour of a clock change. */
export function readRange({ timeBegin, timeEnd }: Interval, mostDays: number, tooLong: string): Interval {
  if (timeEnd <= timeBegin) throw fieldProblem('timeEnd', END_TOO_EARLY);
  if (timeEnd - timeBegin > (mostDays + 1) * DAY_MS) throw fieldProblem('timeEnd', tooLong);
  return { timeBegin, timeEnd };
}

interface Scope {
  catalogue: Catalogue;
  rooms: PlanRoom[];
  /** Those whose own spans are drawn. */
  drawn: BookableRecord[];
  /** What the bookings have to pass. */
  filter: CalendarQuery;
}

export async function findScope(context: StaffContext, query: CalendarQuery): Promise<Scope> {
  const { plan, planViewId, bookable } = query;
  const catalogue = await catalogueOf(context.db);
  const visible = await findVisibleBookables(context, catalogue);
  const rooms = plan ? roomsOf(catalogue, visible, query, await findHallGroups(context.db, planViewId)) : [];
  const visibleById = new Map(visible.map((offer) => [offer.id, offer]));
  const drawnIds = !plan && bookable?.length === 1 ? bookable : rooms.map(({ id }) => id);
  return {
    catalogue,
    rooms,
    drawn: drawnIds.flatMap((id) => visibleById.get(id) ?? []),
    // The plan shows the bookings of every room in it, and so of the parts and wholes that a filter brought along.
    filter: { ...query, bookable: plan && (bookable || planViewId) ? drawnIds : bookable },
  };
}

export async function readCalendar(context: StaffContext, query: CalendarQuery): Promise<Calendar> {
  const range = readRange(query, MOST_DAYS, 'Der Kalender zeigt höchstens sechs Wochen.');
  const { catalogue, rooms, drawn, filter } = await findScope(context, query);
  const [entries, spans] = await Promise.all([
    entriesIn(context, catalogue, filter),
    spansOf({ context, catalogue, range, rooms: drawn }),
  ]);
  return { ...entries, rooms, spans };
}
