import { uniq } from 'es-toolkit';
import { TenantDb } from '#backend/platform/db/db.ts';
import { retryIfTaken } from '#backend/platform/db/errors.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsTable } from '../records/tables.ts';
import { seriesRowOf } from './queries.ts';
import { seriesTable, type SeriesRecord } from './tables.ts';

export async function insertSeries(db: TenantDb, series: readonly SeriesRecord[]): Promise<void> {
  // A random number may be taken; the next attempt draws another.
  await db.insert(seriesTable, series.map(seriesRowOf)).catch(retryIfTaken);
}

/** For after these bookings have been deleted. */
export async function removeEmptySeries(db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> {
  const ids = uniq(bookings.flatMap(({ recurringBookingId }) => recurringBookingId ?? []));
  const inUse = await db.from(bookingsTable).whereIn('recurringBookingId', ids).distinct().pluck('recurringBookingId');
  await db
    .from(seriesTable)
    .whereIn(
      'id',
      ids.filter((id) => !inUse.includes(id)),
    )
    .delete();
}

/** For after these bookings have been anonymised. A team's name can be a person's, so it goes with the last named date. */
export async function eraseTeams(db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> {
  const ids = uniq(bookings.flatMap(({ recurringBookingId }) => recurringBookingId ?? []));
  const named = db.from(bookingsTable).whereIn('recurringBookingId', ids).where({ isErased: 0 });
  await db
    .from(seriesTable)
    .whereIn('id', ids)
    .whereNotIn('id', await named.distinct().pluck('recurringBookingId'))
    .update({ team: '' });
}

/** Gives stored series new values in one statement. The caller has read them under the locks of their rooms. */
export async function overwriteSeries(
  db: TenantDb,
  series: readonly (SeriesRecord & { sequelId?: string })[],
): Promise<void> {
  const rows = series.map((one) => ({
    ...seriesRowOf(one),
    tenantId: db.tenantId,
    ...(one.sequelId && { sequelId: one.sequelId }),
  }));
  await db.knex(seriesTable.name).insert(rows).onConflict().merge();
}
