import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { groupMembersTable, type GroupMemberRow } from './tables.ts';

/** The assignments to groups that count in this tenant: its own and the instance's. */
export const assignmentsIn = (db: TenantDb): Query<GroupMemberRow> =>
  db.shared(groupMembersTable).where((either) => void either.where({ tenantId: db.tenantId }).orWhereNull('tenantId'));

/** The groups that users are in here, by the users' keys. */
export async function groupIdsOfUsers(
  db: TenantDb,
  pks: readonly (number | null)[],
): Promise<Map<number | null, string[]>> {
  const wanted = uniq(pks.filter((pk) => pk !== null));
  const rows = wanted.length > 0 ? await assignmentsIn(db).whereIn('userPk', wanted) : [];
  return new Map(
    [...groupBy(rows, (row) => row.userPk)].map(([pk, own]) => [pk, uniq(own.map(({ groupId }) => groupId))]),
  );
}
