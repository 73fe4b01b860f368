import type { ComponentType } from 'react';

export interface SectionProps {
  /** Undefined while a tenant is being created. */
  tenantId: string | undefined;
  /** The current tenant's settings page, and not the dialog that creates or edits any tenant. */
  isPage: boolean;
}

/** A part of the tenant form. Its fields are named as in `TenantInput`. */
export interface TenantSection {
  title: string;
  description?: string;
  /** Left out of the dialog. */
  isPageOnly?: true;
  Content: ComponentType<SectionProps>;
}
