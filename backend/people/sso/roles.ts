import { uniq } from 'es-toolkit';
import type { Context } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { changeOfChoice } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { groupMembersTable } from '../groups/tables.ts';
import { getInstance } from '../instance/queries.ts';
import { activeKeycloak } from '../instance/settings.ts';
import { memberRolesTable, membersTable, type MemberRoleRow } from '../members/tables.ts';
import { rolesTable } from '../roles/tables.ts';

async function leaveUnlessNeeded(db: TenantDb, userPk: number): Promise<void> {
  if (await db.shared(groupMembersTable).where({ userPk, tenantId: db.tenantId }).first('pk')) return;
  await db.from(membersTable).where({ userPk, isOwner: 0 }).delete();
}

async function mapInTenant(
  context: Context & { db: TenantDb },
  userPk: number,
  held: readonly MemberRoleRow[],
  wanted: readonly string[],
): Promise<void> {
  const { db } = context;
  const before = held.map(({ roleId }) => roleId);
  const going = held.filter(({ roleId, isMapped }) => isMapped && !wanted.includes(roleId)).map(({ roleId }) => roleId);
  const coming = wanted.filter((roleId) => !before.includes(roleId));
  if (going.length === 0 && coming.length === 0) return;

  if (!(await db.from(membersTable).where({ userPk }).first())) await db.insert(membersTable, [{ userPk, isOwner: 0 }]);
  await db.from(memberRolesTable).where({ userPk }).whereIn('roleId', going).delete();
  await db.insert(
    memberRolesTable,
    coming.map((roleId) => ({ userPk, roleId, isMapped: 1 })),
  );
  const after = [...before.filter((roleId) => !going.includes(roleId)), ...coming];
  if (after.length === 0) await leaveUnlessNeeded(db, userPk);

  const roles = await db.from(rolesTable).select('id', 'name');

  const changes = changeOfChoice('Rollen', roles, before, after);
  await recordHistory(context, [
    { action: 'member.updated', subjectId: String(userPk), note: 'Single Sign-on', changes },
  ]);
}

/** Gives and takes the roles that follow the provider's. Those given by hand stay. The caller holds the instance's lock. */
export async function mapRoles(context: Context, userPk: number, providerRoles: readonly string[]): Promise<void> {
  const { db } = context;
  const mapping = activeKeycloak((await getInstance(db)).settings)?.roleMapping;
  const wanted = mapping?.active
    ? mapping.roles.filter(({ keycloakRole }) => providerRoles.includes(keycloakRole))
    : [];
  const held = await db.acrossTenants(memberRolesTable).where({ userPk });
  for (const id of uniq([...wanted, ...held].map(({ tenantId }) => tenantId))) {
    await mapInTenant(
      { ...context, db: db.forTenant(id) },
      userPk,
      held.filter(({ tenantId }) => tenantId === id),
      uniq(wanted.filter(({ tenantId }) => tenantId === id).map(({ tenantRoleId }) => tenantRoleId)),
    );
  }
}
