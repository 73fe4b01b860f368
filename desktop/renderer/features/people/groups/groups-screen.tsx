import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Group, GroupInput } from '#common/api/people/groups.ts';
import { mayEditGroup } from '#common/domain/group-rights.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { useConfirmWithDependents } from '#desktop/renderer/components/dependents.tsx';
import { PagedTable } from '#desktop/renderer/components/table/paged-table.tsx';
import {
  client,
  Chip,
  deletionQuestion,
  Empty,
  Page,
  SearchBox,
  useApi,
  useApiMutation,
  useSession,
  useTenantId,
  useUrlState,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { GroupDialog } from './group-dialog.tsx';

const View = Type.Object({ search: Type.String() });

const columns: Column<Group>[] = [
  { id: 'name', title: 'Gruppenname', width: 320, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'type',
    title: 'Typ',
    width: 200,
    cell: ({ tenantId }) => (tenantId ? <Chip>Mandanten-Ebene</Chip> : <Chip tone="info">Instanz-Ebene</Chip>),
    sortBy: ({ tenantId }) => tenantId,
  },
  {
    id: 'assignable',
    title: 'Mandanten können zuweisen',
    width: 220,
    cell: ({ tenantId, allowAssignmentToTenantUsers }) =>
      tenantId ? (
        '–'
      ) : (
        <input type="checkbox" disabled aria-label="Mandanten können zuweisen" checked={allowAssignmentToTenantUsers} />
      ),
  },
];

export function GroupsScreen(): ReactNode {
  const tenantId = useTenantId();
  const [{ search }, setView] = useUrlState(View);
  const { permissions } = useSession();
  const groups = useApi('GET /api/{tenantId}/user-groups', { params: { tenantId } });
  const [editing, setEditing] = useState<GroupInput>();
  const remove = useApiMutation('DELETE /api/{tenantId}/user-groups/{id}', { success: 'Die Gruppe wurde gelöscht.' });
  const confirm = useConfirmWithDependents();

  async function askToDelete({ id, name, version }: Group): Promise<void> {
    const question = deletionQuestion('Benutzergruppe löschen', `die Gruppe „${name}“`);
    const params = { tenantId, id };
    if (await confirm(question, client('GET /api/{tenantId}/user-groups/{id}/dependents', { params })))
      remove.mutate({ params, query: { version } });
  }

  function actionsOf(group: Group): Actions {
    const disabled = !mayEditGroup(permissions, group) && 'Gruppen der Instanz verwalten nur Instanzbesitzer.';
    return [
      { label: 'Bearbeiten', icon: 'edit', shortcut: 'mod+e', disabled, run: () => setEditing(group) },
      {
        label: 'Löschen',
        icon: 'trash',
        intent: 'danger',
        shortcut: 'delete',
        disabled,
        run: () => askToDelete(group),
      },
    ];
  }

  return (
    <Page
      tools={
        <SearchBox
          placeholder="Benutzergruppen suchen..."
          value={search}
          onChange={(text) => setView({ search: text })}
        />
      }
      actions={[
        {
          label: 'Gruppe erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          run: () => setEditing({ name: '', tenantId, allowAssignmentToTenantUsers: false }),
        },
      ]}
    >
      <PagedTable
        id="groups"
        noun={['Gruppe', 'Gruppen']}
        sizeLabel="Gruppen pro Seite"
        columns={columns}
        source={groups}
        sort={{ column: 'name' }}
        filter={({ name }) => matchesSearch(search, name)}
        rowKey={({ id }) => id}
        onOpen={(group) => mayEditGroup(permissions, group) && setEditing(group)}
        actions={actionsOf}
        empty={
          <Empty
            icon="people"
            description="Einer Gruppe, etwa den Schulen, können Sie Angebote vorbehalten oder kostenlos überlassen."
          />
        }
      />
      {editing && (
        <GroupDialog
          group={groups.data?.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
