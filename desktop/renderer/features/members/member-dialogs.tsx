import type { ReactNode } from 'react';
import type { Group } from '#common/api/groups.ts';
import { MemberGroups, MemberRoles, type Member, type Members } from '#common/api/members.ts';
import { mayAssignGroup } from '#common/domain/group-rights.ts';
import { CheckboxListField } from '../../components/form/checkbox-list.tsx';
import {
  FormDialog,
  Loaded,
  TextField,
  useApiMutation,
  useSchemaForm,
  useSession,
  useTenantId,
  type Source,
} from '../../kit.ts';

interface DialogProps {
  member: Member;
  onClose: () => void;
}

const SAVED = { success: 'Änderungen wurden erfolgreich gespeichert.', failure: false } as const;

export function MemberRolesDialog({ member, roles, onClose }: DialogProps & Pick<Members, 'roles'>): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(MemberRoles, { values: member });
  const save = useApiMutation('POST /api/tenants/{tenantId}/edit-user-roles', SAVED);
  const options = roles.map(({ id, name, mayAssign }) => ({
    value: id,
    label: name,
    reason: mayAssign ? undefined : 'Diese Rolle enthält Rechte, die Sie selbst nicht haben.',
  }));
  return (
    <FormDialog
      title="Rollen bearbeiten"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="userId" readOnly isRequired={false} />
      <CheckboxListField name="roles" options={options} empty="Keine Rollen verfügbar" />
    </FormDialog>
  );
}

export function MemberGroupsDialog({ member, groups, onClose }: DialogProps & { groups: Source<Group[]> }): ReactNode {
  const params = { tenantId: useTenantId() };
  const { permissions } = useSession();
  const form = useSchemaForm(MemberGroups, { values: member });
  const save = useApiMutation('POST /api/tenants/{tenantId}/edit-user-groups', SAVED);
  const optionsOf = (all: Group[]): { value: string; label: string; reason?: string }[] =>
    all
      .filter((group) => mayAssignGroup(permissions, group) || member.groups.includes(group.id))
      .map((group) => ({
        value: group.id,
        label: group.name,
        reason: mayAssignGroup(permissions, group) ? undefined : 'Nur Instanzbesitzer können diese Gruppe zuweisen',
      }));
  return (
    <FormDialog
      title="Benutzergruppen bearbeiten"
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="userId" readOnly isRequired={false} />
      <Loaded source={groups}>
        {(all) => <CheckboxListField name="groups" options={optionsOf(all)} empty="Keine Benutzergruppen verfügbar" />}
      </Loaded>
    </FormDialog>
  );
}
