import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { WorkflowInput } from '#common/api/booking/workflow.ts';
import { TenantInput, type Tenant } from '#common/api/people/tenants.ts';
import { mailAccountErrors } from '#common/domain/mail-account.ts';
import { defaultTenantSettings } from '#common/domain/tenant-defaults.ts';
import { saveWorkflow } from '#desktop/renderer/features/booking/workflow/save-workflow.ts';
import { LongForm, toast, useApiMutation, useSchemaForm, type SchemaForm } from '#desktop/renderer/kit.ts';
import { tenantSections } from './sections/index.ts';

/** Only the settings page has the workflow. */
const TenantValues = Type.Object({ ...TenantInput.properties, workflow: Type.Optional(WorkflowInput) });
type TenantValues = Type.Static<typeof TenantValues>;

export const useTenantForm = (tenant: Partial<TenantValues> | undefined): SchemaForm<TenantValues> =>
  useSchemaForm(TenantValues, {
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
  form: SchemaForm<TenantValues>;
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
    failure: 'Fehler beim Speichern der Änderungen.',
  });

  async function save({ workflow, ...body }: TenantValues): Promise<void> {
    const saved = await (tenantId
      ? update.mutateAsync({ body: { ...body, id: tenantId } })
      : create.mutateAsync({ body }));
    const loaded = form.formState.defaultValues?.workflow as WorkflowInput | undefined;
    form.reset({ ...saved, workflow: loaded });
    if (workflow && loaded) {
      // What was typed stays in the form if the workflow is refused.
      form.setValue('workflow', workflow, { shouldDirty: true });
      form.reset({ ...saved, workflow: await saveWorkflow(saved.id, workflow, loaded) });
    }
    if (tenantId) toast.success('Änderungen wurden erfolgreich gespeichert.');
    await onSaved?.(saved);
  }

  const sections = tenantSections
    .filter(({ isPageOnly }) => isPage || !isPageOnly)
    .map(({ title, description, Content }) => ({ title, description, content: <Content {...{ tenantId, isPage }} /> }));
  return <LongForm form={form} sections={sections} onSubmit={save} footer={footer} />;
}
