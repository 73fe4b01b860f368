/** Changes to many bookings that have none of the effects which the store draws. */

import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import { ownershipColumns } from './ownership.ts';
import { bookingsTable } from './tables.ts';

export async function removeAllBookings(db: TenantDb): Promise<void> {
  await db.from(bookingsTable).delete();
}

/** Without the account its bookings would pass for a guest's, and no longer go to their customer's billing address. */
export async function markProvedByAccount(db: Db, userPk: number): Promise<void> {
  for (const column of ownershipColumns)
    await db.acrossTenants(bookingsTable).where(column, userPk).update({ isProved: 1 });
}
