import { sharedTable, type Flag } from '#backend/platform/db/table.ts';

export interface GroupRow {
  id: string;
  /** Null for a group of the instance, which every tenant can use. */
  tenantId: string | null;
  name: string;
  allowAssignmentToTenantUsers: Flag;
  version: number;
}

export interface GroupMemberRow {
  pk: number;
  groupId: string;
  userPk: number;
  /** The tenant in which the assignment counts; null for all. */
  tenantId: string | null;
}

export const groupsTable = sharedTable<GroupRow>('user_groups');
export const groupMembersTable = sharedTable<GroupMemberRow>('group_members');
