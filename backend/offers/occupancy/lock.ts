import { uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import { capacityOf } from '#common/domain/capacity.ts';
import { catalogueOf, type Catalogue } from '../bookables/catalogue.ts';
import { locksTable } from '../bookables/tables.ts';

function lockIdsOf(catalogue: Catalogue, bookableIds: readonly string[]): string[] {
  const known = uniq(bookableIds).flatMap((id) => catalogue.bookables.get(id) ?? []);
  return uniq(known.flatMap((bookable) => capacityOf(bookable, catalogue).lockIds));
}

/**
 * Locks all that booking these bookables could collide on, and answers the catalogue as it is under that lock.
 *
 * Locks are taken in one order: instance, catalogue, bookables by id, bookings by key, coupon, number counter.
 * This one is taken by writing, because a multi-primary cluster sees only writes.
 */
export async function lockBookables(db: TenantDb, bookableIds: readonly string[]): Promise<Catalogue> {
  const locked = lockIdsOf(await catalogueOf(db), bookableIds);
  await db.from(locksTable).whereIn('bookableId', locked).orderBy('bookableId').increment('lockCount');

  // The parts may have changed while we waited, and with them what has to be locked.
  const catalogue = await catalogueOf(db);
  if (lockIdsOf(catalogue, bookableIds).some((id) => !locked.includes(id))) throw new RetryTransaction();
  return catalogue;
}
