import type { TenantDb } from '#backend/platform/db/db.ts';
import { ticketsTable, type TicketRow } from './tables.ts';

/** In the order in which they were issued. */
export const findTickets = (db: TenantDb, bookingPks: readonly number[]): Promise<TicketRow[]> =>
  db.from(ticketsTable).whereIn('bookingPk', bookingPks).orderBy('pk');

/** Locks tickets against the doors, and answers them as they are under the lock. Their bookings are locked before them, or not at all. */
export async function lockTickets(db: TenantDb, pks: readonly number[]): Promise<TicketRow[]> {
  if (pks.length === 0) return [];
  await db
    .from(ticketsTable)
    .whereIn('pk', pks)
    .orderBy('pk')
    .update({ timeChanged: Date.now(), lockCount: db.knex.raw('lockCount + 1') });
  return db.from(ticketsTable).whereIn('pk', pks).orderBy('pk');
}

export async function lockTicketsOfBookings(db: TenantDb, bookingPks: readonly number[]): Promise<TicketRow[]> {
  if (bookingPks.length === 0) return [];
  return lockTickets(db, await db.from(ticketsTable).whereIn('bookingPk', bookingPks).pluck('pk'));
}
