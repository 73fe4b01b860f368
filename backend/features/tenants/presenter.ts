import type { Context, SignedIn } from '#backend/context.ts';
import type { Db } from '#backend/db/db.ts';
import type { PublicTenant, Tenant, TenantForStaff } from '#common/api/tenants.ts';
import { ownsTenant } from '#common/domain/permissions.ts';
import { membersOf, type Member } from '../members/queries.ts';
import { maskSettings } from './settings.ts';
import type { TenantRecord } from './tables.ts';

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
  maxBookingAdvanceInMonths: settings.maxBookingAdvanceInMonths,
  enablePublicStatusView: settings.enablePublicStatusView,
  defaultEventCreationMode: settings.defaultEventCreationMode,
});

function withMembers(tenant: TenantRecord, allMembers: readonly Member[]): Tenant {
  const members = allMembers.filter(({ tenantId }) => tenantId === tenant.id);
  return {
    ...presentPublicTenant(tenant),
    contactName: tenant.contactName,
    ...maskSettings(tenant.settings),
    ownerUserIds: members.filter(({ isOwner }) => isOwner).map(({ userId }) => userId),
    users: members.map(({ userId, roles }) => ({ userId, roles })),
    version: tenant.version,
  };
}

export const presentOwnTenant = async (db: Db, tenant: TenantRecord): Promise<Tenant> =>
  withMembers(tenant, await membersOf(db, [tenant.id]));

export async function presentTenants(
  { db, viewer }: SignedIn<Context>,
  tenants: readonly TenantRecord[],
): Promise<TenantForStaff[]> {
  const owned = tenants.filter(({ id }) => ownsTenant(viewer.permissions, id));
  const members = await membersOf(
    db,
    owned.map(({ id }) => id),
  );
  return tenants.map((tenant) => (owned.includes(tenant) ? withMembers(tenant, members) : presentPublicTenant(tenant)));
}
