/** A guest has not proved the address that they typed, so their booking must not draw on that customer's record. */

import type { BookingChange } from './change.ts';
import type { BookingRecord } from './record.ts';

/** Its booker was signed in, a clerk entered it, or its guest has been proved since. */
export const isVouchedFor = (booking: Pick<BookingRecord, 'isProved' | 'assignedUserPk' | 'ownerPk'>): boolean =>
  booking.isProved || booking.assignedUserPk !== null || booking.ownerPk !== null;

/** The link proves a guest, and so does a clerk who releases an unproved booking or picks its customer. */
export function withProofRecorded(change: BookingChange): BookingChange {
  const { before, after } = change;
  const isNowProved = before && !after.isUnproved && (before.isUnproved || before.customerPk !== after.customerPk);
  return isNowProved ? { ...change, after: { ...after, isProved: true } } : change;
}
