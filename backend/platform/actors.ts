/** Who acts, and for which tenant. Every context carries these; the module `people` stores and finds them. */

import type { Tenant, TenantSettings } from '#common/api/people/tenants.ts';
import type { User } from '#common/api/people/users.ts';
import type { Permissions } from '#common/domain/permissions.ts';

/** In what capacity someone acts. A clerk who books on the portal is a visitor there. */
export type ActorRole = 'visitor' | 'staff' | 'system';

/** A user with all that decides what they may do: the one who asks, or the one who is booked for. */
export interface Person {
  pk: number;
  user: User;
  permissions: Permissions;
  /** `tenantId` names the tenant that made the assignment, and is null for the instance's. */
  groups: { groupId: string; tenantId: string | null }[];
  /** The instance requires one of them. What the provider of a single sign-on lets in is left to it. */
  isSecondFactorRequired: boolean;
}

export const mustSetUpSecondFactor = ({ isSecondFactorRequired, user }: Person): boolean =>
  isSecondFactorRequired && !user.hasSecondFactor;

export interface TenantRecord extends Pick<
  Tenant,
  'id' | 'version' | 'name' | 'contactName' | 'location' | 'mail' | 'phone' | 'website'
> {
  /** The secrets in it are sealed. */
  settings: TenantSettings;
}
