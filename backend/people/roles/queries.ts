import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Role } from '#common/api/people/roles.ts';
import { notFound } from '#common/errors.ts';
import { mailsOfUsers } from '../users/queries.ts';
import { rolesTable, type RoleRow } from './tables.ts';

export async function getRole(db: TenantDb, id: string): Promise<RoleRow> {
  const role = await db.from(rolesTable).where({ id }).first();
  if (!role) throw notFound('Diese Rolle existiert nicht.');
  return role;
}

export async function presentRoles(db: Db, rows: readonly RoleRow[]): Promise<Role[]> {
  const mails = await mailsOfUsers(
    db,
    rows.map(({ ownerPk }) => ownerPk),
  );
  return rows.map(({ id, tenantId, name, grants, ownerPk, isBuiltIn, version }) => ({
    id,
    tenantId,
    name,
    ...fromJson(grants),
    ownerUserId: mails.get(ownerPk) ?? null,
    isBuiltIn: Boolean(isBuiltIn),
    version,
  }));
}
