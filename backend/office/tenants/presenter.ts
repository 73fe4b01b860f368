import { documentCountsOf } from '#backend/accounting/documents/counts.ts';
import { membersOf, type Member } from '#backend/people/members/queries.ts';
import { maskSettings } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Context, SignedIn } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import type { DocumentCounts, PublicTenant, Tenant, TenantForStaff } from '#common/api/people/tenants.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { findVisitorLimits } from '#common/domain/visitor-limits.ts';

export const presentPublicTenant = ({
  id,
  name,
  location,
  mail,
  phone,
  website,
  settings,
}: TenantRecord): PublicTenant => ({
  id,
  name,
  location,
  mail,
  phone,
  website,
  ...findVisitorLimits(settings),
  hasWaitingList: settings.hasWaitingList,
  enablePublicStatusView: settings.enablePublicStatusView,
  defaultEventCreationMode: settings.defaultEventCreationMode,
});

const presentToMember = (tenant: TenantRecord): TenantForStaff => ({
  ...presentPublicTenant(tenant),
  capabilities: tenant.settings.capabilities,
  applications: tenant.settings.applications.map(({ id, type, title, active }) => ({ id, type, title, active })),
});

function withMembers(tenant: TenantRecord, allMembers: readonly Member[], counts: DocumentCounts): Tenant {
  const members = allMembers.filter(({ tenantId }) => tenantId === tenant.id);
  return {
    ...presentPublicTenant(tenant),
    contactName: tenant.contactName,
    ...maskSettings(tenant.settings),
    ...counts,
    ownerUserIds: members.filter(({ isOwner }) => isOwner).map(({ userId }) => userId),
    users: members.map(({ userId, roles }) => ({ userId, roles })),
    version: tenant.version,
  };
}

export const presentOwnTenant = async (db: Db, tenant: TenantRecord): Promise<Tenant> =>
  withMembers(tenant, await membersOf(db, [tenant.id]), (await documentCountsOf(db, [tenant.id]))(tenant.id));

export async function presentTenants(
  { db, viewer }: SignedIn<Context>,
  tenants: readonly TenantRecord[],
): Promise<TenantForStaff[]> {
  const owned = tenants.filter(({ id }) => ownsTenant(viewer.permissions, id));
  const ids = owned.map(({ id }) => id);
  const members = await membersOf(db, ids);
  const countsOf = await documentCountsOf(db, ids);
  return tenants.map((tenant) =>
    owned.includes(tenant) ? withMembers(tenant, members, countsOf(tenant.id)) : presentToMember(tenant),
  );
}
