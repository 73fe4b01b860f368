/** Changes to many bookings that have none of the effects which the store draws. */

import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import { ownershipColumns } from './ownership.ts';
import { bookingsTable } from './tables.ts';
import { moveUses } from './uses.ts';

export async function removeAllBookings(db: TenantDb): Promise<void> {
  await db.from(bookingsTable).delete();
}

/** Without the account its bookings would pass for a guest's, and no longer go to their customer's billing address. */
export async function markProvedByAccount(db: Db, userPk: number): Promise<void> {
  for (const column of ownershipColumns)
    await db.acrossTenants(bookingsTable).where(column, userPk).update({ isProved: 1 });
}

/** The bookings stay proved, though nothing says any longer that one of these users entered them. */
export async function forgetWhoEntered(db: Db, ids: readonly string[], userPks: readonly number[]): Promise<void> {
  await db
    .acrossTenants(bookingsTable)
    .whereIn('id', ids)
    .whereIn('ownerPk', userPks)
    .update({ ownerPk: null, isProved: 1 });
}

/**
 * For a merge of customers, which changes no occupancy, price or document. The versions rise, so a form that is open cannot
 * move a booking back. Answers their numbers.
 */
export async function moveBookings(db: TenantDb, fromCustomerPk: number, toCustomerPk: number): Promise<string[]> {
  const ids = await db.from(bookingsTable).where({ customerPk: fromCustomerPk }).pluck('id');
  await db
    .from(bookingsTable)
    .where({ customerPk: fromCustomerPk })
    .update({ customerPk: toCustomerPk, version: db.knex.raw('version + 1') });
  await moveUses(db, toCustomerPk);
  return ids;
}
