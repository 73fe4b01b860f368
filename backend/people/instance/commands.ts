import type { Db } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import type { RoleMapping } from '#common/api/people/instance.ts';
import { getInstance, type InstanceRecord } from './queries.ts';
import { instanceTable } from './tables.ts';

export async function storeInstance(
  db: Db,
  { settings, allowAllUsersToCreateTenant, requiresSecondFactor, version }: InstanceRecord,
): Promise<void> {
  await db.shared(instanceTable).update({
    settings: toJson(settings),
    allowAllUsersToCreateTenant: toFlag(allowAllUsersToCreateTenant),
    requiresSecondFactor: toFlag(requiresSecondFactor),
    version,
  });
}

/** For a role or a tenant that goes. The caller holds the lock on the instance. */
export async function dropRoleMappings(db: Db, isDropped: (mapping: RoleMapping) => boolean): Promise<void> {
  const instance = await getInstance(db);
  const roleMapping = instance.settings.applications[0]?.roleMapping;
  if (!roleMapping?.roles.some(isDropped)) return;
  roleMapping.roles = roleMapping.roles.filter((mapping) => !isDropped(mapping));
  await storeInstance(db, { ...instance, version: instance.version + 1 });
}

/** Serialises changes that are checked against the whole installation, such as a quota. It comes before any other lock. */
export async function lockInstance(db: Db): Promise<void> {
  await db.shared(instanceTable).increment('lockCount');
}
