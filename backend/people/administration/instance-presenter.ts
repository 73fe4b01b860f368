import type { Db } from '#backend/platform/db/db.ts';
import type { Services } from '#backend/platform/services.ts';
import type { Instance, PublicInstance } from '#common/api/people/instance.ts';
import type { InstanceRecord } from '../instance/queries.ts';
import { activeKeycloak, maskInstanceSettings } from '../instance/settings.ts';
import { canSendMail } from '../tenants/sender.ts';
import { usersTable } from '../users/tables.ts';

export const presentPublicInstance = (services: Services, { settings }: InstanceRecord): PublicInstance => ({
  contactAddress: settings.contactAddress,
  contactUrl: settings.contactUrl,
  dataProtectionUrl: settings.dataProtectionUrl,
  legalNoticeUrl: settings.legalNoticeUrl,
  accessibilityUrl: settings.accessibilityUrl,
  downloadsUrl: settings.downloadsUrl,
  pageTitlePrefix: settings.pageTitlePrefix,
  isTestSystem: settings.isTestSystem,
  feedbackUrl: settings.feedbackUrl,
  mapTileUrl: settings.mapTileUrl,
  mapAttribution: settings.mapAttribution,
  hasMail: canSendMail(services, settings, null),
  isSsoActive: activeKeycloak(settings) !== undefined,
});

export async function presentInstance(db: Db, instance: InstanceRecord): Promise<Instance> {
  const users = await db
    .shared(usersTable)
    .where({ isInstanceOwner: 1 })
    .orWhere({ mayCreateTenant: 1 })
    .orderBy('pk')
    .select('mail', 'isInstanceOwner', 'mayCreateTenant');
  return {
    ...maskInstanceSettings(instance.settings),
    ownerUserIds: users.filter((user) => user.isInstanceOwner).map(({ mail }) => mail),
    allowAllUsersToCreateTenant: instance.allowAllUsersToCreateTenant,
    allowedUsersToCreateTenant: users.filter((user) => user.mayCreateTenant).map(({ mail }) => mail),
    requiresSecondFactor: instance.requiresSecondFactor,
    version: instance.version,
  };
}
