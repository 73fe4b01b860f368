import { group as groupBy } from 'd3-array';
import type { Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { fromJson, type Flag, type Json } from '#backend/platform/db/table.ts';
import { combineRoles, hasAdminAccess, type Grants, type Permissions } from '#common/domain/permissions.ts';
import { groupMembersTable } from '../groups/tables.ts';
import { instanceTable } from '../instance/tables.ts';
import { presentUser } from '../users/presenter.ts';
import { usersTable, type UserRow } from '../users/tables.ts';
import { membersTable } from './tables.ts';

/** An assignment that a tenant made counts only there. */
export const groupIdsIn = (person: Person, tenantId: string): string[] =>
  person.groups.filter((group) => (group.tenantId ?? tenantId) === tenantId).map(({ groupId }) => groupId);

interface Membership {
  userPk: number;
  tenantId: string;
  isOwner: Flag;
  /** Of one role; null for a member who has none. */
  grants: Json<Grants> | null;
}

const membershipsOf = (db: Db, userPks: readonly number[]): Promise<Membership[]> =>
  db
    .acrossTenants(membersTable)
    .leftJoin('member_roles', { 'member_roles.tenantId': 'members.tenantId', 'member_roles.userPk': 'members.userPk' })
    .leftJoin('roles', 'roles.id', 'member_roles.roleId')
    .whereIn('members.userPk', userPks)
    .select<Membership[]>('members.userPk', 'members.tenantId', 'isOwner', 'grants');

const tenantPermissionsOf = (memberships: readonly Membership[]): Permissions['tenants'] =>
  [...groupBy(memberships, (row) => row.tenantId)].map(([tenantId, roles]) =>
    combineRoles(
      tenantId,
      roles.some(({ isOwner }) => isOwner),
      roles.flatMap(({ grants }) => (grants ? fromJson(grants) : [])),
    ),
  );

type Narrowing = (users: Query<UserRow>) => Query<UserRow>;

/** The persons that a query on the users finds. */
export async function findPersons(db: Db, narrow: Narrowing): Promise<Person[]> {
  const rows = await narrow(db.shared(usersTable)).select<
    (UserRow & { allMayCreateTenant: Flag; requiresSecondFactor: Flag })[]
  >(
    'users.*',
    db.knex.raw('? AS allMayCreateTenant', [db.shared(instanceTable).select('allowAllUsersToCreateTenant')]),
    db.knex.raw('? AS requiresSecondFactor', [db.shared(instanceTable).select('requiresSecondFactor')]),
  );
  if (rows.length === 0) return [];
  const pks = rows.map(({ pk }) => pk);
  const memberships = groupBy(await membershipsOf(db, pks), ({ userPk }) => userPk);
  const assignments = await db.shared(groupMembersTable).whereIn('userPk', pks).select('userPk', 'groupId', 'tenantId');
  const groups = groupBy(assignments, ({ userPk }) => userPk);
  return rows.map((row) => {
    const permissions = {
      instanceOwner: Boolean(row.isInstanceOwner),
      allowCreateTenant: Boolean(row.isInstanceOwner || row.mayCreateTenant || row.allMayCreateTenant),
      tenants: tenantPermissionsOf(memberships.get(row.pk) ?? []),
    };
    return {
      pk: row.pk,
      user: presentUser(row),
      permissions,
      groups: groups.get(row.pk) ?? [],
      isSecondFactorRequired:
        Boolean(row.requiresSecondFactor) && row.authType === 'local' && hasAdminAccess(permissions),
    };
  });
}

export const findPerson = async (db: Db, narrow: Narrowing): Promise<Person | null> =>
  (await findPersons(db, (users) => narrow(users).limit(1)))[0] ?? null;

export const findPersonByPk = (db: Db, pk: number): Promise<Person | null> =>
  findPerson(db, (users) => users.where({ pk }));
