import type { Capability } from '#common/domain/capabilities.ts';
import {
  areas,
  grantableInterfaces,
  levels,
  type Area,
  type GrantableInterface,
  type Grants,
} from '#common/domain/permissions.ts';
import { useTenant } from '#desktop/renderer/kit.ts';

const NEEDS: Partial<Record<GrantableInterface | Area, Capability>> = {
  coupons: 'coupons',
  manageCoupons: 'coupons',
  locations: 'events',
  resources: 'resources',
  tickets: 'events',
  events: 'events',
};

export interface Offered {
  screens: GrantableInterface[];
  areas: Area[];
}

/** What is of use with the tenant's capabilities, and whatever one of the roles has already. */
export function useOffered(roles: readonly Grants[]): Offered {
  const capabilities = useTenant()?.capabilities ?? [];
  const isOfUse = (name: keyof typeof NEEDS): boolean => !NEEDS[name] || capabilities.includes(NEEDS[name]);
  return {
    screens: grantableInterfaces.filter(
      (name) => isOfUse(name) || roles.some(({ adminInterfaces }) => adminInterfaces.includes(name)),
    ),
    areas: areas.filter((area) => isOfUse(area) || roles.some((role) => levels.some((level) => role[area][level]))),
  };
}
