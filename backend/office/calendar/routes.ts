import { findVisibleBookables } from '#backend/booking/bookings/visible-offers.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { calendarEndpoints } from '#common/api/office/calendar.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { entriesIn } from './entries.ts';
import { previewMove } from './move-preview.ts';
import { roomsOf } from './rooms.ts';
import { spansOf } from './spans.ts';

/** The six weeks of a month view, and the hour of a clock change. */
const LONGEST_RANGE_MS = 43 * DAY_MS;

function rangeOf({ timeBegin, timeEnd }: Interval): Interval {
  if (timeEnd <= timeBegin) throw fieldProblem('timeEnd', END_TOO_EARLY);
  if (timeEnd - timeBegin > LONGEST_RANGE_MS)
    throw fieldProblem('timeEnd', 'Der Kalender zeigt höchstens sechs Wochen.');
  return { timeBegin, timeEnd };
}

export const calendarHandlers: Handlers<typeof calendarEndpoints> = {
  'GET /api/{tenantId}/calendar': async (request) => {
    const { db, query } = request;
    const range = rangeOf(query);
    const catalogue = await catalogueOf(db);
    const visible = await findVisibleBookables(request, catalogue);
    const rooms = query.plan ? roomsOf(catalogue, visible, query) : [];
    const drawnIds = !query.plan && query.bookable?.length === 1 ? query.bookable : rooms.map(({ id }) => id);
    const drawn = drawnIds.flatMap((id) => visible.find((offer) => offer.id === id) ?? []);
    // The plan shows the bookings of every room in it, and so of the parts and wholes that a filter brought along.
    const bookable = query.plan && query.bookable ? [...query.bookable, ...drawnIds] : query.bookable;
    const [entries, spans] = await Promise.all([
      entriesIn(request, catalogue, { ...query, bookable }),
      spansOf({ context: request, catalogue, range, rooms: drawn }),
    ]);
    return { ...entries, rooms, spans };
  },
  'POST /api/{tenantId}/calendar/move-preview': (request) => previewMove(request, request.body),
};
