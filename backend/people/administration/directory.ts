/** The installation's accounts, as those who manage them see them. */

import { group as groupBy } from 'd3-array';
import type { Knex } from 'knex';
import type { Context, SignedIn } from '#backend/platform/context.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { listOfRows, type PageQuery } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { ManagedUser, UserQuery } from '#common/api/people/users.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { groupMembersTable } from '../groups/tables.ts';
import { memberRolesTable, membersTable } from '../members/tables.ts';
import { presentUser } from '../users/presenter.ts';
import { usersTable, type UserRow } from '../users/tables.ts';

/** A program's token has a row among the users too, but is no account. */
const selectAccounts = (db: Db): Query<UserRow> => db.shared(usersTable).whereNot({ authType: 'token' });

/** The oldest account among the instance's owners that can sign in, which at first is the one made on the first run. */
export async function firstOwnerPk(db: Db): Promise<number | undefined> {
  const owners = db.shared(usersTable).where({ isInstanceOwner: 1, isVerified: 1, isSuspended: 0 });
  return (await owners.orderBy('pk').first('pk'))?.pk;
}

export async function presentManagedUsers(db: Db, rows: readonly UserRow[]): Promise<ManagedUser[]> {
  const pks = rows.map(({ pk }) => pk);
  const groups = await db.shared(groupMembersTable).whereIn('userPk', pks).whereNull('tenantId').orderBy('pk');
  const roles = await db.acrossTenants(memberRolesTable).whereIn('userPk', pks);
  const groupsOf = groupBy(groups, ({ userPk }) => userPk);
  const rolesOf = groupBy(roles, ({ userPk }) => userPk);
  const protectedPk = await firstOwnerPk(db);
  return rows.map((row) => ({
    ...presentUser(row),
    groups: (groupsOf.get(row.pk) ?? []).map(({ groupId }) => groupId),
    roles: (rolesOf.get(row.pk) ?? []).map(({ roleId }) => roleId),
    isProtected: row.pk === protectedPk,
  }));
}

export function listUsers(db: Db, query: Partial<UserQuery>): Promise<List<ManagedUser>> {
  const { search = '', sort = 'created', order } = query;
  const rows = selectAccounts(db);
  for (const pattern of patternsOf(search)) {
    rows.where(anyMatches(db.knex, ['mail', 'firstName', 'lastName', 'company'], pattern));
  }
  const present = (found: UserRow[]): Promise<ManagedUser[]> => presentManagedUsers(db, found);
  return listOfRows({ rows, orderBy: [sort === 'id' ? 'mail' : sort, 'pk'], direction: order, present }, query);
}

/** Citizens have accounts too, so a tenant's staff learn only of that tenant's members. */
export function listUserIds(
  { db, viewer: { permissions } }: SignedIn<Context>,
  query: PageQuery & { filterRoles?: string[] },
): Promise<List<string>> {
  const rows = selectAccounts(db);
  const roles = query.filterRoles?.length ? query.filterRoles : null;
  const holders: Knex.QueryBuilder = roles
    ? db.acrossTenants(memberRolesTable).whereIn('roleId', roles)
    : db.acrossTenants(membersTable);
  if (!permissions.instanceOwner) {
    const tenantIds = permissions.tenants.map(({ tenantId }) => tenantId);
    holders.whereIn(
      'tenantId',
      tenantIds.filter((tenantId) => hasAdminAccess(permissions, tenantId)),
    );
  }
  if (roles || !permissions.instanceOwner) rows.whereIn('pk', holders.select('userPk'));
  return listOfRows({ rows, orderBy: ['mail'], present: (found: UserRow[]) => found.map(({ mail }) => mail) }, query);
}
