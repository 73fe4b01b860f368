import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { lockBookings } from '../records/lock.ts';
import { getBooking, mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { assertSeen } from '../records/transitions.ts';
import { getSeries } from './queries.ts';

/** Locks all dates of a booking's series, so that they can follow it. The clerk must have seen it and may change it. */
export async function lockWithModelDate(
  context: TenantContext,
  id: string,
  version: number | undefined,
): Promise<{ catalogue: Catalogue; model: BookingRecord; bookings: BookingRecord[] }> {
  const { db } = context;
  const seen = await getBooking(context, id);
  const dates = seen.recurringBookingId ? (await getSeries(db, seen.recurringBookingId)).bookings : [seen];
  const { catalogue, bookings } = await lockBookings(
    db,
    dates.map((date) => date.id),
  );
  const model = mustExist(bookings.find(({ pk }) => pk === seen.pk));
  authorizeOnBooking(context, 'update', model);
  assertSeen(model, version);
  return { catalogue, model, bookings };
}
