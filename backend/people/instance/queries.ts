import type { Db } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { InstanceSettings } from '#common/api/people/instance.ts';
import { defined } from '#common/defined.ts';
import { defaultInstanceSettings } from './settings.ts';
import { instanceTable } from './tables.ts';

export interface InstanceRecord {
  /** The secrets in it are sealed. */
  settings: InstanceSettings;
  allowAllUsersToCreateTenant: boolean;
  requiresSecondFactor: boolean;
  version: number;
}

export async function getInstance(db: Db): Promise<InstanceRecord> {
  const row = defined(await db.shared(instanceTable).first());
  return {
    settings: { ...defaultInstanceSettings, ...fromJson(row.settings) },
    allowAllUsersToCreateTenant: Boolean(row.allowAllUsersToCreateTenant),
    requiresSecondFactor: Boolean(row.requiresSecondFactor),
    version: row.version,
  };
}
