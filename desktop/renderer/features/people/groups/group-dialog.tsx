import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { GroupInput } from '#common/api/people/groups.ts';
import {
  FormDialog,
  SwitchField,
  TextField,
  useApiMutation,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  useTenant,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import './groups.css';

function LevelFields({ isFixed }: { isFixed: boolean }): ReactNode {
  const tenant = useTenant();
  const { isInstanceOwner } = usePermissions();
  const { field } = useController<GroupInput, 'tenantId'>({ name: 'tenantId' });
  const choices = [
    { value: tenant?.id, title: 'Mandanten-Ebene', text: `Nur für ${tenant?.name}`, isAllowed: true },
    { value: null, title: 'Instanz-Ebene', text: 'Verfügbar für alle Mandanten', isAllowed: isInstanceOwner },
  ];
  return (
    <>
      <fieldset className="group-levels" disabled={isFixed}>
        <legend className="field-label">Typ{isFixed && ' (nicht mehr änderbar)'}</legend>
        {choices.map(({ value, title, text, isAllowed }) => (
          <label key={title} className="panel">
            <input
              type="radio"
              name="level"
              disabled={!isAllowed}
              checked={field.value === value}
              onChange={() => field.onChange(value)}
            />
            <strong>{title}</strong>
            <span className="muted">{text}</span>
          </label>
        ))}
      </fieldset>
      {field.value === null && (
        <SwitchField
          isCheckbox
          name="allowAssignmentToTenantUsers"
          hint="Mandanten dürfen diese Gruppe ihren Mitgliedern zuweisen. Sonst können das nur Instanzbesitzer."
        />
      )}
    </>
  );
}

export function GroupDialog({ group, onClose }: { group: GroupInput; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(GroupInput, { values: group });
  useCatchUp<GroupInput>(form, group);
  const save = useApiMutation('PUT /api/{tenantId}/user-groups', {
    success: 'Die Gruppe wurde gespeichert.',
    failure: false,
  });
  return (
    <FormDialog
      title={group.id ? 'Benutzergruppe bearbeiten' : 'Benutzergruppe erstellen'}
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="name" />
      <LevelFields isFixed={Boolean(group.id)} />
    </FormDialog>
  );
}
