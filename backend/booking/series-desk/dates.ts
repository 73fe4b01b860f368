/** Many series with their dates, of which only the few columns are read that a preview needs. */

import { group as groupBy } from 'd3-array';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { mayOnBooking } from '../records/rights.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { readSeriesRow } from '../series/queries.ts';
import { seriesTable, type SeriesRecord } from '../series/tables.ts';

const COLUMNS = [
  'id',
  'version',
  'recurringBookingId',
  'state',
  'timeBegin',
  'customerPk',
  'assignedUserPk',
  'ownerPk',
] as const;

type DateOutline = Pick<BookingRow, (typeof COLUMNS)[number]>;

export interface SeriesOutline {
  series: SeriesRecord;
  sequelId: string | null;
  /** In order of time, and at least one. */
  dates: DateOutline[];
}

/** By series number. A series is left out if the clerk may read none of its dates. */
export async function findSeriesOutlines(
  context: StaffContext,
  ids: readonly string[],
): Promise<Map<string, SeriesOutline>> {
  const { db } = context;
  const rows = await db.from(seriesTable).whereIn('id', ids);
  const all: DateOutline[] = await db
    .through(bookingsTable, 'bySeries')
    .whereIn('recurringBookingId', ids)
    .orderBy(['recurringBookingId', 'timeBegin', 'pk'])
    .select(COLUMNS);
  const datesOf = groupBy(all, ({ recurringBookingId }) => recurringBookingId);
  return new Map(
    rows.flatMap((row) => {
      const dates = datesOf.get(row.id) ?? [];
      const outline = { series: readSeriesRow(row), sequelId: row.sequelId ?? null, dates };
      return dates.some((date) => mayOnBooking(context, 'read', date)) ? [[row.id, outline] as const] : [];
    }),
  );
}

/** Those of the series that have a requested or released date. */
export async function findLiveSeriesIds(db: TenantDb, ids: readonly string[]): Promise<Set<string | null>> {
  const dates = db.from(bookingsTable).whereIn('state', occupyingStates).whereIn('recurringBookingId', ids);
  return new Set(ids.length > 0 ? await dates.distinct().pluck('recurringBookingId') : []);
}
