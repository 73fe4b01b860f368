import { sharedTable, type Flag, type Json } from '#backend/db/table.ts';

/** The one row of the installation's own settings. */
export interface InstanceRow {
  id: 1;
  allowAllUsersToCreateTenant: Flag;
  settings: Json<object>;
  lockCount: number;
  version: number;
}

export const instanceTable = sharedTable<InstanceRow>('instance');
