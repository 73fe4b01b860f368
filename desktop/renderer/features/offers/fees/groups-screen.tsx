import { useState, type ReactNode } from 'react';
import { FeeGroupInput, type FeeGroup } from '#common/api/offers/fees.ts';
import { Tick } from '#desktop/renderer/components/tick.tsx';
import {
  DataTable,
  deletionQuestion,
  Empty,
  FormDialog,
  NO_RIGHT,
  Page,
  SwitchField,
  TextField,
  useApi,
  useApiMutation,
  useCatchUp,
  useConfirm,
  usePermissions,
  useSchemaForm,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { SCHEDULES_PATH } from './paths.ts';

const columns: Column<FeeGroup>[] = [
  { id: 'name', title: 'Name', width: 320, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'claimable',
    title: 'Besucher können sie angeben',
    width: 240,
    cell: ({ isClaimable }) => <Tick isOn={isClaimable} />,
  },
];

export function ClaimableField(): ReactNode {
  return (
    <SwitchField
      name="isClaimable"
      hint="Wer die Gruppe im Portal angibt, sieht ihre Preise. Die Buchung wartet dann auf Ihre Freigabe."
    />
  );
}

function GroupDialog({ group, onClose }: { group: FeeGroupInput; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(FeeGroupInput, { values: group });
  useCatchUp<FeeGroupInput>(form, group);
  const save = useApiMutation('PUT /api/{tenantId}/fee-groups', { success: 'Tarifgruppe gespeichert', failure: false });
  return (
    <FormDialog
      title={group.id ? 'Tarifgruppe bearbeiten' : 'Tarifgruppe erstellen'}
      size="small"
      {...{ form, onClose }}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <TextField name="name" />
      <ClaimableField />
    </FormDialog>
  );
}

export function GroupsScreen(): ReactNode {
  const tenantId = useTenantId();
  const groups = useApi('GET /api/{tenantId}/fee-groups', { params: { tenantId } });
  const [editing, setEditing] = useState<FeeGroupInput>();
  const remove = useApiMutation('DELETE /api/{tenantId}/fee-groups/{id}', { success: 'Tarifgruppe gelöscht' });
  const confirm = useConfirm();
  const disabled = !usePermissions().may('manageBookables', 'update') && NO_RIGHT;

  async function askToDelete({ id, name, version }: FeeGroup): Promise<void> {
    if (await confirm(deletionQuestion('Tarifgruppe löschen', `die Tarifgruppe „${name}“`)))
      remove.mutate({ params: { tenantId, id }, query: { version } });
  }

  return (
    <Page
      back={SCHEDULES_PATH}
      actions={[
        {
          label: 'Tarifgruppe erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          disabled,
          run: () => setEditing({ name: '', isClaimable: false }),
        },
      ]}
    >
      <DataTable
        id="fee-groups"
        noun={['Tarifgruppe', 'Tarifgruppen']}
        columns={columns}
        source={groups}
        rowKey={({ id }) => id}
        onOpen={(group) => !disabled && setEditing(group)}
        actions={(group) => [
          { label: 'Bearbeiten', icon: 'edit', shortcut: 'mod+e', disabled, run: () => setEditing(group) },
          {
            label: 'Löschen',
            icon: 'trash',
            intent: 'danger',
            shortcut: 'delete',
            disabled,
            run: () => askToDelete(group),
          },
        ]}
        empty={
          <Empty
            icon="people"
            title="Noch keine Tarifgruppe"
            description="Eine Tarifgruppe zahlt eigene Preise, etwa örtliche Vereine, Jugend oder Einwohner. Sie ordnen sie einem Kunden oder einer Buchung zu."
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
