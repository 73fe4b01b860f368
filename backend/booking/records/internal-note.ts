/** No booker reads the note about their own booking, also not one who is a member with rights on their own bookings. */

import { isBookedForAnother } from '#backend/people/customers/matching.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import type { HistoryRow } from '#backend/platform/history/tables.ts';
import { INTERNAL_MARK } from './answers.ts';
import type { BookingRecord } from './record.ts';

export const NOTE_LABEL = 'Interne Notiz';

export function mayReadNote(context: TenantContext, booking: BookingRecord): boolean {
  const { viewer } = context;
  const isBooker = booking.assignedUserPk === viewer?.pk && !isBookedForAnother(booking, viewer);
  return !isBooker || isAllowed(context, 'manageBookings', 'read');
}

/** An entry that only changed the internal note or an internal field is left out whole, or it would tell that there is one. */
export function dropInternalNote(entry: HistoryRow): HistoryRow[] {
  const { changes = [], ...details } = fromJson(entry.details);
  const shown = changes.filter(({ label }) => label !== NOTE_LABEL && !label.endsWith(INTERNAL_MARK));
  if (shown.length === changes.length) return [entry];
  const isEmpty = shown.length === 0 && entry.action === 'booking.updated';
  return isEmpty ? [] : [{ ...entry, details: toJson({ ...details, changes: shown }) }];
}
