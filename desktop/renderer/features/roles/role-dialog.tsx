import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { RoleInput } from '#common/api/roles.ts';
import { grantsWhere, levels, mayGrant, type Grants } from '#common/domain/permissions.ts';
import { areaOfInterface, interfaceLabels } from '#common/domain/role-labels.ts';
import { CheckboxListField } from '../../components/form/checkbox-list.tsx';
import {
  FormDialog,
  optionsOf,
  SwitchField,
  TextField,
  useApiMutation,
  useSchemaForm,
  useSession,
  useTenantId,
} from '../../kit.ts';
import { PermissionGrid } from './permission-grid.tsx';
import './roles.css';

function EmptyScreenWarning(): ReactNode {
  const role = useWatch<Grants>();
  const names = (role.adminInterfaces ?? [])
    .filter((name) => !levels.some((level) => level !== 'create' && role[areaOfInterface[name]]?.[level]))
    .map((name) => interfaceLabels[name]);
  return (
    names.length > 0 && (
      <Callout compact intent="warning">
        Ohne ein Leserecht zeigen diese Admin-Bereiche nichts: {names.join(', ')}.
      </Callout>
    )
  );
}

export function RoleDialog({ role, onClose }: { role: RoleInput; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  const { permissions } = useSession();
  const form = useSchemaForm(RoleInput, { values: role });
  const save = useApiMutation('PUT /api/{tenantId}/roles', { success: 'Die Rolle wurde gespeichert.', failure: false });

  const holds = (rest: Partial<Grants>): boolean =>
    mayGrant(
      permissions,
      tenantId,
      grantsWhere(() => false, rest),
    );
  const screens = optionsOf(interfaceLabels).map((option) => ({
    ...option,
    reason: holds({ adminInterfaces: [option.value] }) ? undefined : 'Diesen Bereich haben Sie selbst nicht.',
  }));
  const grantable = screens.filter(({ reason }) => !reason).map(({ value }) => value);

  return (
    <FormDialog
      title={role.id ? 'Rolle bearbeiten' : 'Neue Rolle erstellen'}
      size="large"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params: { tenantId }, body })}
    >
      <TextField name="name" />
      <div className="role-screens">
        <CheckboxListField name="adminInterfaces" options={screens} empty="Kein Admin-Bereich gefunden" />
        <Button
          size="small"
          text="Alle zuweisen"
          onClick={() => form.setValue('adminInterfaces', grantable, { shouldDirty: true })}
        />
      </div>
      <PermissionGrid
        mayTick={(wanted, tick) =>
          mayGrant(
            permissions,
            tenantId,
            grantsWhere((area, level) => area === wanted && level === tick),
          )
        }
      />
      <SwitchField
        name="freeBookings"
        disabled={!holds({ freeBookings: true })}
        hint="Wer diese Rolle hat, bucht alle Angebote des Mandanten kostenlos."
      />
      <EmptyScreenWarning />
    </FormDialog>
  );
}
