import { isListedFor, mayReadHidden } from '#backend/offers/bookables/audience.ts';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { meetsRule } from '#common/domain/permissions.ts';
import { ownBookings } from '../records/ownership.ts';
import { bookingItemsTable, bookingsTable } from '../records/tables.ts';

/**
 * The offers that a clerk may see, oldest first. Whoever reads all bookings sees all of them. Whoever works only with
 * her own bookings sees, beside the offers that she manages, those on the portal and those that her bookings hold.
 */
export async function findVisibleBookables(context: StaffContext, { bookables }: Catalogue): Promise<BookableRecord[]> {
  const { db, tenant, viewer } = context;
  const all = [...bookables.values()];
  const isManaged = (offer: BookableRecord): boolean => mayReadHidden(viewer, offer);
  if (all.every(isManaged)) return all;
  if (!meetsRule(viewer.permissions, tenant.id, { area: 'manageBookings', actions: ['read', 'create'] }))
    return all.filter(isManaged);
  const own = db.from(bookingsTable).where(ownBookings(viewer.pk)).select('pk');
  const bookedIds = new Set(await db.from(bookingItemsTable).whereIn('bookingPk', own).distinct().pluck('bookableId'));
  const shown = new Set(
    all.filter((offer) => isManaged(offer) || isListedFor(offer, viewer) || bookedIds.has(offer.id)),
  );
  const addOnIds = new Set([...shown].flatMap((offer) => offer.checkoutBookableIds.map((link) => link.bookableId)));
  return all.filter((offer) => shown.has(offer) || addOnIds.has(offer.id));
}
