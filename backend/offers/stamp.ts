/** Each server keeps a tenant's catalogue in memory. This stamp says whether that copy still holds. */

import { randomUUID } from 'node:crypto';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { tenantTable } from '#backend/platform/db/table.ts';

/** A row per tenant, whose random stamp changes with every change to its bookables. */
export const cataloguesTable = tenantTable<{ tenantId: string; stamp: string }>('catalogues');

/** Call it after changing anything that a catalogue holds, in the same transaction. */
export async function renewCatalogue(db: TenantDb): Promise<void> {
  await db.from(cataloguesTable).update({ stamp: randomUUID() });
}

/** Makes changes to one tenant's catalogue wait for each other. It comes before the locks on bookables. */
export async function lockStamp(db: TenantDb): Promise<void> {
  await db.from(cataloguesTable).forUpdate().first('stamp');
}

/** For a new tenant. */
export async function addCatalogue(db: TenantDb): Promise<void> {
  await db.insert(cataloguesTable, [{ stamp: randomUUID() }]);
}
