import { Callout } from '@blueprintjs/core';
import { useEffect, type ReactNode } from 'react';
import type { Static } from 'typebox';
import type { Group } from '#common/api/people/groups.ts';
import { MemberGroups, MemberRoles, type Member, type Members } from '#common/api/people/members.ts';
import { mayAssignGroup } from '#common/domain/group-rights.ts';
import { mergeLists } from '#common/merge.ts';
import { CheckboxListField } from '#desktop/renderer/components/form/checkbox-list.tsx';
import { CAUGHT_UP, CAUGHT_UP_WITH_OWN } from '#desktop/renderer/components/form/use-newest.ts';
import {
  FormDialog,
  Loaded,
  TextField,
  useApiMutation,
  useSchemaForm,
  useSession,
  useTenantId,
  type SchemaForm,
  type Source,
} from '#desktop/renderer/kit.ts';

interface DialogProps {
  member: Member;
  onClose: () => void;
}

const SAVED = { success: 'Änderungen wurden erfolgreich gespeichert.', failure: false } as const;

export const MAPPED_ROLE_RETURNS =
  'Single Sign-on gibt sie zurück, solange Keycloak sie nennt. Entziehen Sie sie auch dort.';

type MemberValues = Static<typeof MemberRoles> & Static<typeof MemberGroups>;

/** After a save that was refused as stale, the form shows the colleague's choice with the ticks that were changed here. */
function useMemberForm(member: Member, part: 'roles' | 'groups'): SchemaForm<MemberValues> {
  const schema = part === 'roles' ? MemberRoles : MemberGroups;
  const form = useSchemaForm<typeof schema, MemberValues>(schema, {
    values: { ...member, seen: { [part]: member[part] } },
  });
  const { reset, getValues } = form;
  const { problem, arrived, showProblem } = form.status;
  useEffect(() => {
    const { seen, [part]: typed } = getValues();
    const [base = [], theirs] = [seen?.[part], member[part]];
    if ((problem?.code !== 'entity.stale' && !arrived) || String(base) === String(theirs)) return;
    const newest = { ...member, seen: { [part]: theirs } };
    reset(newest);
    reset(
      { ...newest, [part]: mergeLists((arrived as MemberValues | undefined)?.[part] ?? base, typed, theirs) },
      { keepDefaultValues: true },
    );
    showProblem(arrived ? CAUGHT_UP_WITH_OWN : CAUGHT_UP);
  }, [member, part, problem, arrived, reset, getValues, showProblem]);
  return form;
}

export function MemberRolesDialog({ member, roles, onClose }: DialogProps & Pick<Members, 'roles'>): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useMemberForm(member, 'roles');
  const chosen = form.watch('roles');
  const returning = roles.filter(({ id }) => member.mappedRoles.includes(id) && !chosen.includes(id));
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
      {returning.map(({ id, name }) => (
        <Callout key={id} compact intent="warning">
          Die Rolle „{name}“ stammt aus Keycloak. {MAPPED_ROLE_RETURNS}
        </Callout>
      ))}
    </FormDialog>
  );
}

export function MemberGroupsDialog({ member, groups, onClose }: DialogProps & { groups: Source<Group[]> }): ReactNode {
  const params = { tenantId: useTenantId() };
  const { permissions } = useSession();
  const form = useMemberForm(member, 'groups');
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
