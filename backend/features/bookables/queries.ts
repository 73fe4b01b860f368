import { isAllowed } from '#backend/authorize.ts';
import type { StaffContext } from '#backend/context.ts';
import { countOf } from '#backend/http/paging.ts';
import { reachOf } from '#common/domain/permissions.ts';
import type { BookableRecord, Catalogue } from './catalogue.ts';
import { labelsOf, type Labels } from './labels.ts';
import { bookablesTable } from './tables.ts';

/** Whoever works with bookings has to see what can be booked. */
export function maySeeBookable(context: StaffContext, bookable: BookableRecord): boolean {
  const { permissions } = context.viewer;
  const worksWithBookings = (['read', 'create'] as const).some(
    (action) => reachOf(permissions, context.tenant.id, 'manageBookings', action) !== 'none',
  );
  return worksWithBookings || isAllowed(context, 'manageBookables', 'read', bookable.ownerPk);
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
