import { queryOptions, useQuery } from '@tanstack/react-query';
import { atom, getDefaultStore, useAtomValue } from 'jotai';
import type { Session } from '#common/api/people/auth.ts';
import type { TenantForStaff } from '#common/api/people/tenants.ts';
import { defined } from '#common/defined.ts';
import type { Capability } from '#common/domain/capabilities.ts';
import { may, mayOpen, ownsTenant, type Action, type Area, type Permissions } from '#common/domain/permissions.ts';
import { client } from './api.ts';
import type { Opens, Screen } from './feature.ts';

export const sessionQuery = queryOptions({
  queryKey: ['GET /auth/me', {}],
  queryFn: () => client('GET /auth/me'),
});

export const tenantsQuery = queryOptions({
  queryKey: ['GET /api/tenants', {}],
  queryFn: () => client('GET /api/tenants'),
});

/** The router loads both before it shows a screen. */
export const useSession = (): Session => defined(useQuery(sessionQuery).data);
export const useTenants = (): TenantForStaff[] => defined(useQuery(tenantsQuery).data);

/** Read once and not followed, so that each window keeps its own tenant. */
const chosenTenantAtom = atom(localStorage.getItem('tenantId'));

export function chooseTenant(tenantId: string): void {
  localStorage.setItem('tenantId', tenantId);
  getDefaultStore().set(chosenTenantAtom, tenantId);
}

export const currentTenantOf = (
  tenants: TenantForStaff[],
  chosenId = getDefaultStore().get(chosenTenantAtom),
): TenantForStaff | undefined => tenants.find(({ id }) => id === chosenId) ?? tenants[0];

/** Undefined only on a screen with `needsTenant: false`, for a user who works in no tenant. */
export const useTenant = (): TenantForStaff | undefined =>
  currentTenantOf(useTenants(), useAtomValue(chosenTenantAtom));

/** A screen is mounted anew when the tenant changes. */
export const useTenantId = (): string => defined(useTenant()).id;

/** Whether it is turned on under "Funktionen". A field or section that already has a value is shown regardless. */
export const useCapability = (name: Capability): boolean => useTenant()?.capabilities.includes(name) ?? false;

export function isOpenTo(
  permissions: Permissions,
  tenantId: string | undefined,
  { opens, needsTenant }: Pick<Screen, 'opens' | 'needsTenant'>,
): boolean {
  if (needsTenant !== false && tenantId === undefined) return false;
  return typeof opens === 'string' ? mayOpen(permissions, tenantId, opens) : opens(permissions, tenantId);
}

export interface Rights {
  isInstanceOwner: boolean;
  isTenantOwner: boolean;
  /** Pass a record's `ownerUserId` to have the rights on own records count. */
  may: (area: Area, action: Action, ownerUserId?: string | null) => boolean;
  mayOpen: (opens: Opens) => boolean;
}

/** The signed-in user's rights in the selected tenant. */
export function usePermissions(): Rights {
  const { user, permissions } = useSession();
  const tenantId = useTenant()?.id;
  return {
    isInstanceOwner: permissions.instanceOwner,
    isTenantOwner: ownsTenant(permissions, tenantId),
    may: (area, action, ownerUserId) => may(permissions, tenantId ?? '', area, action, ownerUserId === user.id),
    mayOpen: (opens) => isOpenTo(permissions, tenantId, { opens, needsTenant: false }),
  };
}
