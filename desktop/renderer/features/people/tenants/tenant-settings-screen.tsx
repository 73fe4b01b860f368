import { Button } from '@blueprintjs/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import type { TenantForStaff } from '#common/api/people/tenants.ts';
import { client, Loaded, Page, toast, useApi, useTenantId } from '#desktop/renderer/kit.ts';
import type { SeparateSettings, Versioned } from './slots.ts';
import { TenantForm, useSeparateSettings, useTenantForm } from './tenant-form.tsx';

type SeparateValues = Record<string, Versioned>;

const loadSeparates = async (separates: SeparateSettings[], tenantId: string): Promise<SeparateValues> =>
  Object.fromEntries(
    await Promise.all(separates.map(async (separate) => [separate.name, await separate.load(tenantId)] as const)),
  );

function Settings({ tenant, others }: { tenant: TenantForStaff; others: SeparateValues }): ReactNode {
  const separates = useSeparateSettings();
  const form = useTenantForm({ ...tenant, ...others });
  const { reset, getValues } = form;
  const { isDirty } = form.formState;
  // The first answer may be an old one from the cache.
  useEffect(() => {
    const lead = (loaded: Versioned, shown: Versioned): number => (loaded.version ?? 0) - (shown.version ?? 0);
    const leads = [
      lead(tenant, getValues()),
      ...Object.entries(others).map(([name, values]) => lead(values, getValues(name) as Versioned)),
    ];
    if (!isDirty && Math.min(...leads) >= 0 && Math.max(...leads) > 0) reset({ ...tenant, ...others });
  }, [tenant, others, isDirty, reset, getValues]);

  const reload = (): void =>
    void Promise.all([
      client('GET /api/tenants/{tenantId}', { params: { tenantId: tenant.id } }),
      loadSeparates(separates, tenant.id),
    ]).then(([stored, separate]) => reset({ ...stored, ...separate }), toast.problem);
  return (
    <TenantForm isPage form={form} tenantId={tenant.id} footer={<Button text="Zurücksetzen" onClick={reload} />} />
  );
}

export function TenantSettingsScreen(): ReactNode {
  const tenantId = useTenantId();
  const separates = useSeparateSettings();
  const tenant = useApi('GET /api/tenants/{tenantId}', { params: { tenantId } });
  const others = useQuery({
    queryKey: [separates.map(({ name }) => `/${name}`).join(), tenantId],
    queryFn: () => loadSeparates(separates, tenantId),
  });
  return (
    <Page tools={<span className="muted">{tenant.data?.name}</span>}>
      <Loaded source={tenant}>
        {(loaded) => <Loaded source={others}>{(values) => <Settings tenant={loaded} others={values} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
