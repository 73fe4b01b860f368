import { useMemo, useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { UserQuery, type ManagedUser } from '#common/api/people/users.ts';
import { useConfirmWithDependents } from '#desktop/renderer/components/dependents.tsx';
import {
  client,
  DataTable,
  deletionQuestion,
  Page,
  SearchBox,
  useApi,
  useApiList,
  useApiMutation,
  useConfirm,
  useSession,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { userColumns } from './user-columns.tsx';
import { UserDialog } from './user-dialog.tsx';

const View = Type.Pick(UserQuery, ['search', 'sort', 'order']);

export function UsersScreen(): ReactNode {
  const ownId = useSession().user.id;
  const [{ search, sort = 'created', order = 'desc' }, setView] = useUrlState(View);
  const users = useApiList('GET /api/users', { query: { search, sort, order } });
  const groups = useApi('GET /api/user-groups', {});
  const columns = useMemo(() => userColumns(groups.data ?? []), [groups.data]);
  const [editing, setEditing] = useState<ManagedUser>();
  const remove = useApiMutation('DELETE /api/users/{id}', { success: 'Der Benutzer wurde gelöscht.' });
  const confirm = useConfirmWithDependents();
  const reset = useApiMutation('DELETE /api/users/{id}/second-factor', {
    success: 'Der zweite Faktor wurde zurückgesetzt.',
  });
  const confirmReset = useConfirm();

  async function askToReset({ id }: ManagedUser): Promise<void> {
    const message = `${id} wird überall abgemeldet, erhält eine E-Mail und kann sich danach mit dem Passwort allein anmelden. Vergewissern Sie sich zuerst, etwa durch einen Rückruf, dass die Bitte wirklich von dieser Person kommt.`;
    if (
      await confirmReset({ title: 'Zweiten Faktor zurücksetzen', message, confirm: 'Zurücksetzen', intent: 'danger' })
    )
      reset.mutate({ params: { id } });
  }

  async function askToDelete({ id, firstName, lastName, version }: ManagedUser): Promise<void> {
    const question = deletionQuestion(
      'Benutzer löschen',
      `${firstName} ${lastName} (${id})`,
      'Rollen und Gruppen gehen verloren, die Buchungen bleiben bestehen.',
    );
    const params = { id };
    if (await confirm(question, client('GET /api/users/{id}/dependents', { params })))
      remove.mutate({ params, query: { version } });
  }

  const actionsOf = (user: ManagedUser): Actions => [
    !user.isProtected && { label: 'Benutzer bearbeiten', icon: 'edit', shortcut: 'mod+e', run: () => setEditing(user) },
    user.hasSecondFactor &&
      user.id !== ownId && {
        label: 'Zweiten Faktor zurücksetzen',
        icon: 'reset',
        run: () => askToReset(user),
      },
    !user.isProtected && {
      label: 'Benutzer löschen',
      icon: 'trash',
      intent: 'danger',
      shortcut: 'delete',
      disabled: user.id === ownId && 'Ihr eigenes Konto können Sie hier nicht löschen.',
      run: () => askToDelete(user),
    },
  ];

  return (
    <Page
      tools={
        <SearchBox placeholder="Benutzer suchen..." value={search} onChange={(text) => setView({ search: text })} />
      }
    >
      <DataTable
        id="users"
        noun={['Benutzer', 'Benutzer']}
        columns={columns}
        source={users}
        rowKey={({ id }) => id}
        sort={{ column: sort, isDescending: order === 'desc' }}
        onSort={({ column, isDescending }) =>
          setView({ sort: column as UserQuery['sort'], order: isDescending ? 'desc' : 'asc' })
        }
        onOpen={(user) => !user.isProtected && setEditing(user)}
        actions={actionsOf}
      />
      {editing && (
        <UserDialog
          user={users.data?.find(({ id }) => id === editing.id) ?? editing}
          groups={groups}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
