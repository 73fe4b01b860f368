import { group as groupBy } from 'd3-array';
import { chunk } from 'es-toolkit';
import { selectionOf } from '#backend/booking/bookings/filter.ts';
import { outlinesOf } from '#backend/booking/bookings/outlines.ts';
import { plannedRows } from '#backend/booking/bookings/plan.ts';
import { withOptions } from '#backend/booking/held-options.ts';
import { mayOnBooking } from '#backend/booking/records/rights.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { findSeries } from '#backend/booking/series/queries.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import type { CalendarQuery } from '#common/api/office/calendar.ts';
import type { TypicalWeek, WeeklyTime } from '#common/api/office/hall-plans.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { narrowToCalendar } from '#common/domain/calendar-filter.ts';
import { formatNumber } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { findScope, readRange } from '../calendar/queries.ts';
import { buildWeeklyTimes, DATE_COLUMNS } from './weekly-times.ts';

const MOST_SERIES = 3000;
const SERIES_PER_BATCH = 100;

/** Those with a date that passes the filter. */
async function findSeriesIds(context: StaffContext, filter: CalendarQuery): Promise<string[]> {
  const selection = await selectionOf(context, narrowToCalendar(filter));
  const { rows } = await plannedRows(context.db, selection, { index: 'byBegin', isInWideIndexes: true }, true);
  const ids: string[] = await rows
    .whereNotNull('recurringBookingId')
    .distinct()
    .limit(MOST_SERIES + 1)
    .pluck('recurringBookingId');
  if (ids.length <= MOST_SERIES) return ids.toSorted();
  const advice = 'Bitte filtern Sie, oder wählen Sie eine Ansicht mit weniger Hallen.';
  throw fieldProblem('timeEnd', `Die typische Woche zeigt höchstens ${formatNumber(MOST_SERIES)} Serien. ${advice}`);
}

export async function readTypicalWeek(context: StaffContext, query: CalendarQuery): Promise<TypicalWeek> {
  const { db } = context;
  const { timeBegin, timeEnd } = readRange(query, 367, 'Die typische Woche umfasst höchstens ein Jahr.');
  const { catalogue, rooms, filter } = await findScope(context, { ...query, plan: true });
  const placeIds = new Set([...catalogue.bookables.values()].filter(isPlace).map(({ id }) => id));
  const shownIds = new Set(rooms.map(({ id }) => id));
  const days: [string, string] = [localDateOf(timeBegin), localDateOf(timeEnd - 1)];

  const times: WeeklyTime[] = [];
  for (const ids of chunk(await findSeriesIds(context, filter), SERIES_PER_BATCH)) {
    // All dates are read, since those that differ are just the ones that the filter may leave out.
    const pks = await db
      .through(bookingsTable, 'bySeries')
      .whereIn('recurringBookingId', ids)
      .where('timeBegin', '>=', timeBegin)
      .where('timeBegin', '<', timeEnd)
      .orderBy(['recurringBookingId', 'timeBegin'])
      .pluck('pk');
    const readable = (await outlinesOf(db, pks, DATE_COLUMNS)).filter((date) => mayOnBooking(context, 'read', date));
    const dates = groupBy(await withOptions(db, readable), (date) => date.recurringBookingId);
    await forEachInTurns(await findSeries(db, ids), (series) =>
      times.push(...buildWeeklyTimes(series, dates.get(series.id) ?? [], days, (id) => placeIds.has(id))),
    );
  }
  return { rooms, times: times.filter(({ bookableIds }) => bookableIds.some((id) => shownIds.has(id))) };
}
