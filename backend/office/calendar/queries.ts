import { findVisibleBookables } from '#backend/booking/bookings/visible-offers.ts';
import { catalogueOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { writeHalves, type Written } from '#backend/platform/http/reply.ts';
import type { Calendar, CalendarQuery, PlanRoom } from '#common/api/office/calendar.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { findHallGroups } from '../plan-views/queries.ts';
import { entriesIn, type Entries } from './entries.ts';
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

/** The bookings, and what lies behind them. They are read side by side. */
type Halves = [Promise<Entries>, Promise<Omit<Calendar, keyof Entries>>];

async function readHalves<Result>(
  context: StaffContext,
  query: CalendarQuery,
  join: (halves: Halves) => Promise<Result>,
): Promise<Result> {
  const range = readRange(query, MOST_DAYS, 'Der Kalender zeigt höchstens sechs Wochen.');
  const { catalogue, rooms, drawn, filter } = await findScope(context, query);
  return join([
    entriesIn(context, catalogue, filter),
    spansOf({ context, catalogue, range, rooms: drawn }).then((spans) => ({ rooms, spans })),
  ]);
}

export async function readCalendar(context: StaffContext, query: CalendarQuery): Promise<Calendar> {
  const [entries, background] = await readHalves(context, query, (halves) => Promise.all(halves));
  return { ...entries, ...background };
}

/** The same as an answer. */
export const writeCalendar = (context: StaffContext, query: CalendarQuery): Promise<Written<Calendar>> =>
  readHalves(context, query, writeHalves);
