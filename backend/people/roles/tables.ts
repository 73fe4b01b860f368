import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { Grants } from '#common/domain/permissions.ts';

export interface RoleRow {
  id: string;
  tenantId: string;
  name: string;
  grants: Json<Grants>;
  /** Every tenant has one, which grants everything and cannot be changed. */
  isBuiltIn: Flag;
  ownerPk: number | null;
  version: number;
}

export const rolesTable = tenantTable<RoleRow>('roles');
