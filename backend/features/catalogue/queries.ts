import type { Context } from '#backend/context.ts';
import type { Db } from '#backend/db/db.ts';
import type { Offer, OfferFilter } from '#common/api/catalogue.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { isListedFor, isOfferedTo } from '../bookables/audience.ts';
import { catalogueAt, unknownBookable, type BookableRecord, type Catalogue } from '../bookables/catalogue.ts';
import { cataloguesTable } from '../bookables/tables.ts';
import { hasSaleEnded } from '../events/sales.ts';
import type { Person } from '../users/person.ts';
import { presentOffer, type Shop } from './presenter.ts';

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

function matchesFilter(bookable: BookableRecord, { type, tags = [], search }: OfferFilter): boolean {
  const { title, plainDescription, location, flags } = bookable;
  return (
    (type?.includes(bookable.type) ?? true) &&
    tags.every((tag) => bookable.tags.includes(tag)) &&
    (!search || matchesSearch(search, [title, plainDescription, location, ...bookable.tags, ...flags]))
  );
}

const byTitle = new Intl.Collator('de', { numeric: true });

export const listOffers = ({ viewer }: Context, shops: readonly Shop[], filter: OfferFilter): Offer[] =>
  shops
    .flatMap((shop) =>
      [...shop.catalogue.bookables.values()]
        .filter(
          (bookable) => isListedFor(bookable, viewer) && !hasSaleEnded(bookable) && matchesFilter(bookable, filter),
        )
        .map((bookable) => presentOffer(bookable, shop, viewer)),
    )
    .toSorted((a, b) => byTitle.compare(a.title, b.title));

/** What a visitor may not see does not exist for them. The tenant's staff can look at it before it is public. */
export function getOffer({ bookables }: Catalogue, id: string, viewer: Person | null): BookableRecord {
  const bookable = bookables.get(id);
  const isStaff = viewer !== null && bookable !== undefined && hasAdminAccess(viewer.permissions, bookable.tenantId);
  if (!bookable || !(isStaff || isOfferedTo(bookable, viewer, bookables.values()))) throw unknownBookable('id');
  return bookable;
}
