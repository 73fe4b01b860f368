import { tenantTable, type Flag } from '#backend/platform/db/table.ts';

export interface ApiTokenRow {
  pk: number;
  id: string;
  tenantId: string;
  name: string;
  tokenHash: string;
  /** The program's own row among the users, which the history and its records refer to. */
  userPk: number;
  roleId: string | null;
  makerPk: number | null;
  timeCreated: number;
  expiresAt: number;
  timeLastUsed: number | null;
  timeWithdrawn: number | null;
  isReminderDue: Flag;
}

export const apiTokensTable = tenantTable<ApiTokenRow>('api_tokens');
