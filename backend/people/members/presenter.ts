import { group as groupBy } from 'd3-array';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Members } from '#common/api/people/members.ts';
import { mayGrant } from '#common/domain/permissions.ts';
import { assignmentsIn } from '../groups/assignments.ts';
import { rolesTable } from '../roles/tables.ts';
import { membersOf } from './queries.ts';
import { membersTable } from './tables.ts';

/** Someone without the right to read all members sees only themselves. */
export async function presentMembers(context: StaffContext): Promise<Members> {
  const { db, tenant, viewer } = context;
  const members = (await membersOf(db, [tenant.id])).filter(({ userPk }) =>
    isAllowed(context, 'manageUsers', 'read', userPk),
  );
  const roles = await db.from(rolesTable).orderBy('name');
  const assignments = await assignmentsIn(db).whereIn('userPk', db.from(membersTable).select('userPk'));
  const assignmentsOf = groupBy(assignments, ({ userPk }) => userPk);
  const groupsOf = (userPk: number, tenantId: string | null): string[] =>
    (assignmentsOf.get(userPk) ?? []).filter((row) => row.tenantId === tenantId).map(({ groupId }) => groupId);

  return {
    users: members.map((member) => ({
      userId: member.userId,
      name: member.name,
      roles: member.roles,
      mappedRoles: member.mappedRoles,
      groups: groupsOf(member.userPk, tenant.id),
      instanceGroups: groupsOf(member.userPk, null),
      isOwner: member.isOwner,
    })),
    owner: members.filter(({ isOwner }) => isOwner).map(({ userId }) => userId),
    roles: roles.map(({ id, name, grants }) => ({
      id,
      name,
      mayAssign: mayGrant(viewer.permissions, tenant.id, fromJson(grants)),
    })),
  };
}
