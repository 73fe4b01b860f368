import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { tenantsTable, type TenantRow } from './tables.ts';

const toRow = (tenant: TenantRecord): TenantRow => ({ ...tenant, settings: toJson(tenant.settings) });

export async function addTenant(db: Db, tenant: TenantRecord): Promise<void> {
  await db.insertShared(tenantsTable, [toRow(tenant)]);
}

export async function updateTenant(db: Db, tenant: TenantRecord): Promise<void> {
  await db.shared(tenantsTable).where({ id: tenant.id }).update(toRow(tenant));
}

/** Holds up every new row that refers to the tenant. */
export async function lockTenant(db: Db, id: string): Promise<void> {
  await db.shared(tenantsTable).where({ id }).increment('version');
}

export async function removeTenant(db: Db, id: string): Promise<void> {
  await db.shared(tenantsTable).where({ id }).delete();
}
