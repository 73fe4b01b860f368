/** Conditions on bookings that another table decides: what is booked, and the words of a search. */

import type { Knex } from 'knex';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import { occupancyTable } from '#backend/offers/occupancy/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { bookingItemsTable } from '../records/tables.ts';

/** The same rows, each with a `bookingPk`, through the index that lists them and the one that finds one booking's. */
interface Members {
  all: Knex.QueryBuilder;
  byBooking: Knex.QueryBuilder;
  /** The index of `all` also holds the bookings' `SortKeys`. */
  hasSortKeys?: true;
}

/** The bookings that any of its parts names. */
export type BookingSet = Members[];

export function bookingsOfBookables(db: TenantDb, ownBookableIds: readonly string[]): BookingSet {
  // The ids are the tenant's own, and without `tenantId` the index alone answers.
  const items = db
    .acrossTenants(bookingItemsTable)
    .fromRaw('booking_items FORCE INDEX (byBookable)')
    .whereIn('bookableId', ownBookableIds);
  const byKey = db.acrossTenants(bookingItemsTable).whereIn('bookableId', ownBookableIds);
  // Asked for one booking among several bookables, MySQL reads all that the index has of them.
  return [{ all: items, byBooking: ownBookableIds.length > 1 ? byKey : items, hasSortKeys: true }];
}

/** Those that occupy any of the bookables in a range, buffers included. It reads none of the other years' bookings. */
export const bookingsOccupying = (db: TenantDb, bookableIds: readonly string[], range: Interval): BookingSet => [
  {
    all: occupancyIn(db, bookableIds, range),
    byBooking: db.from(occupancyTable).whereIn('bookableId', bookableIds),
  },
];

/** The keys of the bookings that are in all of the sets, each once, as `bookingPk`. */
export function commonKeysOf(db: TenantDb, sets: readonly BookingSet[]): Knex.QueryBuilder {
  const marked = sets.flatMap((set, index) =>
    set.map(({ all }) => all.clone().select('bookingPk', db.knex.raw('? AS mark', [2 ** index]))),
  );
  return db.knex
    .from(db.knex.unionAll(marked).as('marked'))
    .select('bookingPk')
    .groupBy('bookingPk')
    .havingRaw('BIT_OR(mark) = ?', [2 ** sets.length - 1]);
}

/** Keeps the rows whose `column` is a booking of the set. `LIMIT` keeps the database from turning it into a join. */
export const whereInSet = (rows: Knex.QueryBuilder, set: BookingSet, column: string): Knex.QueryBuilder =>
  rows.whereRaw(
    `COALESCE(${set.map(() => '?').join(', ')}) IS NOT NULL`,
    set.map(({ byBooking }) => byBooking.clone().select('bookingPk').whereRaw('bookingPk = ??', [column]).limit(1)),
  );
