import type { ComponentType } from 'react';
import type { TSchema } from 'typebox';
import type { TenantSettings } from '#common/api/people/tenants.ts';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

export interface SectionProps {
  /** Undefined while a tenant is being created. */
  tenantId: string | undefined;
  /** The current tenant's settings page, and not the dialog that creates or edits any tenant. */
  isPage: boolean;
}

export interface Versioned {
  version?: number;
}

/** Settings that the server keeps apart from the tenant, and that the settings page saves after it. */
export interface SeparateSettings<Values extends Versioned = Versioned> {
  /** Their name in the form, and the part of their route by which `refresh` finds them. */
  name: string;
  schema: TSchema;
  load(tenantId: string): Promise<Values>;
  /** It answers what is stored now. A refusal names its fields as the form does. */
  save(tenantId: string, values: Values, loaded: Values): Promise<Values>;
}

/** A part of the tenant form. Its fields are named as in `TenantInput`. */
export interface TenantSection {
  title: string;
  description?: string;
  /** A section with settings of its own is left out of the dialog. */
  separate?: SeparateSettings;
  /** It reads from the current tenant, and so is left out of the dialog too. */
  isPageOnly?: true;
  /** A capability's section is shown only to a tenant that uses it. */
  isNeeded?: (tenant: Partial<TenantSettings> & Record<string, unknown>) => boolean;
  Content: ComponentType<SectionProps>;
}

export const tenantSections = createSlot<TenantSection>();
