import { inTransaction, type Context } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { changesBetween } from '#backend/platform/history/changes.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { assertMailAccountComplete } from '#backend/platform/mail/account.ts';
import { assertMailTemplateWorks } from '#backend/platform/mail/trial.ts';
import { Instance, type InstanceInput, type RoleMapping } from '#common/api/people/instance.ts';
import { fieldProblem } from '#common/errors.ts';
import { lockInstance, storeInstance } from '../instance/commands.ts';
import { getInstance, type InstanceRecord } from '../instance/queries.ts';
import { mergeInstanceSettings } from '../instance/settings.ts';
import { rolesTable } from '../roles/tables.ts';
import { userPksOf } from '../users/queries.ts';
import { usersTable } from '../users/tables.ts';

const USER_LISTS = [
  { field: 'ownerUserIds', column: 'isInstanceOwner', added: 'user.madeOwner', removed: 'user.demoted' },
  {
    field: 'allowedUsersToCreateTenant',
    column: 'mayCreateTenant',
    added: 'user.allowedTenants',
    removed: 'user.deniedTenants',
  },
] as const;

async function replaceUserLists(context: Context, input: InstanceInput): Promise<void> {
  const { db } = context;
  for (const { field, column, added, removed } of USER_LISTS) {
    const mails = input[field];
    if (!mails) continue;
    const wanted = await userPksOf(db, mails, field);
    const held = await db.shared(usersTable).where(column, 1).pluck('pk');
    const coming = wanted.filter((pk) => !held.includes(pk));
    const going = held.filter((pk) => !wanted.includes(pk));
    await db.shared(usersTable).whereIn('pk', coming).update(column, 1);
    await db.shared(usersTable).whereIn('pk', going).update(column, 0);
    await recordHistory(context, [
      ...coming.map((pk) => ({ action: added, subjectId: String(pk) })),
      ...going.map((pk) => ({ action: removed, subjectId: String(pk) })),
    ]);
  }
  if (!(await db.shared(usersTable).where({ isInstanceOwner: 1, isVerified: 1, isSuspended: 0 }).first('pk'))) {
    throw fieldProblem('ownerUserIds', 'Die Instanz braucht einen Besitzer, der sich anmelden kann.', 'owner.last');
  }
}

async function assertMappedRolesExist(db: Db, mappings: readonly RoleMapping[]): Promise<void> {
  const ids = mappings.map(({ tenantRoleId }) => tenantRoleId);
  const roles = await db.acrossTenants(rolesTable).whereIn('id', ids).select('id', 'tenantId');
  const index = mappings.findIndex(
    ({ tenantId, tenantRoleId }) => !roles.some((role) => role.id === tenantRoleId && role.tenantId === tenantId),
  );
  if (index >= 0) {
    const field = `applications.0.roleMapping.roles.${index}.tenantRoleId`;
    throw fieldProblem(field, 'Diese Rolle gibt es in dem gewählten Mandanten nicht.', 'request.notFound');
  }
}

/** An owner who found only afterwards that they cannot set one up could not lift the requirement again. */
function assertOwnSecondFactor({ viewer }: Context): void {
  if (viewer?.user.authType !== 'local' || viewer.user.hasSecondFactor) return;
  const message = 'Bitte richten Sie zuerst unter „Einstellungen“ Ihren eigenen zweiten Faktor ein.';
  throw fieldProblem('requiresSecondFactor', message);
}

/** The history names the tenants and roles of the role mapping, whose ids would say nothing. */
async function inWords(
  db: Db,
  { settings, allowAllUsersToCreateTenant, requiresSecondFactor }: InstanceRecord,
): Promise<object> {
  const roleIds = settings.applications.flatMap(({ roleMapping }) => roleMapping.roles.map((row) => row.tenantRoleId));
  const roles = await db
    .acrossTenants(rolesTable)
    .join('tenants', 'tenants.id', 'roles.tenantId')
    .whereIn('roles.id', roleIds)
    .select<{ id: string; name: string; tenant: string }[]>('roles.id', 'roles.name', { tenant: 'tenants.name' });
  const named = ({ keycloakRole, tenantRoleId }: RoleMapping): object => {
    const role = roles.find(({ id }) => id === tenantRoleId);
    return { keycloakRole, tenantId: role?.tenant, tenantRoleId: role?.name };
  };
  const applications = settings.applications.map(({ roleMapping, ...rest }) => ({
    ...rest,
    roleMapping: { ...roleMapping, roles: roleMapping.roles.map(named) },
  }));
  return { ...settings, applications, allowAllUsersToCreateTenant, requiresSecondFactor };
}

export const saveInstance = (outer: Context, input: InstanceInput): Promise<InstanceRecord> =>
  inTransaction(outer, async (context) => {
    const { db, services } = context;
    await lockInstance(db);
    const stored = await getInstance(db);
    assertCurrent(stored, input);
    if (input.requiresSecondFactor && !stored.requiresSecondFactor) assertOwnSecondFactor(context);
    await assertMappedRolesExist(db, input.applications?.[0]?.roleMapping.roles ?? []);

    const instance = {
      settings: mergeInstanceSettings(services.secrets, stored.settings, input),
      allowAllUsersToCreateTenant: input.allowAllUsersToCreateTenant ?? stored.allowAllUsersToCreateTenant,
      requiresSecondFactor: input.requiresSecondFactor ?? stored.requiresSecondFactor,
      version: stored.version + 1,
    };
    if (instance.settings.mailEnabled) assertMailAccountComplete(instance.settings);
    await assertMailTemplateWorks(services, input.mailTemplate, 'mailTemplate');
    await storeInstance(db, instance);
    await replaceUserLists(context, input);
    const changes = changesBetween(Instance, await inWords(db, stored), await inWords(db, instance));
    if (changes.length > 0)
      await recordHistory(context, [{ action: 'instance.updated', subjectId: 'instance', changes }]);
    return instance;
  });
