import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Member } from '#common/api/people/members.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { useConfirmWithDependents } from '#desktop/renderer/components/dependents.tsx';
import {
  client,
  DataTable,
  Page,
  SearchBox,
  useApi,
  useApiMutation,
  usePermissions,
  useTenantId,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { AddMemberForm } from './add-member-form.tsx';
import { useMemberColumns } from './member-columns.tsx';
import { MemberGroupsDialog, MemberRolesDialog } from './member-dialogs.tsx';
import './members.css';

const View = Type.Object({ search: Type.String() });

export function MembersScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const navigate = useNavigate();
  const [{ search }, setView] = useUrlState(View);
  const { may, isTenantOwner } = usePermissions();
  const members = useApi('GET /api/{tenantId}/users', { params });
  const groups = useApi('GET /api/{tenantId}/user-groups', { params });
  const roles = members.data?.roles ?? [];
  const columns = useMemberColumns(roles, groups.data ?? []);
  const [editing, setEditing] = useState<{ member: Member; part: 'roles' | 'groups' }>();
  const edited = members.data?.users.find(({ userId }) => userId === editing?.member.userId);
  const close = (): void => setEditing(undefined);

  const confirm = useConfirmWithDependents();
  const remove = useApiMutation('POST /api/tenants/{tenantId}/remove-user', {
    success: 'Das Mitglied wurde entfernt.',
  });
  const promote = useApiMutation('POST /api/tenants/{tenantId}/add-owner', { success: 'Zum Besitzer ernannt.' });
  const demote = useApiMutation('POST /api/tenants/{tenantId}/remove-owner', { success: 'Zum Mitglied herabgestuft.' });

  function actionsOf(member: Member): Actions {
    const { userId, isOwner } = member;
    const mayUpdate = may('manageUsers', 'update', userId);
    const disabled = isOwner && members.data?.owner.length === 1 && 'Der letzte Besitzer muss bleiben.';
    const asking = (
      label: string,
      message: string,
      change: typeof remove,
      findDependents = (): Promise<string[]> => Promise.resolve([]),
    ): { label: string; run: () => unknown } => ({
      label,
      run: async () =>
        (await confirm({ title: label, message, confirm: label, intent: 'danger' }, findDependents())) &&
        change.mutate({ params, body: { userId, seen: member } }),
    });
    return [
      mayUpdate && {
        label: 'Rollen bearbeiten',
        icon: 'key',
        shortcut: 'mod+e',
        run: () => setEditing({ member, part: 'roles' }),
      },
      mayUpdate && { label: 'Gruppen bearbeiten', icon: 'people', run: () => setEditing({ member, part: 'groups' }) },
      isTenantOwner &&
        (isOwner
          ? {
              ...asking('Zum Mitglied machen', `${userId} behält nur die Rechte der zugewiesenen Rollen.`, demote),
              icon: 'arrow-down',
              disabled,
            }
          : {
              ...asking('Zum Besitzer machen', `${userId} erhält alle Rechte in diesem Mandanten.`, promote),
              icon: 'crown',
            }),
      may('manageUsers', 'delete', userId) &&
        (isTenantOwner || !isOwner) && {
          ...asking(
            'Benutzer entfernen',
            `${userId} verliert alle Rollen und Gruppen dieses Mandanten. Das Konto bleibt.`,
            remove,
            () => client('GET /api/{tenantId}/users/{id}/dependents', { params: { ...params, id: userId } }),
          ),
          icon: 'remove',
          intent: 'danger',
          shortcut: 'delete',
          disabled,
        },
    ];
  }

  return (
    <Page
      actions={[{ label: 'Tokens für Programme', icon: 'application', run: () => navigate({ to: '/admin/tokens' }) }]}
      tools={
        <SearchBox placeholder="Mitglied suchen..." value={search} onChange={(text) => setView({ search: text })} />
      }
    >
      {may('manageUsers', 'create') && <AddMemberForm roles={roles} />}
      <DataTable
        id="members"
        noun={['Mitglied', 'Mitglieder']}
        columns={columns}
        source={{
          data: members.data?.users,
          error: members.error ?? groups.error,
          refetch: () => Promise.all([members.refetch(), groups.refetch()]),
        }}
        sort={{ column: 'userId' }}
        filter={({ userId, name }) => matchesSearch(search, userId, name)}
        rowKey={({ userId }) => userId}
        onOpen={(member) => may('manageUsers', 'update', member.userId) && setEditing({ member, part: 'roles' })}
        actions={actionsOf}
      />
      {editing?.part === 'roles' && (
        <MemberRolesDialog member={edited ?? editing.member} roles={roles} onClose={close} />
      )}
      {editing?.part === 'groups' && (
        <MemberGroupsDialog member={edited ?? editing.member} groups={groups} onClose={close} />
      )}
    </Page>
  );
}
