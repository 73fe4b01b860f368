import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Tenant } from '#common/api/people/tenants.ts';
import { problemKinds } from '#common/errors.ts';
import { useApi, useSession, type Action } from '#desktop/renderer/kit.ts';

const TenantDialog = lazy(async () => ({ default: (await import('./tenant-dialog.tsx')).TenantDialog }));

/** The action that creates a tenant, for those who may, and its dialog. */
export function useTenantCreation(
  onCreated?: (tenant: Tenant) => unknown,
  isBrief = false,
): {
  create: Action | false;
  dialog: ReactNode;
} {
  const { allowCreateTenant } = useSession().permissions;
  const hasRoom = useApi('GET /api/tenants/count/check', {}, { enabled: allowCreateTenant });
  const [isOpen, setOpen] = useState(false);
  return {
    create: allowCreateTenant && {
      label: 'Mandanten anlegen',
      icon: 'plus',
      intent: 'primary',
      shortcut: 'mod+n',
      disabled: hasRoom.data === false && problemKinds['tenant.limitReached'].detail,
      run: () => setOpen(true),
    },
    dialog: (
      <Suspense>
        {isOpen && <TenantDialog isBrief={isBrief} onClose={() => setOpen(false)} onSaved={onCreated} />}
      </Suspense>
    ),
  };
}
