import type { Person } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { isOfferedTo, mayReadHidden } from '../bookables/audience.ts';
import { catalogueAt, unknownBookable, type BookableRecord, type Catalogue } from '../bookables/catalogue.ts';
import { cataloguesTable } from '../stamp.ts';
import type { Shop } from './presenter.ts';

export async function shopsOfAllTenants(db: Db): Promise<Shop[]> {
  const rows = await db
    .acrossTenants(cataloguesTable)
    .join('tenants', 'tenants.id', 'catalogues.tenantId')
    .select<{ tenantId: string; stamp: string; name: string }[]>('tenantId', 'stamp', 'name');
  return Promise.all(
    rows.map(async ({ tenantId, stamp, name }) => ({
      tenantName: name,
      catalogue: await catalogueAt(db.forTenant(tenantId), stamp),
    })),
  );
}

/** The shop of whichever tenant has this offer. */
export async function shopWith(db: Db, offerId: string): Promise<Shop> {
  const shop = (await shopsOfAllTenants(db)).find(({ catalogue }) => catalogue.bookables.has(offerId));
  if (!shop) throw unknownBookable('id');
  return shop;
}

/** What a visitor may not see does not exist for them. Staff who may read it can look at it before it is public. */
export function getOffer({ bookables }: Catalogue, id: string, viewer: Person | null): BookableRecord {
  const bookable = bookables.get(id);
  const isStaff = viewer !== null && bookable !== undefined && mayReadHidden(viewer, bookable);
  if (!bookable || !(isStaff || isOfferedTo(bookable, viewer, bookables.values()))) throw unknownBookable('id');
  return bookable;
}
