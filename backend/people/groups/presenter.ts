import type { Group } from '#common/api/people/groups.ts';
import type { GroupRow } from './tables.ts';

export const presentGroup = ({ id, name, tenantId, allowAssignmentToTenantUsers, version }: GroupRow): Group => ({
  id,
  name,
  tenantId,
  allowAssignmentToTenantUsers: Boolean(allowAssignmentToTenantUsers),
  version,
});
