import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { fieldProblem } from '#common/errors.ts';
import { groupsTable, type GroupRow } from './tables.ts';

/** The tenant's own groups and those of the instance. */
export const usableGroups = (db: TenantDb): Query<GroupRow> =>
  db.shared(groupsTable).where((either) => void either.where({ tenantId: db.tenantId }).orWhereNull('tenantId'));

/** Refuses a request whose `field` names a group that the tenant cannot use. */
export async function assertGroupsUsable(db: TenantDb, groupIds: readonly string[], field: string): Promise<void> {
  const found = groupIds.length > 0 ? await usableGroups(db).whereIn('id', groupIds).pluck('id') : [];
  if (groupIds.some((id) => !found.includes(id))) {
    throw fieldProblem(field, 'Eine der gewählten Benutzergruppen existiert nicht.', 'request.notFound');
  }
}
