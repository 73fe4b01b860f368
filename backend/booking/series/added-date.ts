/** One more date for a series, such as one that was skipped or a catch-up session. */

import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import type { AddedDate } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate, formatNumber, formatPeriod } from '#common/domain/format.ts';
import { END_TOO_EARLY, intervalOf, overlaps } from '#common/domain/intervals.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { addMonths, instantAt, localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import type { BookingRecord } from '../records/record.ts';
import { assertChangesFit, storeChange } from '../records/store.ts';
import { limitsOf } from './plan.ts';
import { getReadableSeries, type SeriesWithDates } from './queries.ts';
import { raiseVersion, sequelBookableIdsOf, sequelOf } from './sequel.ts';
import { seriesTable } from './tables.ts';

/** A decision on all dates of a series has to fit one request. */
const MOST_DATES = 1000;

function assertNewDate({ series, bookings }: SeriesWithDates, period: AddedDate): void {
  if (period.timeEnd <= period.timeBegin) throw fieldProblem('timeEnd', END_TOO_EARLY);
  if (bookings.length >= MOST_DATES)
    throw fieldProblem('timeBegin', `Eine Serie hat höchstens ${formatNumber(MOST_DATES)} Termine.`);
  const earliest = addMonths(localDateOf(series.first.timeBegin), -12);
  const latest = latestEndOf(series.rule.repeatUntil);
  const isTooEarly = period.timeBegin < instantAt(earliest);
  if (isTooEarly || period.timeEnd > instantAt(latest, '24:00')) {
    const message = `Ein Termin dieser Serie muss zwischen dem ${formatDate(earliest)} und dem ${formatDate(latest)} liegen.`;
    throw fieldProblem(isTooEarly ? 'timeBegin' : 'timeEnd', message);
  }
  // Where there are several of a thing, capacity alone would let the same date be added twice.
  const same = bookings.find((date) => occupies(date.state) && overlaps(defined(intervalOf(date)), period));
  if (same)
    throw fieldProblem(
      'timeBegin',
      `Die Serie hat dann schon einen Termin: ${formatPeriod(same)}.`,
      'booking.conflict',
    );
}

export const addDate = (
  outer: StaffContext,
  id: string,
  { timeBegin, timeEnd }: AddedDate,
  isSimulation = false,
): Promise<{ booking: BookingRecord; warnings: string[] }> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'create');
    const stored = await getReadableSeries(context, id);
    const { series } = stored;
    const period = { timeBegin, timeEnd };
    assertNewDate(stored, period);
    const catalogue = await (isSimulation ? catalogueOf(db) : lockBookables(db, sequelBookableIdsOf(stored)));
    const { model } = await sequelOf(context, catalogue, stored, period);
    const change = { before: null, after: { ...model, recurringBookingId: series.id } };
    const warnings = limitsOf(context, catalogue, change).map(({ message }) => message);
    if (isSimulation) {
      await assertChangesFit(context, catalogue, [change]);
      return { booking: change.after, warnings };
    }

    await raiseVersion(db, series);
    const skippedDates = toJson(series.skippedDates.filter(({ date }) => date !== localDateOf(timeBegin)));
    await db.from(seriesTable).where({ id: series.id }).update({ skippedDates });
    return { booking: await storeChange(context, catalogue, change), warnings };
  });
