import { sharedTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { InstanceSettings } from '#common/api/people/instance.ts';

/** The one row of the installation's own settings. */
export interface InstanceRow {
  id: 1;
  allowAllUsersToCreateTenant: Flag;
  requiresSecondFactor: Flag;
  settings: Json<Partial<InstanceSettings>>;
  lockCount: number;
  version: number;
}

export const instanceTable = sharedTable<InstanceRow>('instance');
