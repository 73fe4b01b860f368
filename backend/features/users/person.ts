import type { Db, Query } from '#backend/db/db.ts';
import { fromJson, type Flag, type Json } from '#backend/db/table.ts';
import type { User } from '#common/api/users.ts';
import { groupBy } from '#common/collections.ts';
import { combineRoles, type Grants, type Permissions } from '#common/domain/permissions.ts';
import { groupMembersTable, type GroupMemberRow } from '../groups/tables.ts';
import { instanceTable } from '../instance/tables.ts';
import { membersTable } from '../members/tables.ts';
import { presentUser } from './presenter.ts';
import { usersTable, type UserRow } from './tables.ts';

/** A user with all that decides what they may do: the one who asks, or the one who is booked for. */
export interface Person {
  pk: number;
  user: User;
  permissions: Permissions;
  groups: Pick<GroupMemberRow, 'groupId' | 'tenantId'>[];
}

/** An assignment that a tenant made counts only there. */
export const groupIdsIn = (person: Person, tenantId: string): string[] =>
  person.groups.filter((group) => (group.tenantId ?? tenantId) === tenantId).map(({ groupId }) => groupId);

async function tenantPermissionsOf(db: Db, userPk: number): Promise<Permissions['tenants']> {
  const rows = await db
    .acrossTenants(membersTable)
    .leftJoin('member_roles', { 'member_roles.tenantId': 'members.tenantId', 'member_roles.userPk': 'members.userPk' })
    .leftJoin('roles', 'roles.id', 'member_roles.roleId')
    .where('members.userPk', userPk)
    .select<{ tenantId: string; isOwner: Flag; grants: Json<Grants> | null }[]>(
      'members.tenantId',
      'isOwner',
      'grants',
    );
  return [...groupBy(rows, (row) => row.tenantId)].map(([tenantId, roles]) =>
    combineRoles(
      tenantId,
      roles.some(({ isOwner }) => isOwner),
      roles.flatMap(({ grants }) => (grants ? fromJson(grants) : [])),
    ),
  );
}

/** The person that a query on the users finds. */
export async function findPerson(db: Db, narrow: (users: Query<UserRow>) => Query<UserRow>): Promise<Person | null> {
  const row = await narrow(db.shared(usersTable)).first<(UserRow & { allMayCreateTenant: Flag }) | undefined>(
    'users.*',
    db.knex.raw('? AS allMayCreateTenant', [db.shared(instanceTable).select('allowAllUsersToCreateTenant')]),
  );
  if (!row) return null;
  return {
    pk: row.pk,
    user: presentUser(row),
    permissions: {
      instanceOwner: Boolean(row.isInstanceOwner),
      allowCreateTenant: Boolean(row.isInstanceOwner || row.mayCreateTenant || row.allMayCreateTenant),
      tenants: await tenantPermissionsOf(db, row.pk),
    },
    groups: await db.shared(groupMembersTable).where({ userPk: row.pk }).select('groupId', 'tenantId'),
  };
}

export const findPersonByPk = (db: Db, pk: number): Promise<Person | null> =>
  findPerson(db, (users) => users.where({ pk }));
