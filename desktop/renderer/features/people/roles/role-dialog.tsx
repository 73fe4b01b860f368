import { Button, Callout } from '@blueprintjs/core';
import { intersection, uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { RoleInput } from '#common/api/people/roles.ts';
import { grantsWhere, levels, mayGrant, type Grants } from '#common/domain/permissions.ts';
import { areaLabels, areaOfInterface, interfaceLabels } from '#common/domain/role-labels.ts';
import { roleTemplates } from '#common/domain/role-templates.ts';
import { CheckboxListField } from '#desktop/renderer/components/form/checkbox-list.tsx';
import {
  FormDialog,
  SwitchField,
  TextField,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  useSession,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useOffered, type Offered } from './offered.ts';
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

function HiddenRightsWarning(): ReactNode {
  const role = useWatch<Grants>();
  const shown = (role.adminInterfaces ?? []).map((name) => areaOfInterface[name]);
  // Reading alone also serves other screens, such as the rooms in a booking's form.
  const names = uniq(Object.values(areaOfInterface))
    .filter((area) => !shown.includes(area) && levels.some((level) => !level.startsWith('read') && role[area]?.[level]))
    .map((area) => areaLabels[area]);
  return (
    names.length > 0 && (
      <Callout compact intent="warning">
        Ohne den passenden Admin-Bereich fehlt diesen Rechten der Menüpunkt: {names.join(', ')}.
      </Callout>
    )
  );
}

function Templates({ offered, mayUse }: { offered: Offered; mayUse: (grants: Grants) => boolean }): ReactNode {
  const { getValues, reset } = useFormContext<RoleInput>();
  const templates = Object.values(roleTemplates).map(({ name, grants }) => ({
    name,
    grants: grantsWhere((area, level) => offered.areas.includes(area) && grants[area][level], {
      adminInterfaces: intersection(grants.adminInterfaces, offered.screens),
    }),
  }));
  function use({ name, grants }: (typeof templates)[number]): void {
    const typed = getValues('name');
    const isOwnName = typed && !templates.some((template) => template.name === typed);
    reset({ ...getValues(), ...grants, name: isOwnName ? typed : name }, { keepDefaultValues: true });
  }
  return (
    <div className="row" role="group" aria-label="Vorlage">
      <span className="muted">Mit einer Vorlage beginnen:</span>
      {templates.map((template) => (
        <Button
          key={template.name}
          size="small"
          text={template.name}
          disabled={!mayUse(template.grants)}
          onClick={() => use(template)}
        />
      ))}
    </div>
  );
}

export function RoleDialog({ role, onClose }: { role: RoleInput & Grants; onClose: () => void }): ReactNode {
  const tenantId = useTenantId();
  const { permissions } = useSession();
  const form = useSchemaForm(RoleInput, { values: role });
  useCatchUp<RoleInput>(form, role);
  const save = useApiMutation('PUT /api/{tenantId}/roles', { success: 'Die Rolle wurde gespeichert.', failure: false });

  const holds = (rest: Partial<Grants>): boolean =>
    mayGrant(
      permissions,
      tenantId,
      grantsWhere(() => false, rest),
    );
  const offered = useOffered([role]);
  const screens = offered.screens.map((value) => ({
    value,
    label: interfaceLabels[value],
    reason: holds({ adminInterfaces: [value] }) ? undefined : 'Diesen Bereich haben Sie selbst nicht.',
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
      {!role.id && <Templates offered={offered} mayUse={(grants) => mayGrant(permissions, tenantId, grants)} />}
      <div className="role-screens">
        <CheckboxListField name="adminInterfaces" options={screens} empty="Kein Admin-Bereich gefunden" />
        <Button
          size="small"
          text="Alle zuweisen"
          onClick={() => form.setValue('adminInterfaces', grantable, { shouldDirty: true })}
        />
      </div>
      <PermissionGrid
        areas={offered.areas}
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
      <HiddenRightsWarning />
    </FormDialog>
  );
}
