import type { BulkResult, SeenVersions } from '#common/api/booking/booking-desk.ts';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { toast } from '#desktop/renderer/kit.ts';
import { openFailures } from './dialogs.tsx';

/** A released booking is cancelled and a request is declined; a selection can hold both. */
export function rejectionWords(bookings: readonly Booking[]): { verb: string; done: string } {
  if (bookings.every(({ isCommitted }) => isCommitted)) return { verb: 'stornieren', done: 'storniert' };
  if (!bookings.some(({ isCommitted }) => isCommitted)) return { verb: 'ablehnen', done: 'abgelehnt' };
  return { verb: 'stornieren/ablehnen', done: 'storniert/abgelehnt' };
}

/** A decision that leaves out a part of the selection says so before it is made. */
export function decisionLabel(verb: string, meant: readonly Booking[], selection = meant): string {
  if (meant.length < selection.length)
    return `Nur ${formatNumber(meant.length)} von ${formatNumber(selection.length)} Buchungen ${verb}`;
  return `${meant.length === 1 ? 'Buchung' : 'Ausgewählte Buchungen'} ${verb}`;
}

/** Sent with an action, so that the server refuses a booking which has changed since it was shown. */
export const listVersions = (bookings: readonly Booking[]): SeenVersions =>
  bookings.map(({ id, version }) => ({ id, version }));

export function reportBulk(result: BulkResult, verb: string): void {
  if (result.failed.length > 0) openFailures(result, verb);
  else toast.success(`${formatCount(result.succeeded.length, 'Buchung wurde', 'Buchungen wurden')} ${verb}.`);
}
