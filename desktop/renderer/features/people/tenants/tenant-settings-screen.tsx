import { Button } from '@blueprintjs/core';
import { useEffect, type ReactNode } from 'react';
import type { Workflow, WorkflowInput } from '#common/api/booking/workflow.ts';
import type { TenantForStaff } from '#common/api/people/tenants.ts';
import { workflowValuesOf } from '#desktop/renderer/features/booking/workflow/save-workflow.ts';
import { client, Loaded, Page, toast, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { TenantForm, useTenantForm } from './tenant-form.tsx';

const valuesOf = (tenant: TenantForStaff, workflow: Workflow): TenantForStaff & { workflow: WorkflowInput } => ({
  ...tenant,
  workflow: workflowValuesOf(workflow),
});

function Settings({ tenant, workflow }: { tenant: TenantForStaff; workflow: Workflow }): ReactNode {
  const form = useTenantForm(valuesOf(tenant, workflow));
  const { reset, getValues } = form;
  const { isDirty } = form.formState;
  // The first answer may be an old one from the cache.
  useEffect(() => {
    const leads = [
      (tenant.version ?? 0) - (getValues('version') ?? 0),
      workflow.version - (getValues('workflow.version') ?? 0),
    ];
    if (!isDirty && Math.min(...leads) >= 0 && Math.max(...leads) > 0) reset(valuesOf(tenant, workflow));
  }, [tenant, workflow, isDirty, reset, getValues]);

  const params = { tenantId: tenant.id };
  const reload = (): void =>
    void Promise.all([
      client('GET /api/tenants/{tenantId}', { params }),
      client('GET /api/{tenantId}/workflow', { params }),
    ]).then((stored) => reset(valuesOf(...stored)), toast.problem);
  return (
    <TenantForm isPage form={form} tenantId={tenant.id} footer={<Button text="Zurücksetzen" onClick={reload} />} />
  );
}

export function TenantSettingsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const tenant = useApi('GET /api/tenants/{tenantId}', { params });
  const workflow = useApi('GET /api/{tenantId}/workflow', { params });
  return (
    <Page tools={<span className="muted">{tenant.data?.name}</span>}>
      <Loaded source={tenant}>
        {(loaded) => <Loaded source={workflow}>{(flow) => <Settings tenant={loaded} workflow={flow} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
