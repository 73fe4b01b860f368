import type { BulkResult } from '#common/api/booking-desk.ts';
import type { Booking } from '#common/api/bookings.ts';
import { formatCount } from '#common/domain/format.ts';
import { toast } from '../../kit.ts';
import { openDialog } from './dialogs.tsx';

/** A released booking is cancelled and a request is declined; a selection can hold both. */
export function rejectionWords(bookings: readonly Booking[]): { label: string; done: string } {
  const noun = bookings.length === 1 ? 'Buchung' : 'Ausgewählte Buchungen';
  if (bookings.every(({ isCommitted }) => isCommitted)) return { label: `${noun} stornieren`, done: 'storniert' };
  if (!bookings.some(({ isCommitted }) => isCommitted)) return { label: `${noun} ablehnen`, done: 'abgelehnt' };
  return { label: `${noun} stornieren/ablehnen`, done: 'storniert/abgelehnt' };
}

export function reportBulk(result: BulkResult, verb: string): void {
  if (result.failed.length > 0) openDialog({ kind: 'failures', result, verb });
  else toast.success(`${formatCount(result.succeeded.length, 'Buchung wurde', 'Buchungen wurden')} ${verb}.`);
}
