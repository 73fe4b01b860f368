import { randomUUID } from 'node:crypto';
import * as Type from 'typebox';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { grantFields, type RoleInput } from '#common/api/people/roles.ts';
import { grantableInterfaces, grantsWhere, mayGrant, type Grants } from '#common/domain/permissions.ts';
import { interfaceLabels } from '#common/domain/role-labels.ts';
import { notFound, Problem } from '#common/errors.ts';
import { dropRoleMappings, lockInstance } from '../instance/commands.ts';
import { getRole } from './queries.ts';
import { rolesTable, type RoleRow } from './tables.ts';

const AUDITED = Type.Object({ name: Type.String({ title: 'Name' }), ...grantFields });

const readable = (name: string, grants: Grants): object => ({
  name,
  ...grants,
  adminInterfaces: grants.adminInterfaces.map((screen) => interfaceLabels[screen]),
});

export async function addBuiltInRole(db: TenantDb): Promise<void> {
  const grants = grantsWhere(() => true, { adminInterfaces: [...grantableInterfaces] });
  await db.insert(rolesTable, [
    { id: randomUUID(), name: 'Administration', grants: toJson(grants), isBuiltIn: 1, ownerPk: null, version: 1 },
  ]);
}

/** Taking a right away counts like granting it, or a clerk could strip those above them. */
export function assertMayGrant({ viewer, tenant }: StaffContext, name: string, grants: Grants): void {
  if (mayGrant(viewer.permissions, tenant.id, grants)) return;
  throw new Problem('auth.forbidden', { detail: `Die Rolle „${name}“ enthält Rechte, die Sie selbst nicht haben.` });
}

function assertMayChange(context: StaffContext, role: RoleRow, action: 'update' | 'delete'): void {
  authorize(context, 'manageRoles', action, role.ownerPk);
  if (role.isBuiltIn) throw new Problem('role.builtIn');
  assertMayGrant(context, role.name, fromJson(role.grants));
}

export const saveRole = (outer: StaffContext, input: RoleInput): Promise<RoleRow> =>
  inTransaction(outer, async (context) => {
    const { db, tenant, viewer } = context;
    if (input.tenantId && input.tenantId !== tenant.id)
      throw notFound('Diese Rolle gehört zu einem anderen Mandanten.');
    await lockInstance(db);
    const stored = input.id ? await getRole(db, input.id) : null;
    if (stored) {
      assertMayChange(context, stored, 'update');
      assertCurrent(stored, input);
    } else {
      authorize(context, 'manageRoles', 'create');
    }

    const { name } = input;
    const grants = grantsWhere(
      (area, level) =>
        (input[area] ?? (area === 'manageFinances' ? input.manageBookings : undefined))?.[level] ?? false,
      {
        adminInterfaces: grantableInterfaces.filter((screen) => input.adminInterfaces?.includes(screen)),
        freeBookings: input.freeBookings ?? false,
      },
    );
    assertMayGrant(context, name, grants);

    const id = stored?.id ?? randomUUID();
    const columns = { name, grants: toJson(grants), version: (stored?.version ?? 0) + 1 };
    if (stored) await db.from(rolesTable).where({ id }).update(columns);
    else await db.insert(rolesTable, [{ id, ...columns, isBuiltIn: 0, ownerPk: viewer.pk }]);
    const before = stored ? readable(stored.name, fromJson(stored.grants)) : { name };
    await recordHistory(context, [
      {
        action: stored ? 'role.updated' : 'role.created',
        subjectId: id,
        note: name,
        changes: changesBetween(AUDITED, before, readable(name, grants)),
      },
    ]);
    return getRole(db, id);
  });

export const deleteRole = (outer: StaffContext, id: string, seen: { version?: number } = {}): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    await lockInstance(db);
    const role = await getRole(db, id);
    assertMayChange(context, role, 'delete');
    assertCurrent(role, seen);
    await db.from(rolesTable).where({ id }).delete();
    await dropRoleMappings(db, ({ tenantRoleId }) => tenantRoleId === role.id);
    await recordHistory(context, [{ action: 'role.deleted', subjectId: role.id, note: role.name }]);
  });
