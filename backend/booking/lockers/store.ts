import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { applicationOf } from '#backend/people/tenants/settings.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import type { Services } from '#backend/platform/services.ts';
import type { LockerRental } from '#common/api/booking/bookings.ts';
import type { TenantSettings } from '#common/api/people/tenants.ts';
import { lockBookings } from '../records/lock.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsTable } from '../records/tables.ts';
import { Pareva } from './pareva.ts';
import { withRentals } from './plan.ts';

export function parevaOf({ settings, secrets }: Services, ofTenant: TenantSettings): Pareva {
  const { serverUrl = '', lockerId = '', user = '', password = '' } = applicationOf(ofTenant, 'pareva');
  return new Pareva(settings, { serverUrl, lockerId, user, password: secrets.open(password) });
}

/** Runs `work` with the booking locked. Answers undefined if there is none. */
export const withLockedBooking = <Result>(
  outer: TenantContext,
  id: string,
  work: (context: TenantContext, booking: BookingRecord, catalogue: Catalogue) => Promise<Result>,
): Promise<Result | undefined> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    return bookings[0] && work(context, bookings[0], catalogue);
  });

/** The booking keeps its version, so that an open form stays valid. */
async function storeRentals(
  { db }: TenantContext,
  booking: BookingRecord,
  lockerInfo: LockerRental[],
): Promise<BookingRecord> {
  await db
    .from(bookingsTable)
    .where({ pk: booking.pk })
    .update({ lockerInfo: toJson(lockerInfo) });
  return { ...booking, lockerInfo };
}

/** Gives the booking the rentals that a change of it would. */
export function planAnew(context: TenantContext, booking: BookingRecord, catalogue: Catalogue): Promise<BookingRecord> {
  const { after } = withRentals(context.tenant, catalogue, { before: booking, after: booking });
  return storeRentals(context, booking, after.lockerInfo);
}

/** Changes one rental, or with null removes it. */
export function storeRental(
  context: TenantContext,
  booking: BookingRecord,
  key: string,
  fields: Partial<LockerRental> | null,
): Promise<BookingRecord> {
  const lockerInfo = booking.lockerInfo.flatMap((rental) => {
    if (rental.key !== key) return rental;
    return fields ? { ...rental, ...fields, timeChanged: Date.now() } : [];
  });
  return storeRentals(context, booking, lockerInfo);
}
