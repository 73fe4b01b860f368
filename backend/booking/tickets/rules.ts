/** What a booking means for its tickets. */

import { sumBy } from 'es-toolkit';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { billingOf, isPaidByInvoice } from '#common/domain/billing.ts';
import { occupies } from '#common/domain/booking-state.ts';
import type { TicketState } from '#common/domain/tickets.ts';
import type { BookingChange } from '../records/change.ts';
import { readBillingTerms } from '../records/charges.ts';
import type { BookingRecord, ItemRecord } from '../records/record.ts';

export const listTicketItems = ({ items }: BookingRecord): ItemRecord[] =>
  items.filter(({ snapshot }) => snapshot.eventId);

export const holdsTickets = (booking: BookingRecord | null): boolean =>
  booking?.items.some(({ snapshot }) => snapshot.eventId) ?? false;

export const countSeats = (booking: BookingRecord | null): number =>
  booking ? sumBy(listTicketItems(booking), ({ amount }) => amount) : 0;

/** An invoice that has been issued counts, whatever ways to pay the tenant offers by now. */
function isOnInvoice(tenant: TenantRecord, booking: BookingRecord): boolean {
  if (booking.paymentProvider === 'onSite') return false;
  return (
    isPaidByInvoice(readBillingTerms(tenant, booking)) ||
    billingOf(booking, 'onRelease') === 'collective' ||
    booking.attachments.some(({ type }) => type === 'invoice')
  );
}

/** Tickets are valid once their booking is released, and paid or on invoice. */
export function judgeTickets(tenant: TenantRecord, booking: BookingRecord): TicketState {
  if (!occupies(booking.state)) return 'cancelled';
  if (booking.state === 'requested') return 'unreleased';
  return readBillingTerms(tenant, booking).isPayed || isOnInvoice(tenant, booking) ? 'valid' : 'unpaid';
}

export const hasValidTickets = (tenant: TenantRecord, booking: BookingRecord | null): boolean =>
  booking !== null && holdsTickets(booking) && judgeTickets(tenant, booking) === 'valid';

/**
 * Whoever had the tickets so far is no longer the booker: the mail address was a stranger's, or the booking has gone to
 * someone else. A change that nobody is told of leaves the codes alone.
 */
export function changesHolder({ before, after, isQuiet }: BookingChange): boolean {
  if (!before || isQuiet || after.isErased) return false;
  const hasOtherAddress = before.mail !== '' && after.mail !== '' && before.mail !== after.mail;
  return hasOtherAddress || (before.customerPk !== after.customerPk && before.name !== after.name);
}
