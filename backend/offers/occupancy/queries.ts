import { chunk, clamp } from 'es-toolkit';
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

/** With many more index ranges in one query, MySQL gives up on them and reads each room's whole history. */
const MOST_RANGES = 1600;
/** Each row that is read is held against the periods of its query one by one. */
const MOST_PERIODS = 16;

/** What is in use in many short periods, such as every Tuesday evening, without passing the days between them. */
export async function loadUsageAt(
  db: TenantDb,
  bookableIds: readonly string[],
  periods: readonly Interval[],
): Promise<Usage[]> {
  const found = new Map<number, Usage>();
  for (const some of chunk(periods, clamp(Math.floor(MOST_RANGES / bookableIds.length), 1, MOST_PERIODS))) {
    const all = hull(some);
    const short = some.map(() => '(timeEnd > ? AND timeEnd < ? AND timeBegin < ?)').join(' OR ');
    const rows: (Usage & { pk: number })[] = await db
      .through(occupancyTable, 'byTime')
      .whereIn('bookableId', bookableIds)
      .whereRaw(`((isLong = 1 AND timeEnd > ? AND timeBegin < ?) OR (isLong = 0 AND (${short})))`, [
        all.timeBegin,
        all.timeEnd,
        ...some.flatMap(({ timeBegin, timeEnd }) => [timeBegin, timeEnd + SHORT_MS, timeEnd]),
      ])
      .select('pk', 'bookableId', 'timeBegin', 'timeEnd', 'amount');
    // A row can reach into the periods of two queries, and counts once.
    for (const row of rows) found.set(row.pk, row);
  }
  return [...found.values()];
}

/** Equal rows are added up in the database, so that ten thousand tickets come back as a few. The groups follow the index. */
export const usageOf = (rows: Query<OccupancyRow>): Promise<Usage[]> =>
  rows
    .select('bookableId', 'timeBegin', 'timeEnd')
    .sum({ amount: 'amount' })
    .groupByRaw('bookableId, isLong, timeEnd, timeBegin, occupancy.amount') as Promise<Usage[]>;
