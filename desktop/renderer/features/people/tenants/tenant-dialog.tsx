import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Tenant, TenantForStaff } from '#common/api/people/tenants.ts';
import { discardQuestion } from '#desktop/renderer/app/navigation.ts';
import { ModalFrame } from '#desktop/renderer/components/modal.tsx';
import { useConfirm } from '#desktop/renderer/kit.ts';
import { TenantForm, useTenantForm } from './tenant-form.tsx';
import './tenants.css';

interface TenantDialogProps {
  /** Left out, a new one is created. */
  tenant?: TenantForStaff;
  /** Asks only for the name and the contact, and turns no capability on. */
  isBrief?: boolean;
  onClose: () => void;
  onSaved?: (tenant: Tenant) => unknown;
}

export function TenantDialog({ tenant, isBrief, onClose, onSaved }: TenantDialogProps): ReactNode {
  const form = useTenantForm(tenant, isBrief);
  const confirm = useConfirm();

  async function cancel(): Promise<void> {
    if (!form.hasChanges() || (await confirm(discardQuestion))) onClose();
  }

  async function finish(saved: Tenant): Promise<void> {
    await onSaved?.(saved);
    onClose();
  }

  return (
    <ModalFrame
      title={tenant ? 'Mandant bearbeiten' : 'Mandanten anlegen'}
      size="large"
      className={isBrief ? undefined : 'tenant-dialog'}
      onClose={() => void cancel()}
    >
      <TenantForm
        form={form}
        tenantId={tenant?.id}
        isPage={false}
        isBrief={isBrief}
        onSaved={finish}
        footer={<Button text="Abbrechen" onClick={() => void cancel()} />}
      />
    </ModalFrame>
  );
}
