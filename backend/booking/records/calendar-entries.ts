/** What bookings become in someone else's calendar. */

import type { CalendarEntry } from '#backend/platform/mail/icalendar.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import type { BookingChange } from './change.ts';
import { describeItems, describePlaces, type BookingRecord } from './record.ts';

const STATUSES = {
  requested: 'TENTATIVE',
  confirmed: 'CONFIRMED',
  declined: 'CANCELLED',
  cancelled: 'CANCELLED',
} as const;

/** A booking as its booker sees it; nothing for stock, which has no time. */
export function entryOfBooking(booking: BookingRecord): CalendarEntry[] {
  const period = intervalOf(booking);
  if (!period) return [];
  return [
    {
      ...period,
      uid: `${booking.id}.${booking.tenantId}`,
      sequence: booking.version,
      status: STATUSES[booking.state],
      summary: describeItems(booking),
      location: describePlaces(booking),
      description: `Buchungsnummer ${booking.id}`,
    },
  ];
}

/**
 * An entry is first sent with the confirmation, and from then on with every mail, which updates or cancels it.
 * A request has none, so a release that is taken back cancels it too.
 */
export const entriesToMail = (changes: readonly BookingChange[]): CalendarEntry[] =>
  changes
    .filter(({ before, after }) => before?.state === 'confirmed' || after.state === 'confirmed')
    .flatMap(({ after }) => entryOfBooking(after.state === 'requested' ? { ...after, state: 'cancelled' } : after));
