/** A clerk's own bookings are those that she entered and those assigned to her. */

import type { Knex } from 'knex';
import type { BookingColumns } from './tables.ts';

export const ownershipColumns = ['assignedUserPk', 'ownerPk'] as const;

export type Ownership = Pick<BookingColumns, (typeof ownershipColumns)[number]>;

export const isOwnBooking = (userPk: number, booking: Ownership): boolean =>
  ownershipColumns.some((column) => booking[column] === userPk);

/** The same as a condition, for `rows.where(…)`. */
export const ownBookings =
  (userPk: number) =>
  (rows: Knex.QueryBuilder): void =>
    void rows.where({ assignedUserPk: userPk }).orWhere({ ownerPk: userPk });
