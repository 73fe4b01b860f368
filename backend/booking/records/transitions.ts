/** The changes of state. Every way to release or reject a booking goes through these; nothing else sets `state`. */

import type { SeenVersions } from '#common/api/booking/booking-desk.ts';
import type { StaffRejection } from '#common/api/booking/bookings.ts';
import {
  canCommit,
  canReject,
  stateAfterRejection,
  stateLabels,
  type BookingState,
  type CancellationCause,
} from '#common/domain/booking-state.ts';
import { Problem } from '#common/errors.ts';
import { normalizeBookingNumber } from './number.ts';
import { priceCancellation } from './price-lines.ts';
import type { BookingRecord } from './record.ts';

const alreadyThere = ({ id, state }: BookingRecord): Problem =>
  new Problem('booking.wrongState', { detail: `Die Buchung ${id} ist bereits ${stateLabels[state]}.` });

const changedMeanwhile = ({ id, state }: BookingRecord): Problem =>
  new Problem('entity.stale', {
    detail: `Die Buchung ${id} (Status: ${stateLabels[state]}) wurde inzwischen geändert. Bitte sehen Sie sie noch einmal an.`,
  });

/** Refuses an action that was chosen for an earlier version of the booking. A caller who names none acts on any. */
export function assertSeen(booking: BookingRecord, version: number | undefined): void {
  if (version !== undefined && version !== booking.version) throw changedMeanwhile(booking);
}

export function assertSeenAmong(booking: BookingRecord, versions: SeenVersions | undefined): void {
  const isSeen = versions?.some(
    ({ id, version }) => version === booking.version && normalizeBookingNumber(id) === booking.id,
  );
  if (isSeen === false) throw changedMeanwhile(booking);
}

/** For the edit form, whose switches can name any state. */
export function inState(booking: BookingRecord, state: BookingState): BookingRecord {
  if (state === booking.state) return booking;
  return {
    ...booking,
    state,
    cancellationCause: canReject(state) ? null : 'office',
    cancellationFeeCents: 0,
    rejectionReason: '',
    holdUntil: null,
    // A clerk who releases it vouches for it.
    isUnproved: booking.isUnproved && state !== 'confirmed',
    isFeeGroupClaimed: booking.isFeeGroupClaimed && state !== 'confirmed',
  };
}

/** `onlyRequests` is for a clerk who has not seen it rejected, and so does not mean to revive it. */
export function committed(booking: BookingRecord, onlyRequests = false): BookingRecord {
  if (!canCommit(booking.state) || (onlyRequests && booking.state !== 'requested')) throw alreadyThere(booking);
  return inState(booking, 'confirmed');
}

/**
 * Only the office declines; a request that its booker withdraws, or that lapses, is cancelled.
 * A booker who withdraws from a released booking owes the fee of its scale.
 */
export function rejected(booking: BookingRecord, cause: CancellationCause, reason = ''): BookingRecord {
  if (!canReject(booking.state)) throw alreadyThere(booking);
  const state = cause === 'office' ? stateAfterRejection(booking.state) : 'cancelled';
  const cancellationFeeCents =
    cause === 'customer' && booking.state === 'confirmed' ? priceCancellation(booking, Date.now()) : 0;
  return {
    ...booking,
    state,
    cancellationCause: cause,
    cancellationFeeCents,
    rejectionReason: reason,
    holdUntil: null,
  };
}

/** Staff cancel for the office, or enter that the booker has withdrawn. */
export function rejectAsStaff(
  booking: BookingRecord,
  { cause = 'office', reason, waivesFee }: StaffRejection,
): BookingRecord {
  const after = rejected(booking, cause, reason);
  return waivesFee ? { ...after, cancellationFeeCents: 0 } : after;
}
