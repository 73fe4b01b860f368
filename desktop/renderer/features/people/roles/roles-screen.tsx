import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Role, RoleInput } from '#common/api/people/roles.ts';
import { grantsWhere, mayGrant, type Grants } from '#common/domain/permissions.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { useConfirmWithDependents } from '#desktop/renderer/components/dependents.tsx';
import {
  client,
  DataTable,
  deletionQuestion,
  Page,
  SearchBox,
  useApi,
  useApiMutation,
  usePermissions,
  useSession,
  useTenantId,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { useOffered } from './offered.ts';
import { roleColumns } from './role-columns.tsx';
import { RoleDialog } from './role-dialog.tsx';

const View = Type.Object({ search: Type.String() });

export function RolesScreen(): ReactNode {
  const tenantId = useTenantId();
  const [{ search }, setView] = useUrlState(View);
  const { permissions } = useSession();
  const { may } = usePermissions();
  const roles = useApi('GET /api/{tenantId}/roles', { params: { tenantId } });
  const { areas } = useOffered(roles.data?.filter(({ isBuiltIn }) => !isBuiltIn) ?? []);
  const [editing, setEditing] = useState<RoleInput & Grants>();
  const remove = useApiMutation('DELETE /api/{tenantId}/roles/{id}', { success: 'Die Rolle wurde gelöscht.' });
  const confirm = useConfirmWithDependents();

  async function askToDelete({ id, name, version }: Role): Promise<void> {
    const question = deletionQuestion('Rolle löschen', `die Rolle „${name}“`);
    const params = { tenantId, id };
    if (await confirm(question, client('GET /api/{tenantId}/roles/{id}/dependents', { params })))
      remove.mutate({ params, query: { version } });
  }

  const mayEdit = (role: Role): boolean => !role.isBuiltIn && may('manageRoles', 'update', role.ownerUserId);

  function actionsOf(role: Role): Actions {
    if (role.isBuiltIn) return [];
    const disabled =
      !mayGrant(permissions, tenantId, role) && 'Diese Rolle enthält Rechte, die Sie selbst nicht haben.';
    const copy = { ...role, id: null, version: undefined, name: `${role.name} (Kopie)` };
    return [
      mayEdit(role) && {
        label: 'Rolle bearbeiten',
        icon: 'edit',
        shortcut: 'mod+e',
        disabled,
        run: () => setEditing(role),
      },
      may('manageRoles', 'create') && {
        label: 'Duplizieren',
        icon: 'duplicate',
        disabled,
        run: () => setEditing(copy),
      },
      may('manageRoles', 'delete', role.ownerUserId) && {
        label: 'Rolle löschen',
        icon: 'trash',
        intent: 'danger',
        shortcut: 'delete',
        disabled,
        run: () => askToDelete(role),
      },
    ];
  }

  return (
    <Page
      tools={<SearchBox placeholder="Rolle suchen..." value={search} onChange={(text) => setView({ search: text })} />}
      actions={[
        may('manageRoles', 'create') && {
          label: 'Rolle erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          run: () => setEditing({ name: '', ...grantsWhere(() => false) }),
        },
      ]}
    >
      <DataTable
        id="roles"
        noun={['Rolle', 'Rollen']}
        columns={roleColumns.filter(({ id }) => id !== 'manageCoupons' || areas.includes(id))}
        source={roles}
        sort={{ column: 'name' }}
        filter={({ name }) => matchesSearch(search, name)}
        rowKey={({ id }) => id}
        onOpen={(role) => mayEdit(role) && mayGrant(permissions, tenantId, role) && setEditing(role)}
        actions={actionsOf}
      />
      {editing && (
        <RoleDialog
          role={roles.data?.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
