import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { ALWAYS, type Usage } from '#common/domain/capacity.ts';
import { hull, type Interval } from '#common/domain/intervals.ts';
import { occupancyTable, SHORT_MS, type OccupancyRow } from './tables.ts';

/** All time to come. Stock is counted over it, since what was borrowed for a time that is over has come back. */
export const fromNow = (): Interval => ({ ...ALWAYS, timeBegin: Date.now() });

/** The rows of some bookables that overlap a range, less those of the bookings that are being changed. */
export function occupancyIn(
  db: TenantDb,
  bookableIds: readonly string[],
  range: Interval,
  exceptBookingPks: readonly number[] = [],
): Query<OccupancyRow> {
  const rows = db
    .from(occupancyTable)
    .whereIn('bookableId', bookableIds)
    .whereRaw('((isLong = 1 AND timeEnd > :begin) OR (isLong = 0 AND timeEnd > :begin AND timeEnd < :end + :short))', {
      begin: range.timeBegin,
      end: range.timeEnd,
      short: SHORT_MS,
    })
    .where('timeBegin', '<', range.timeEnd);
  if (exceptBookingPks.length === 0) return rows;
  return rows.where((either) => void either.whereNull('bookingPk').orWhereNotIn('bookingPk', exceptBookingPks));
}

/** The same for many short periods, such as every Tuesday evening, without passing the days between them. */
export function occupancyAt(
  db: TenantDb,
  bookableIds: readonly string[],
  periods: readonly Interval[],
): Query<OccupancyRow> {
  const all = hull(periods);
  const short = periods.map(() => '(timeEnd > ? AND timeEnd < ? AND timeBegin < ?)').join(' OR ');
  const rows = db.from(occupancyTable);
  rows.fromRaw('occupancy FORCE INDEX (byTime)');
  return rows
    .whereIn('bookableId', bookableIds)
    .whereRaw(`((isLong = 1 AND timeEnd > ? AND timeBegin < ?) OR (isLong = 0 AND (${short})))`, [
      all.timeBegin,
      all.timeEnd,
      ...periods.flatMap(({ timeBegin, timeEnd }) => [timeBegin, timeEnd + SHORT_MS, timeEnd]),
    ]);
}

/** Rows with the same times are added up in the database, so that ten thousand tickets come back as one. */
export const usageOf = (rows: Query<OccupancyRow>): Promise<Usage[]> =>
  rows
    .select('bookableId', 'timeBegin', 'timeEnd')
    .sum({ amount: 'amount' })
    .groupByRaw('bookableId, timeBegin, timeEnd, occupancy.amount = 0') as Promise<Usage[]>;
