import type { Group } from '../api/people/groups.ts';
import { ownsTenant, type Permissions } from './permissions.ts';

export const mayEditGroup = (permissions: Permissions, { tenantId }: Pick<Group, 'tenantId'>): boolean =>
  tenantId === null ? permissions.instanceOwner : ownsTenant(permissions, tenantId);

/** For someone who may change the member at all. */
export const mayAssignGroup = (permissions: Permissions, group: Group): boolean =>
  permissions.instanceOwner || group.tenantId !== null || group.allowAssignmentToTenantUsers;
