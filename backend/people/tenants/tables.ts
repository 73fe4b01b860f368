import { sharedTable, type Json } from '#backend/platform/db/table.ts';
import type { Tenant, TenantSettings } from '#common/api/people/tenants.ts';

export const tenantContactColumns = ['name', 'contactName', 'location', 'mail', 'phone', 'website'] as const;

export interface TenantRow extends Pick<Tenant, 'id' | 'version' | (typeof tenantContactColumns)[number]> {
  /** A setting that is missing here has its default. */
  settings: Json<Partial<TenantSettings>>;
}

export interface TenantRecord extends Omit<TenantRow, 'settings'> {
  /** The secrets in it are sealed. */
  settings: TenantSettings;
}

export const tenantsTable = sharedTable<TenantRow>('tenants');
