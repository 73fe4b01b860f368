/** A booking that waits only for an online payment stays requested, and keeps its slot for a while. */

import type { Cents } from '#common/domain/money.ts';
import { HOLD_MINUTES, isOnlineProvider, isPayableOnline } from '#common/domain/payment-methods.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import type { BookingChange } from '../records/change.ts';
import { balanceOf, isPaid, type BookingRecord } from '../records/record.ts';
import { committed } from '../records/transitions.ts';

const awaitsOnlinePayment = (booking: BookingRecord): boolean =>
  isOnlineProvider(booking.paymentProvider) && !isPaid(booking);

/** At checkout, what would be released at once is held until it is paid. */
export const heldForPayment = (draft: BookingRecord): BookingRecord =>
  draft.state === 'confirmed' && awaitsOnlinePayment(draft)
    ? { ...draft, state: 'requested', holdUntil: Date.now() + HOLD_MINUTES * MINUTE_MS }
    : draft;

/** Releases a held booking that has nothing left to wait for, however it came to be paid. */
export function withHoldSettled(change: BookingChange): BookingChange {
  const { after } = change;
  const waits = after.holdUntil === null || after.isUnproved || awaitsOnlinePayment(after);
  return waits ? change : { ...change, after: committed(after) };
}

export const dueOnlineOf = (booking: BookingRecord): Cents =>
  isPayableOnline({ ...booking, isPayed: isPaid(booking) }) ? balanceOf(booking) : 0;
