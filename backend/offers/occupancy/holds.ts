/** Occupancy that is held for an entry of the waiting list. Whoever adds or removes it has locked its bookables. */

import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { occupancyRowOf, occupancyTable, type OccupancyRow } from './tables.ts';

/** All of a tenant's holds. It passes none of the bookings. */
export const selectHolds = (db: TenantDb): Query<OccupancyRow> =>
  db.through(occupancyTable, 'byBooking').whereNull('bookingPk').whereNotNull('waitingPk');

export async function addHolds(db: TenantDb, holds: readonly { waitingPk: number; usages: Usage[] }[]): Promise<void> {
  await db.insert(
    occupancyTable,
    holds.flatMap(({ waitingPk, usages }) => usages.map((usage) => ({ ...occupancyRowOf(usage, null), waitingPk }))),
  );
}

/** Answers what they took. It deletes by key, so that it waits for no other row that is being written. */
export async function removeHolds(db: TenantDb, waitingPks: readonly number[]): Promise<OccupancyRow[]> {
  if (waitingPks.length === 0) return [];
  const rows = await selectHolds(db).whereIn('waitingPk', waitingPks);
  const pks = rows.map(({ pk }) => pk);
  await db.from(occupancyTable).whereIn('pk', pks).delete();
  return rows;
}
