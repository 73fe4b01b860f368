import type { ReactNode } from 'react';
import { TenantInput, type Tenant } from '#common/api/tenants.ts';
import { mailAccountErrors } from '#common/domain/mail-account.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import { LongForm, useApiMutation, useSchemaForm, type SchemaForm } from '../../kit.ts';
import { tenantSections } from './sections/index.ts';

export const useTenantForm = (tenant: Partial<Tenant> | undefined): SchemaForm<TenantInput> =>
  useSchemaForm(TenantInput, {
    values: tenant ?? {
      id: '',
      name: '',
      contactName: '',
      location: '',
      mail: '',
      phone: '',
      website: '',
      ...defaultTenantSettings,
    },
    check: (values) => (values.useInstanceMail ? {} : mailAccountErrors(values)),
  });

interface TenantFormProps {
  form: SchemaForm<TenantInput>;
  /** Undefined for a new tenant. */
  tenantId: string | undefined;
  isPage: boolean;
  footer: ReactNode;
  onSaved?: (tenant: Tenant) => unknown;
}

/** The one form behind the settings page and the dialogs. */
export function TenantForm({ form, tenantId, isPage, footer, onSaved }: TenantFormProps): ReactNode {
  const create = useApiMutation('POST /api/tenants', { success: 'Der Mandant wurde angelegt.', failure: false });
  const update = useApiMutation('PUT /api/tenants', {
    success: 'Änderungen wurden erfolgreich gespeichert.',
    failure: 'Fehler beim Speichern der Änderungen.',
  });

  async function save(body: TenantInput): Promise<void> {
    const saved = await (tenantId
      ? update.mutateAsync({ body: { ...body, id: tenantId } })
      : create.mutateAsync({ body }));
    form.reset(saved);
    await onSaved?.(saved);
  }

  const sections = tenantSections
    .filter(({ isPageOnly }) => isPage || !isPageOnly)
    .map(({ title, description, Content }) => ({ title, description, content: <Content {...{ tenantId, isPage }} /> }));
  return <LongForm form={form} sections={sections} onSubmit={save} footer={footer} />;
}
