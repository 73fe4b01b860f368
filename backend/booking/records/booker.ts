/** A visitor's own bookings: those of their account, and those without an account that name its verified address. */

import type { Knex } from 'knex';
import type { Person } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { bookingsTable, type BookingColumns } from './tables.ts';

export type Booked = Pick<BookingColumns, 'assignedUserPk' | 'mail'> & { isUnproved: boolean | number };

/** An order that still waits for its link may be a stranger's. */
export const isBooker = (viewer: Person | null, { assignedUserPk, mail, isUnproved }: Booked): boolean =>
  viewer !== null &&
  (assignedUserPk === viewer.pk ||
    (assignedUserPk === null && viewer.user.isVerified && mail === viewer.user.id && !isUnproved));

/** The same as a table of keys, `own`, to join. As a union each half has its index. */
export function selectOwnKeys(db: Db, { pk, user }: Person): Knex.QueryBuilder {
  const own = db.acrossTenants(bookingsTable).where({ assignedUserPk: pk }).select({ ownPk: 'pk' });
  const asGuest = db
    .acrossTenants(bookingsTable)
    .fromRaw('bookings FORCE INDEX (byMail)')
    .where({ mail: user.id, assignedUserPk: null, isUnproved: 0 })
    // The column's own collation would take `muller@` for `müller@`.
    .whereRaw('mail = ? COLLATE utf8mb4_bin', [user.id])
    .select('pk');
  return db.knex.unionAll(user.isVerified ? [own, asGuest] : [own]).as('own');
}
