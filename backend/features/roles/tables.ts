import { tenantTable, type Json } from '#backend/db/table.ts';
import type { Grants } from '#common/domain/permissions.ts';

export interface RoleRow {
  id: string;
  tenantId: string;
  name: string;
  grants: Json<Grants>;
  ownerPk: number | null;
  version: number;
}

export const rolesTable = tenantTable<RoleRow>('roles');
