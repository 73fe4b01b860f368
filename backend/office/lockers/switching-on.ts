/** Lockers that are switched on reach the bookings that stand already, whose bookers would else find out at the door. */

import { lockerJob } from '#backend/booking/lockers/job.ts';
import { unitsOf } from '#backend/booking/lockers/plan.ts';
import { catalogueOf, type BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import { occupancyTable } from '#backend/offers/occupancy/tables.ts';
import { applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { TenantSettings } from '#common/api/people/tenants.ts';
import { importedTable } from '../imported-records.ts';

const rentsLockers = (settings: TenantSettings): boolean => applicationOf(settings, 'pareva').active;
const hasLockers = (offer: BookableRecord): boolean => unitsOf(offer).length > 0;

async function queueStandingBookings({ db }: TenantContext, offers: readonly BookableRecord[]): Promise<void> {
  // An imported booking may have its compartment from the system that it came from.
  const imported = db.from(importedTable).whereNotNull('bookingPk').select('bookingPk');
  const bookingIds = await db
    .from(occupancyTable)
    .join('bookings', 'bookings.pk', 'occupancy.bookingPk')
    .whereIn(
      'occupancy.bookableId',
      offers.map(({ id }) => id),
    )
    .where('occupancy.timeEnd', '>', Date.now())
    .whereNotIn('occupancy.bookingPk', imported)
    .distinct()
    .pluck<string[]>('bookings.id');
  await enqueue(
    db,
    lockerJob,
    bookingIds.map((bookingId) => ({ payload: { bookingId, plansAnew: true } })),
  );
}

/** The context holds the tenant as it was saved. */
export async function followTenantLockers(context: TenantContext, before: TenantSettings): Promise<void> {
  if (rentsLockers(before) || !rentsLockers(context.tenant.settings)) return;
  const { bookables } = await catalogueOf(context.db);
  await queueStandingBookings(context, [...bookables.values()].filter(hasLockers));
}

export async function followOfferLockers(
  context: TenantContext,
  before: BookableRecord,
  after: BookableRecord,
): Promise<void> {
  if (rentsLockers(context.tenant.settings) && !hasLockers(before) && hasLockers(after)) {
    await queueStandingBookings(context, [after]);
  }
}
