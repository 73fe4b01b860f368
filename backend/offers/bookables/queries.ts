import { ownBookings } from '#backend/booking/records/ownership.ts';
import { bookingItemsTable, bookingsTable } from '#backend/booking/records/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { meetsRule } from '#common/domain/permissions.ts';
import { isListedFor, mayReadHidden } from './audience.ts';
import type { BookableRecord, Catalogue } from './catalogue.ts';
import { labelsOf, type Labels } from './labels.ts';
import { bookablesTable } from './tables.ts';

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

export const labelsInUse = ({ bookables }: Catalogue): Labels => labelsOf([...bookables.values()]);

/** The quota is per tenant. */
export async function hasRoomForPublicBookable({ db, services }: StaffContext, count = 1): Promise<boolean> {
  const { maxPublicBookables } = services.settings;
  return (
    maxPublicBookables === null ||
    (await countOf(db.from(bookablesTable).where({ isPublic: 1 }))) + count <= maxPublicBookables
  );
}
