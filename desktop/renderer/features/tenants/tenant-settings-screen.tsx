import { Button } from '@blueprintjs/core';
import { useEffect, type ReactNode } from 'react';
import type { TenantForStaff } from '#common/api/tenants.ts';
import { client, Loaded, Page, toast, useApi, useTenantId } from '../../kit.ts';
import { TenantForm, useTenantForm } from './tenant-form.tsx';

function Settings({ tenant }: { tenant: TenantForStaff }): ReactNode {
  const form = useTenantForm(tenant);
  const { reset, getValues } = form;
  const { isDirty } = form.formState;
  // The first answer may be an old one from the cache.
  useEffect(() => {
    if (!isDirty && (tenant.version ?? 0) > (getValues('version') ?? 0)) reset(tenant);
  }, [tenant, isDirty, reset, getValues]);

  const reload = (): void =>
    void client('GET /api/tenants/{tenantId}', { params: { tenantId: tenant.id } }).then(reset, toast.problem);
  return (
    <TenantForm isPage form={form} tenantId={tenant.id} footer={<Button text="Zurücksetzen" onClick={reload} />} />
  );
}

export function TenantSettingsScreen(): ReactNode {
  const tenant = useApi('GET /api/tenants/{tenantId}', { params: { tenantId: useTenantId() } });
  return (
    <Page tools={<span className="muted">{tenant.data?.name}</span>}>
      <Loaded source={tenant}>{(loaded) => <Settings tenant={loaded} />}</Loaded>
    </Page>
  );
}
