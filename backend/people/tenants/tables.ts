import type { TenantRecord } from '#backend/platform/actors.ts';
import { sharedTable, type Json } from '#backend/platform/db/table.ts';
import type { TenantSettings } from '#common/api/people/tenants.ts';

export const tenantContactColumns = ['name', 'contactName', 'location', 'mail', 'phone', 'website'] as const;

export interface TenantRow extends Omit<TenantRecord, 'settings'> {
  /** A setting that is missing here has its default. */
  settings: Json<Partial<TenantSettings>>;
}

export type { TenantRecord };

export const tenantsTable = sharedTable<TenantRow>('tenants');
