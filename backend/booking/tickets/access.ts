/** Who sees a booking's tickets. */

import type { TenantContext } from '#backend/platform/context.ts';
import type { Services } from '#backend/platform/services.ts';
import { digestOf, digestWithKey } from '#backend/platform/tokens.ts';
import { holdsOrderKey } from '../records/order-key.ts';
import { findBookings, mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { mayOnBooking } from '../records/rights.ts';

/** Buyers pass this link on to those who come with them, so it opens the tickets and nothing else. It ends with their holder. */
export const signTicketKey = ({ settings }: Services, { id, mail }: BookingRecord): string =>
  digestWithKey(settings.secretKey, 'tickets', id, mail);

/** A wrong key gets the same answer as an unknown number. */
export async function getBookingOfTickets(context: TenantContext, id: string, key = ''): Promise<BookingRecord> {
  const booking = mustExist((await findBookings(context.db, [id]))[0]);
  const isAdmitted =
    mayOnBooking(context, 'read', booking) ||
    holdsOrderKey(context, booking, key) ||
    digestOf(key) === digestOf(signTicketKey(context.services, booking));
  return mustExist(isAdmitted ? booking : undefined);
}
