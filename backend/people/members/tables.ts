import { tenantTable, type Flag } from '#backend/platform/db/table.ts';

export interface MemberRow {
  tenantId: string;
  userPk: number;
  isOwner: Flag;
}

export interface MemberRoleRow {
  tenantId: string;
  userPk: number;
  roleId: string;
  /** Given by the single sign-on's role mapping, which also takes it away. */
  isMapped?: Flag;
}

export const membersTable = tenantTable<MemberRow>('members');
export const memberRolesTable = tenantTable<MemberRoleRow>('member_roles');
