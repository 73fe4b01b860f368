import { group as groupBy } from 'd3-array';
import type { Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { fromJson, type Flag, type Json } from '#backend/platform/db/table.ts';
import { combineRoles, hasAdminAccess, type Grants, type Permissions } from '#common/domain/permissions.ts';
import { presentUser } from '../users/presenter.ts';
import { usersTable, type UserRow } from '../users/tables.ts';

/** An assignment that a tenant made counts only there. */
export const groupIdsIn = (person: Person, tenantId: string): string[] =>
  person.groups.filter((group) => (group.tenantId ?? tenantId) === tenantId).map(({ groupId }) => groupId);

interface Membership {
  tenantId: string;
  isOwner: Flag;
  /** Of one role; null for a member who has none. */
  grants: Json<Grants> | null;
}

interface PersonRow extends UserRow {
  allMayCreateTenant: Flag;
  requiresSecondFactor: Flag;
  memberships: Json<Membership[]> | null;
  assignments: Json<Person['groups']> | null;
}

/** Every request of someone who is signed in reads this, so it is one statement. */
const PERSON_COLUMNS = `users.*,
  (SELECT allowAllUsersToCreateTenant FROM instance) AS allMayCreateTenant,
  (SELECT requiresSecondFactor FROM instance) AS requiresSecondFactor,
  (SELECT CONCAT('[', GROUP_CONCAT(JSON_OBJECT('tenantId', members.tenantId, 'isOwner', isOwner, 'grants', grants) ORDER BY members.tenantId), ']')
    FROM members
    LEFT JOIN member_roles ON member_roles.tenantId = members.tenantId AND member_roles.userPk = members.userPk
    LEFT JOIN roles ON roles.id = member_roles.roleId
    WHERE members.userPk = users.pk) AS memberships,
  (SELECT CONCAT('[', GROUP_CONCAT(JSON_OBJECT('groupId', groupId, 'tenantId', tenantId)), ']')
    FROM group_members WHERE group_members.userPk = users.pk) AS assignments`;

const tenantPermissionsOf = (memberships: readonly Membership[]): Permissions['tenants'] =>
  [...groupBy(memberships, (row) => row.tenantId)].map(([tenantId, roles]) =>
    combineRoles(
      tenantId,
      roles.some(({ isOwner }) => isOwner),
      roles.flatMap(({ grants }) => (grants ? fromJson(grants) : [])),
    ),
  );

type Narrowing = (users: Query<UserRow>) => Query<UserRow>;

export const selectPersonRows = <Joined extends object>(db: Db, narrow: Narrowing): Promise<(PersonRow & Joined)[]> =>
  narrow(db.shared(usersTable)).select(db.knex.raw(PERSON_COLUMNS)) as Promise<(PersonRow & Joined)[]>;

export function buildPerson(row: PersonRow): Person {
  const permissions = {
    instanceOwner: Boolean(row.isInstanceOwner),
    allowCreateTenant: Boolean(row.isInstanceOwner || row.mayCreateTenant || row.allMayCreateTenant),
    tenants: tenantPermissionsOf(fromJson(row.memberships ?? '[]')),
  };
  return {
    pk: row.pk,
    user: presentUser(row),
    permissions,
    groups: fromJson(row.assignments ?? '[]'),
    isSecondFactorRequired:
      Boolean(row.requiresSecondFactor) && row.authType === 'local' && hasAdminAccess(permissions),
  };
}

/** The persons that a query on the users finds. */
export const findPersons = async (db: Db, narrow: Narrowing): Promise<Person[]> =>
  (await selectPersonRows(db, narrow)).map(buildPerson);

export const findPerson = async (db: Db, narrow: Narrowing): Promise<Person | null> =>
  (await findPersons(db, (users) => narrow(users).limit(1)))[0] ?? null;

export const findPersonByPk = (db: Db, pk: number): Promise<Person | null> =>
  findPerson(db, (users) => users.where({ pk }));
