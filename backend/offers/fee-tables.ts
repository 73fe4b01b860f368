/** The stored fee groups and schedules. They lie beside the folders, because the catalogue holds them. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { FeeGroup, FeeSchedule, FeeScheduleFields } from '#common/api/offers/fees.ts';

interface StoredRow {
  pk: number;
  id: string;
  tenantId: string;
  version: number;
}

export const feeGroupsTable = tenantTable<StoredRow & { name: string; isClaimable: Flag }>('fee_groups');
export const feeSchedulesTable = tenantTable<StoredRow & { fields: Json<FeeScheduleFields> }>('fee_schedules');

export async function readFeeGroups(db: TenantDb): Promise<FeeGroup[]> {
  const rows = await db.from(feeGroupsTable).orderBy('pk');
  return rows.map(({ id, name, isClaimable, version }) => ({ id, name, isClaimable: Boolean(isClaimable), version }));
}

/** The latest date first, and of two with the same date the one made later. An offer that was deleted is left out. */
export async function readFeeSchedules(db: TenantDb, bookableIds: ReadonlySet<string>): Promise<FeeSchedule[]> {
  const rows = await db.from(feeSchedulesTable).orderBy('pk', 'desc');
  return rows
    .map(({ id, fields, version }) => ({ id, ...fromJson(fields), version }))
    .map((schedule) => ({ ...schedule, bookableIds: schedule.bookableIds.filter((id) => bookableIds.has(id)) }))
    .toSorted((a, b) => b.validFrom.localeCompare(a.validFrom));
}
