import { isAllowed } from '#backend/authorize.ts';
import type { StaffContext } from '#backend/context.ts';
import { countOf } from '#backend/http/paging.ts';
import { unique } from '#common/collections.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { catalogueOf, type BookableRecord } from './catalogue.ts';
import { bookablesTable } from './tables.ts';

/** Whoever works with bookings has to see what can be booked. */
export function maySeeBookable(context: StaffContext, bookable: BookableRecord): boolean {
  const { permissions } = context.viewer;
  const worksWithBookings = (['read', 'create'] as const).some(
    (action) => reachOf(permissions, context.tenant.id, 'manageBookings', action) !== 'none',
  );
  return worksWithBookings || isAllowed(context, 'manageBookables', 'read', bookable.ownerPk);
}

export async function labelsInUse({ db }: StaffContext, kind: 'tags' | 'flags'): Promise<string[]> {
  const { bookables } = await catalogueOf(db);
  return unique([...bookables.values()].flatMap((bookable) => bookable[kind])).toSorted((a, b) =>
    a.localeCompare(b, 'de'),
  );
}

/** The quota is per tenant. */
export async function hasRoomForPublicBookable({ db, services }: StaffContext): Promise<boolean> {
  const { maxPublicBookables } = services.settings;
  return (
    maxPublicBookables === null || (await countOf(db.from(bookablesTable).where({ isPublic: 1 }))) < maxPublicBookables
  );
}
