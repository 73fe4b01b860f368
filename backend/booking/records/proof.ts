/** A guest has not proved the address that they typed, so their booking must not draw on that customer's record. */

import type { Knex } from 'knex';
import { HOUR_MS } from '#common/domain/time.ts';
import type { BookingChange } from './change.ts';
import type { BookingRecord } from './record.ts';

/** How long an order that could block much waits for its link. */
export const PROOF_HOLD_MS = HOUR_MS;

/** Its booker was signed in, a clerk entered it, or its guest has been proved since. */
export const isVouchedFor = (booking: Pick<BookingRecord, 'isProved' | 'assignedUserPk' | 'ownerPk'>): boolean =>
  booking.isProved || booking.assignedUserPk !== null || booking.ownerPk !== null;

/** The same as a condition, for `rows.where(…)`. */
export const vouchedBookings = (rows: Knex.QueryBuilder): void =>
  void rows.where({ isProved: 1 }).orWhereNotNull('assignedUserPk').orWhereNotNull('ownerPk');

/**
 * The link proves a guest, and so does a clerk who releases an unproved booking or picks its customer. A corrected
 * address gets a link of its own, and the whole time to use it.
 */
export function withProofRecorded(change: BookingChange): BookingChange {
  const { before, after } = change;
  if (!before) return change;
  const isProved = after.isProved || (before.isUnproved && !after.isUnproved) || before.customerPk !== after.customerPk;
  const waitsAnew = after.isUnproved && after.holdUntil !== null && before.mail !== after.mail;
  return {
    ...change,
    after: { ...after, isProved, holdUntil: waitsAnew ? Date.now() + PROOF_HOLD_MS : after.holdUntil },
  };
}
