import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Context } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { fillAddress } from '#common/domain/tenant-address.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import { notFound } from '#common/errors.ts';
import { tenantsTable, type TenantRow } from './tables.ts';

/** A setting or an application that was added after the tenant's last save has its default. */
export function tenantOfRow(row: TenantRow): TenantRecord {
  const stored = { ...defaultTenantSettings, ...fromJson(row.settings) };
  const applications = defaultTenantSettings.applications.map(
    (usual) => stored.applications.find(({ id }) => id === usual.id) ?? usual,
  );
  return { ...row, settings: { ...stored, ...fillAddress(stored, row.location), applications } };
}

export async function getTenant(db: Db, id: string): Promise<TenantRecord> {
  const row = await db.shared(tenantsTable).where({ id }).first();
  // The comparison in SQL ignores spaces at the end.
  if (row?.id !== id) throw notFound('Dieser Mandant existiert nicht.');
  return tenantOfRow(row);
}

export async function hasRoomForTenant({ db, services }: Context): Promise<boolean> {
  const { maxTenants } = services.settings;
  return maxTenants === null || (await countOf(db.shared(tenantsTable))) < maxTenants;
}
