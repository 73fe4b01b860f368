/** The whole permission model. The server enforces it, and the clients call the same functions to mirror it. */

export const areas = [
  'manageBookings',
  'manageFinances',
  'manageBookables',
  'manageCoupons',
  'manageUsers',
  'manageRoles',
  'manageTenants',
] as const;
export const levels = ['create', 'readOwn', 'readAny', 'updateOwn', 'updateAny', 'deleteOwn', 'deleteAny'] as const;

/** The screens that a role can grant. */
export const grantableInterfaces = [
  'roles',
  'users',
  'bookings',
  'coupons',
  'locations',
  'rooms',
  'resources',
  'tickets',
  'events',
] as const;

export type Area = (typeof areas)[number];
export type Level = (typeof levels)[number];
export type Action = 'create' | 'read' | 'update' | 'delete';
type AccessBlock = Record<Level, boolean>;
export type GrantableInterface = (typeof grantableInterfaces)[number];
export type AdminInterface =
  | GrantableInterface
  | 'bookables'
  | 'groups'
  | 'tenants'
  | 'instance'
  | 'settings'
  | 'dashboard';

/** What a role grants, or several roles together. */
export interface Grants extends Record<Area, AccessBlock> {
  adminInterfaces: GrantableInterface[];
  freeBookings: boolean;
}

export interface TenantPermissions extends Grants {
  tenantId: string;
  isOwner: boolean;
}

export interface Permissions {
  instanceOwner: boolean;
  allowCreateTenant: boolean;
  tenants: TenantPermissions[];
}

/**
 * Who may call an endpoint. `staff` has any admin access to the tenant in the path, or to some tenant where the path
 * names none. An area's rule is met by any one of its actions, on own records or on all.
 */
export type AccessRule =
  | 'public'
  | 'signedIn'
  | 'staff'
  | 'tenantOwner'
  | 'tenantCreator'
  | 'instanceOwner'
  | { area: Area; actions: readonly Action[] };

/** Builds grants from a test of each level. */
export function grantsWhere(
  isGranted: (area: Area, level: Level) => boolean,
  rest: Partial<Pick<Grants, 'adminInterfaces' | 'freeBookings'>> = {},
): Grants {
  const blocks = areas.map((area) => [
    area,
    Object.fromEntries(levels.map((level) => [level, isGranted(area, level)])),
  ]);
  return {
    ...(Object.fromEntries(blocks) as Record<Area, AccessBlock>),
    adminInterfaces: [],
    freeBookings: false,
    ...rest,
  };
}

/** An owner holds every right, but books for free only through a role like anyone else. */
export function combineRoles(tenantId: string, isOwner: boolean, roles: readonly Grants[]): TenantPermissions {
  const grants = grantsWhere((area, level) => isOwner || roles.some((role) => role[area][level]), {
    adminInterfaces: grantableInterfaces.filter(
      (name) => isOwner || roles.some((role) => role.adminInterfaces.includes(name)),
    ),
    freeBookings: roles.some((role) => role.freeBookings),
  });
  return { tenantId, isOwner, ...grants };
}

const inTenant = (permissions: Permissions, tenantId: string | undefined): TenantPermissions | undefined =>
  permissions.tenants.find((tenant) => tenant.tenantId === tenantId);

export const ownsTenant = (permissions: Permissions, tenantId: string | undefined): boolean =>
  permissions.instanceOwner || inTenant(permissions, tenantId)?.isOwner === true;

export const booksForFree = (permissions: Permissions, tenantId: string): boolean =>
  inTenant(permissions, tenantId)?.freeBookings === true;

/** How far a right reaches. Whoever may change or delete a record may also read it. */
export function reachOf(
  permissions: Permissions,
  tenantId: string | undefined,
  area: Area,
  action: Action,
): 'any' | 'own' | 'none' {
  if (ownsTenant(permissions, tenantId)) return 'any';
  const block = inTenant(permissions, tenantId)?.[area];
  if (!block) return 'none';
  if (action === 'create') return block.create ? 'any' : 'none';
  const sufficient = action === 'read' ? (['read', 'update', 'delete'] as const) : [action];
  if (sufficient.some((name) => block[`${name}Any`])) return 'any';
  return sufficient.some((name) => block[`${name}Own`]) ? 'own' : 'none';
}

/** A booking is one's own when one is its `assignedUserId`, any other record when one is its `ownerUserId`. */
export function may(permissions: Permissions, tenantId: string, area: Area, action: Action, isOwn = false): boolean {
  const reach = reachOf(permissions, tenantId, area, action);
  return reach === 'any' || (reach === 'own' && isOwn);
}

const grantsAdminAccess = (tenant: TenantPermissions): boolean =>
  tenant.isOwner ||
  tenant.adminInterfaces.length > 0 ||
  areas.some((area) => levels.some((level) => tenant[area][level]));

/** In the given tenant, or in any. */
export const hasAdminAccess = (permissions: Permissions, tenantId?: string): boolean =>
  permissions.instanceOwner ||
  permissions.tenants.some(
    (tenant) => (tenantId === undefined || tenant.tenantId === tenantId) && grantsAdminAccess(tenant),
  );

export function mayOpen(permissions: Permissions, tenantId: string | undefined, name: AdminInterface): boolean {
  if (name === 'dashboard' || name === 'settings') return true;
  if (name === 'instance') return permissions.instanceOwner;
  if (ownsTenant(permissions, tenantId)) return true;
  const granted: readonly AdminInterface[] = inTenant(permissions, tenantId)?.adminInterfaces ?? [];
  const wanted: AdminInterface[] = name === 'bookables' ? ['locations', 'rooms', 'resources', 'tickets'] : [name];
  return wanted.some((candidate) => granted.includes(candidate));
}

/** Nobody grants a right that they do not hold. */
export function mayGrant(permissions: Permissions, tenantId: string, grants: Grants): boolean {
  if (ownsTenant(permissions, tenantId)) return true;
  const held = inTenant(permissions, tenantId);
  if (!held) return false;
  const holds = (area: Area, level: Level): boolean =>
    held[area][level] || held[area][level.replace('Own', 'Any') as Level];
  return (
    (held.freeBookings || !grants.freeBookings) &&
    grants.adminInterfaces.every((name) => held.adminInterfaces.includes(name)) &&
    areas.every((area) => levels.every((level) => !grants[area][level] || holds(area, level)))
  );
}

export function meetsRule(permissions: Permissions, tenantId: string | undefined, rule: AccessRule): boolean {
  switch (rule) {
    case 'public':
    case 'signedIn':
      return true;
    case 'staff':
      return hasAdminAccess(permissions, tenantId);
    case 'tenantOwner':
      return ownsTenant(permissions, tenantId);
    case 'tenantCreator':
      return permissions.allowCreateTenant;
    case 'instanceOwner':
      return permissions.instanceOwner;
    default:
      return rule.actions.some((action) => reachOf(permissions, tenantId, rule.area, action) !== 'none');
  }
}
